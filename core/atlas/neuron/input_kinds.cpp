#include "atlas/neuron/input_kinds.hpp"

#include <array>

#include "atlas/input/edge_encoder.hpp"
#include "atlas/input/embedding_encoder.hpp"
#include "atlas/input/patch_encoder.hpp"
#include "atlas/input/pixel_encoder.hpp"
#include "atlas/input/table_encoder.hpp"
#include "atlas/limits.hpp"
#include "atlas/names.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {
namespace {

Straighten straighteningOf(const Settings& s) {
  if (!s.deskew) return Straighten::nothing;
  return s.straightensLines ? Straighten::all : Straighten::allButLines;
}

Polymorphic<Encoder> pixelEncoder(const Settings& s) {
  return PixelEncoder(s.inputSize, {straighteningOf(s), s.columns, s.root});
}

Polymorphic<Encoder> edgeEncoder(const Settings& s) {
  return EdgeEncoder(s.inputSize, straighteningOf(s));
}

/// Its rows are half as long as MNIST's, so the same floats buy more of both.
void adaptToDrawings(Settings& s) {
  s.root = false;
  if (s.presetName() != "plus") return;
  s.landmarks = 750;
  s.directions = 40;
}

Polymorphic<Encoder> patchEncoder(const Settings& s) {
  const std::optional<Square> square = Square::of(s.inputSize);
  if (!square || square->channels != 3 || square->side <= kPatchSide) {
    fail("the patch layer needs square colour images of 7×7 or more, such as 32×32×3 = 3072 ",
         "numbers, but a row has ", s.inputSize);
  }
  if (s.layer.prototypes < 2) fail("prototypes must be at least 2, not ", s.layer.prototypes);
  return PatchEncoder(s.inputSize, s.layer, s.seed);
}

void adaptToPhotographs(Settings& s) {
  s.layer = kArticleLayer;
  if (s.presetName() != "plus") return;
  s.layer = kTwoSidedLayer;
  s.root = false;
  s.shared = true;
  // The covariance does the work, so a class needs only its mean.
  s.landmarks = 1;
  s.directions = s.hull = 0;
}

Polymorphic<Encoder> embeddingEncoder(const Settings& s) {
  if (s.space == LandmarkSpace::input && s.inputSize > kMostSharedFeatures) {
    fail("an embedding has at most ", kMostSharedFeatures, " numbers, not ", s.inputSize);
  }
  return EmbeddingEncoder(s.inputSize);
}

/// The sizes were picked on validation data. Any other preset only gets the encoder.
void adaptToEmbeddings(Settings& s) {
  s.root = false;
  if (s.presetName() != "plus") return;
  s.landmarks = kUsualKeptEmbeddings;
  s.directions = 64;
  s.hull = 0;
  s.familiarShare = 0.94F;
  s.space = LandmarkSpace::input;
  s.forks = ForkRule::never;
}

Polymorphic<Encoder> tableEncoder(const Settings& s) { return TableEncoder(s.inputSize); }

void adaptToTable(Settings& s) {
  s.landmarks = kMostLandmarks;  // The classes share the table's room.
  s.directions = s.hull = 0;
  s.familiarShare = 0.95F;
  s.root = s.charts = false;
  s.space = LandmarkSpace::table;
  s.forks = ForkRule::never;
}

using Values = InputKind::Values;

/// A kind lists these as "charts". They also apply to any kind under another preset than `plus`.
constexpr std::string_view kChartOptions = "directions|hull|vote|forks|space|shared";

/// Every kind of input. Files keep these names, so they never change.
constexpr auto kInputKinds = std::to_array<InputKind>({
    {"pixels", "pixels", Values::pixels, "preset|charts|deskew|root", pixelEncoder},
    // A feature's size is part of what it says, where a picture's brightness is not.
    {"features", "features", Values::numbers, "preset|charts|deskew|root|sample", pixelEncoder,
     [](Settings& s) { s.root = false; }},
    {"drawings", "drawings", Values::pixels, "preset|charts|deskew", edgeEncoder, adaptToDrawings},
    {"photographs", "photographs", Values::pixels, "preset|charts|prototypes", patchEncoder,
     adaptToPhotographs},
    {"embeddings", "embeddings", Values::numbers, "preset|directions|classWeight", embeddingEncoder,
     adaptToEmbeddings},
    {"table", "a table", Values::cells, "classWeight", tableEncoder, adaptToTable},
    {"text", "text", Values::items, "classWeight", embeddingEncoder, adaptToEmbeddings},
    {"images", "images", Values::items, "classWeight", embeddingEncoder, adaptToEmbeddings},
    {"audio", "audio", Values::items, "classWeight", embeddingEncoder, adaptToEmbeddings},
});

bool kindLists(const InputKind& kind, std::string_view option) {
  return lists(kind.options, option) ||
         (lists(kind.options, "charts") && lists(kChartOptions, option));
}

std::vector<InputKind> kindsListing(std::string_view option) {
  std::vector<InputKind> kinds;
  for (const InputKind& kind : kInputKinds) {
    if (kindLists(kind, option)) kinds.push_back(kind);
  }
  return kinds;
}

}  // namespace

std::span<const InputKind> inputKinds() { return kInputKinds; }

const InputKind& inputKind(std::string_view name) {
  for (const InputKind& kind : kInputKinds) {
    if (kind.name == name) return kind;
  }
  fail("input must be one of ", namesOf(kInputKinds, "|"), ", not \"", name, "\"");
}

bool applies(std::string_view option, const Settings& settings) {
  return kindLists(inputKind(settings.input), option) || kindsListing(option).empty() ||
         (settings.presetName() != "plus" && lists(kChartOptions, option));
}

void refuseOption(std::string_view option, const Settings& settings) {
  fail(option, " does not apply to ", inputKind(settings.input).called, ", only to the input ",
       namesOf(kindsListing(option), "|"));
}

}  // namespace atlas
