#include "atlas/neuron/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/error.hpp"
#include "atlas/features/picture.hpp"
#include "atlas/format/container.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Scaling to unit length gives up one dimension, which a short row cannot spare.
constexpr size_t kLeastInputsForRoot = 64;

void checkRange(const char* name, size_t value, size_t least, size_t most) {
  if (value < least || value > most) {
    fail(name, " must be from ", least, " to ", most, ", not ", value);
  }
}

void checkLayer(const Settings& settings) {
  if (settings.layer.none()) {
    if (settings.layer.prototypes > 0)
      fail("prototypes belong to the patch layer, which is for colour photographs");
    return;
  }
  checkRange("prototypes", settings.layer.prototypes, 2, kMostPrototypes);
  const std::optional<Square> square = Square::of(settings.inputSize);
  if (!square || square->channels != 3 || square->side <= kPatchSide) {
    fail(
        "the patch layer needs square colour images of 7×7 or more, such as 32×32×3 = 3072 "
        "numbers, but a row has ",
        settings.inputSize);
  }
  if (!settings.columns.empty()) fail("the patch layer is for images, not for general features");
}

}  // namespace

Settings Settings::paper(size_t inputSize) {
  return {.inputSize = inputSize, .landmarks = 128, .directions = 16};
}

Settings Settings::plus(size_t inputSize) {
  return {.inputSize = inputSize,
          .landmarks = 632,
          .directions = 32,
          .hull = 12,
          .root = inputSize >= kLeastInputsForRoot,
          .space = LandmarkSpace::chart,
          .forks = ForkRule::windows};
}

Settings Settings::photographs(size_t inputSize) {
  return {.inputSize = inputSize,
          .landmarks = 1,
          .space = LandmarkSpace::chart,
          .forks = ForkRule::windows,
          .layer = {Response::twoSided, 448},
          .shared = true};
}

Settings Settings::lookup(size_t inputSize, size_t centroids) {
  return {
      .inputSize = inputSize, .landmarks = centroids, .charts = false, .vote = VoteRule::handSet};
}

Settings Settings::preset(std::string_view name, size_t inputSize) {
  if (name == "paper") return paper(inputSize);
  if (name == "plus") return plus(inputSize);
  fail("the preset must be paper or plus, not \"", name, "\"");
}

void Settings::useFeatures(const ColumnSurvey& survey) {
  if (survey.cols() != inputSize) fail("the sample must have rows of ", inputSize, " numbers");
  // A feature's size is part of what it says, where a picture's brightness is not.
  root = false;
  columns = survey.scale();
  origin = {Origin::Kind::features, std::max(survey.highest(), -survey.lowest())};
}

void Settings::usePatches() {
  layer = kArticleLayer;
  if (presetName() == "plus") *this = photographs(inputSize);
}

std::string_view Settings::presetName() const {
  if (space == LandmarkSpace::chart) return "plus";
  return charts && forks == ForkRule::batches && !root ? "paper" : "custom";
}

uint64_t Settings::floatsPerClass() const {
  const uint64_t rank = std::min(directions, features());
  const uint64_t chart = charts ? (rank + 1) * features() : 0;
  return chart + landmarks * (space == LandmarkSpace::code ? kCodeSize : rank);
}

uint64_t Settings::windowFloats() const {
  return forks == ForkRule::windows ? uint64_t{kWindowSize} * features() : 0;
}

uint64_t Settings::fixedFloats() const {
  const uint64_t covariance = shared ? uint64_t{features()} * (features() + 1) / 2 : 0;
  const uint64_t firstImages = layer.none() ? 0 : uint64_t{kFirstImages} * inputSize;
  return std::max(windowFloats() + layer.floats() + covariance, firstImages);
}

void Settings::check() const {
  checkRange("inputSize", inputSize, 1, kMostInputs);
  checkRange("landmarks", landmarks, 1, kMostLandmarks);
  checkRange("directions", directions, 0, kMostDirections);
  checkRange("hull", hull, 0, kMostLargest);
  if (space == LandmarkSpace::chart && !charts) fail("landmarks on the chart need charts");
  if (space == LandmarkSpace::chart && forks == ForkRule::batches) {
    fail("forking by batches needs landmarks in the code");
  }
  if (space == LandmarkSpace::code && hull > 0) fail("a hull needs landmarks on the chart");
  checkLayer(*this);
  if (shared && !charts) fail("a shared covariance needs charts, for their means");
  if (shared && features() > kMostSharedFeatures) {
    fail("a shared covariance takes at most ", kMostSharedFeatures, " features, not ", features());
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
  if (const uint64_t least = fixedFloats() + floatsPerClass(); budget != 0 && budget < least) {
    fail("a budget of ", budget, " floats is too small: one class needs ", least);
  }
}

void Settings::write(Writer& out) const {
  for (const size_t size : {inputSize, landmarks, directions, hull}) out.u32(size);
  out.u64(seed);
  out.u64(budget);
  for (const bool part : {charts, deskew, root}) out.u8(part ? 1 : 0);
  out.u8(static_cast<uint8_t>(space));
  out.u8(static_cast<uint8_t>(forks));
  out.u8(static_cast<uint8_t>(vote));
  out.u8(static_cast<uint8_t>(origin.kind));
  out.f32(origin.largest);
  out.u32(columns.centres.size());
  for (const float centre : columns.centres) out.f32(centre);
  for (const float factor : columns.factors) out.f32(factor);
  out.u8(static_cast<uint8_t>(layer.response));
  out.u32(layer.prototypes);
  out.u8(shared ? 1 : 0);
}

Settings Settings::read(Reader& in) {
  Settings s;
  for (size_t* size : {&s.inputSize, &s.landmarks, &s.directions, &s.hull}) *size = in.u32();
  s.seed = in.u64();
  s.budget = in.u64();
  for (bool* part : {&s.charts, &s.deskew, &s.root}) *part = in.u8(1) == 1;
  s.space = static_cast<LandmarkSpace>(in.u8(1));
  s.forks = static_cast<ForkRule>(in.u8(1));
  s.vote = static_cast<VoteRule>(in.u8(1));
  s.origin.kind = static_cast<Origin::Kind>(in.u8(3));
  s.origin.largest = in.f32();
  const size_t scaled = in.count(kMostInputs);
  for (std::vector<float>* part : {&s.columns.centres, &s.columns.factors}) {
    while (part->size() < scaled) part->push_back(in.f32());
  }
  s.layer.response = static_cast<Response>(in.u8(2));
  s.layer.prototypes = in.u32();
  s.shared = in.u8(1) == 1;
  s.check();
  return s;
}

}  // namespace atlas
