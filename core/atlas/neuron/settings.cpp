#include "atlas/neuron/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {
namespace {

// Scaling to unit length loses one of a row's dimensions, which matters in a short row.
constexpr size_t kLeastInputsForRoot = 64;

void checkRange(const char* name, size_t value, size_t least, size_t most) {
  if (value < least || value > most) {
    fail(name, " must be from ", least, " to ", most, ", not ", value);
  }
}

void checkLayer(const Settings& settings) {
  if (settings.layer.none() == (settings.input == "photographs")) {
    fail("photographs and the patch layer go together: set both with usePatches");
  }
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

void checkEmbeddings(const Settings& settings) {
  if (settings.input == "embeddings" &&
      (settings.deskew || settings.root || !settings.columns.empty())) {
    fail("embeddings are only scaled to unit length: deskew and other transforms do not apply");
  }
  if (settings.space != LandmarkSpace::input) return;
  if (settings.shared) fail("shared does not apply: these charts already share their directions");
  if (settings.vote == VoteRule::handSet) fail("a hand-set vote does not apply to embeddings");
  if (settings.features() > kMostSharedFeatures) {
    fail("an embedding has at most ", kMostSharedFeatures, " numbers, not ", settings.features());
  }
}

void checkTable(const Settings& s) {
  if (s.isTable() != (s.input == "table"))
    fail("a table's landmarks are its own rows: space does not apply");
  if (!s.isTable()) return;
  if (s.presetName() != "plus")
    fail("a table needs the preset plus: for any other, give the input features");
  if (s.charts || s.directions > 0 || s.shared)
    fail("a table has no charts: directions and shared do not apply");
  if (s.deskew || s.root || !s.columns.empty()) {
    fail("a table scales its own columns: deskew and other transforms do not apply");
  }
  if (s.vote == VoteRule::handSet || s.forks != ForkRule::never)
    fail("vote and forks do not apply to a table");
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

Settings Settings::photographs(size_t inputSize) {
  Settings settings = plus(inputSize);
  settings.usePatches();
  return settings;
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

void Settings::useInput(std::string_view kind) {
  const InputKind& chosen = inputKind(kind);
  input = kind;
  chosen.adapt(*this);
}

void Settings::useFeatures(const ColumnSurvey& survey) {
  if (survey.cols() != inputSize) fail("the sample must have rows of ", inputSize, " numbers");
  if (input == "embeddings" || input == "drawings" || isTable())
    return;  // A sample decides nothing for these.
  if (input == "pixels") useInput("features");
  columns = survey.scale();
  origin = {Origin::Kind::features, std::max(survey.highest(), -survey.lowest())};
}

void Settings::usePatches() {
  input = "photographs";
  const bool twoSided = presetName() == "plus";
  const LayerShape usual = twoSided ? kTwoSidedLayer : kArticleLayer;
  layer = {usual.response, layer.prototypes > 0 ? layer.prototypes : usual.prototypes};
  if (!twoSided) return;
  root = false;
  shared = true;
  // The covariance does the work, so a class needs only its mean.
  replaceDefaults({.landmarks = 1});
}

void Settings::replaceDefaults(const Settings& other) {
  const Settings preset = plus(inputSize);
  for (const auto size : {&Settings::landmarks, &Settings::directions, &Settings::hull}) {
    if (this->*size == preset.*size) this->*size = other.*size;
  }
  if (familiarShare == preset.familiarShare) familiarShare = other.familiarShare;
}

size_t Settings::features() const { return encoderFor(*this)->width(); }

void Settings::checkEmbedder(std::string_view given) const {
  if (given == embedder) return;
  if (embedder.empty()) fail("the neuron names no embedder, so it may not suit \"", given, "\"");
  fail("the neuron was taught with the embedder \"", embedder, "\", not \"", given, "\"");
}

void Settings::check() const {
  if (embedder.size() > kMostLabelBytes)
    fail("embedder is longer than ", kMostLabelBytes, " bytes");
  checkRange("inputSize", inputSize, isTable() ? 0 : 1, kMostInputs);
  checkRange("landmarks", landmarks, 1, kMostLandmarks);
  checkRange("directions", directions, 0, kMostDirections);
  checkRange("hull", hull, 0, kMostLargest);
  checkTable(*this);
  if (space != LandmarkSpace::code && !charts && !isTable())
    fail("landmarks outside the code need charts");
  if (space != LandmarkSpace::code && forks == ForkRule::batches) {
    fail("forking by batches needs landmarks in the code");
  }
  if (space != LandmarkSpace::chart && hull > 0) fail("a hull needs landmarks on the chart");
  checkLayer(*this);
  checkEmbeddings(*this);
  if (const bool inRange = familiarShare > 0 && familiarShare <= 1; !inRange) {
    fail("familiarShare must be above 0 and at most 1, not ", familiarShare);
  }
  if (madeFrom != "paper" && madeFrom != "plus" && madeFrom != "custom") {
    fail("there is no preset \"", madeFrom, "\"");
  }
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
}

}  // namespace atlas
