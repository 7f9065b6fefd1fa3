// A review's options and findings across the boundary. src/asking.ts has their types.
#pragma once

#include "atlas/neuron/neuron.hpp"
#include "convert.hpp"

namespace atlas::wasm {

inline val reviewObject(const Review& review) {
  const auto number = [](uint64_t count) { return val(static_cast<double>(count)); };
  const auto share = [](double value, uint64_t whole) {
    return whole > 0 ? val(value) : val::null();
  };
  val classes = val::array();
  for (size_t i = 0; const Review::Class& each : review.classes) {
    classes.set(i++, object({{"label", val(each.label)},
                             {"count", number(each.count)},
                             {"correct", number(each.correct)},
                             {"precision", share(each.precision(), each.answered)},
                             {"recall", share(each.recall(), each.count)}}));
  }
  val confused = val::array();
  for (size_t i = 0; const Review::Pair& each : review.confused) {
    confused.set(i++, object({{"labels", val::array(std::vector{each.label, each.other})},
                              {"confused", number(each.confused)},
                              {"count", number(each.count)}}));
  }
  val suspects = val::array();
  for (size_t i = 0; const Review::Suspect& each : review.suspects) {
    suspects.set(i++, object({{"row", val(each.row)},
                              {"label", val(each.label)},
                              {"answer", val(each.answer)},
                              {"probability", val(each.probability)},
                              {"labelProbability", val(each.labelProbability)},
                              {"copies", val::array(each.copies)}}));
  }
  return object(
      {{"accuracy", share(review.accuracy(), review.count)},
       {"interval", val::array(std::vector{review.interval.first, review.interval.second})},
       {"count", number(review.count)},
       {"correct", number(review.correct)},
       {"untested", number(review.untested)},
       {"classes", classes},
       {"confused", confused},
       {"suspects", suspects},
       {"caution", val(std::string(Review::kCaution))}});
}

/// `rows` are `Images` or a `Table`.
template <typename Input>
val reviewWith(const Neuron& neuron, const Input& rows, const val& labels, const val& options) {
  const std::vector<std::string> groups = texts(options["groups"]);
  const auto places = [&](const char* name) {
    return emscripten::convertJSArrayToNumberVector<size_t>(options[name]);
  };
  return reviewObject(
      neuron.review(rows, texts(labels), {groups, places("confirmed"), places("untested")}));
}

}  // namespace atlas::wasm
