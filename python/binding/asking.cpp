#include "asking.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "calls.hpp"

namespace atlas::python {

nb::dict dictOf(const Review& review) {
  const auto share = [](double value, uint64_t whole) {
    return whole > 0 ? std::optional(value) : std::nullopt;
  };
  nb::list classes;
  for (const Review::Class& each : review.classes) {
    classes.append(nb::make_tuple(each.label, each.count, each.correct,
                                  share(each.precision(), each.answered),
                                  share(each.recall(), each.count)));
  }
  nb::list confused;
  for (const Review::Pair& each : review.confused)
    confused.append(nb::make_tuple(each.label, each.other, each.confused, each.count));
  nb::list suspects;
  for (const Review::Suspect& each : review.suspects) {
    suspects.append(nb::make_tuple(each.row, each.label, each.answer, each.probability,
                                   each.labelProbability, each.copies));
  }
  nb::dict parts;
  parts["accuracy"] = share(review.accuracy(), review.count);
  parts["interval"] = review.interval;
  parts["count"] = review.count;
  parts["correct"] = review.correct;
  parts["untested"] = review.untested;
  parts["classes"] = classes;
  parts["confused"] = confused;
  parts["suspects"] = suspects;
  parts["caution"] = Review::kCaution;
  return parts;
}

}  // namespace atlas::python
