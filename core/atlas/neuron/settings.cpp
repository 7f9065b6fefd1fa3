#include "atlas/neuron/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/neuron/class_weights.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/options.hpp"

namespace atlas {
namespace {

// Scaling to unit length loses one of a row's dimensions, which matters in a short row.
constexpr size_t kLeastInputsForRoot = 64;

/// An option that does not apply must have its default, which is that of `plus` for the kind.
void checkOptions(const Settings& settings, const Settings& usual) {
  for (const NeuronOption& option : neuronOptions()) {
    const OptionValue value = option.read(settings);
    if (value == option.read(usual)) continue;
    if (!applies(option.name, settings)) refuseOption(option.name, settings);
    // Settings from no preset are "custom", which no user can ask for.
    if (option.name != "preset" || settings.madeFrom != "custom") option.check(value, option.name);
  }
  if (!settings.columns.empty() && !applies("sample", settings)) refuseOption("sample", settings);
}

}  // namespace

Settings Settings::paper(size_t inputSize) {
  return {.inputSize = inputSize, .landmarks = 128, .directions = 16, .madeFrom = "paper"};
}

Settings Settings::plus(size_t inputSize) {
  return {.inputSize = inputSize,
          .landmarks = 632,
          .directions = 32,
          .hull = 12,
          .root = inputSize >= kLeastInputsForRoot,
          .space = LandmarkSpace::chart,
          .forks = ForkRule::windows,
          .madeFrom = "plus"};
}

Settings Settings::lookup(size_t inputSize, size_t centroids) {
  return {
      .inputSize = inputSize, .landmarks = centroids, .charts = false, .vote = VoteRule::handSet};
}

Settings Settings::preset(std::string_view name, size_t inputSize) {
  if (name == "paper") return paper(inputSize);
  if (name == "plus") return plus(inputSize);
  fail("preset must be one of paper|plus, not \"", name, "\"");
}

void Settings::useInput(std::string_view kind) {
  const InputKind& chosen = inputKind(kind);
  input = kind;
  chosen.adapt(*this);
}

size_t Settings::features() const { return encoderFor(*this)->width(); }

void Settings::checkEmbedder(std::string_view given) const {
  if (given == embedder) return;
  if (embedder.empty()) fail("the neuron names no embedder, so it may not suit \"", given, "\"");
  fail("the neuron was taught with the embedder \"", embedder, "\", not \"", given, "\"");
}

void Settings::check() const {
  if (const size_t least = takesCells(input) ? 0 : 1;
      inputSize < least || inputSize > kMostInputs) {
    fail("inputSize must be from ", least, " to ", kMostInputs, ", not ", inputSize);
  }
  Settings usual = plus(inputSize);
  usual.useInput(input);
  checkOptions(*this, usual);
  static_cast<void>(ClassWeights(classWeight));
  if (precision == 1) fail("precision must be below 1: no evidence can promise every answer");
  if (layer.none() != usual.layer.none() ||
      (space != LandmarkSpace::code && charts != usual.charts)) {
    fail("the neuron's parts do not suit ", inputKind(input).called, ": make it with settingsFrom");
  }
  if (space != LandmarkSpace::code && forks == ForkRule::batches) {
    fail("forking by batches needs landmarks in the code");
  }
  if (space != LandmarkSpace::chart && hull > 0) fail("a hull needs landmarks on the chart");
  if (shared && !charts) fail("a shared covariance needs charts, for their means");
  // The encoder has its own checks, which this runs.
  if (const size_t width = features(); shared && width > kMostSharedFeatures) {
    fail("a shared covariance takes at most ", kMostSharedFeatures, " features, not ", width);
  }
  const auto side = static_cast<size_t>(std::sqrt(inputSize));
  if (deskew && side * side != inputSize) {
    fail("deskew needs square images, but a row has ", inputSize, " numbers");
  }
  if (!columns.empty() || !columns.factors.empty()) {
    if (deskew) fail("deskew is for images, not for features of unequal scales");
    for (const std::vector<float>* part : {&columns.centres, &columns.factors}) {
      if (part->size() != inputSize || !allWithin(*part, std::numeric_limits<float>::max())) {
        fail("a column scale needs a finite centre and factor for each of ", inputSize, " columns");
      }
    }
  }
}

}  // namespace atlas
