#include "atlas/neuron/input_kinds.hpp"

#include <array>

#include "atlas/input/edge_encoder.hpp"
#include "atlas/input/embedding_encoder.hpp"
#include "atlas/input/patch_encoder.hpp"
#include "atlas/input/pixel_encoder.hpp"
#include "atlas/input/table_encoder.hpp"
#include "atlas/names.hpp"

namespace atlas {
namespace {

Polymorphic<Encoder> pixelEncoder(const Settings& s) {
  return PixelEncoder(s.inputSize, {s.deskew, s.columns, s.root});
}

Polymorphic<Encoder> edgeEncoder(const Settings& s) {
  if (s.root || !s.columns.empty()) fail("drawings are read by their edges: root does not apply");
  return EdgeEncoder(s.inputSize, s.deskew);
}

/// Its rows are half as long as MNIST's, so the same floats buy more of both.
void adaptToDrawings(Settings& s) {
  s.root = false;
  if (s.presetName() == "plus")
    s.replaceDefaults({.landmarks = 750, .directions = 40, .hull = s.hull});
}

Polymorphic<Encoder> patchEncoder(const Settings& s) {
  return PatchEncoder(s.inputSize, s.layer, s.seed);
}

Polymorphic<Encoder> embeddingEncoder(const Settings& s) { return EmbeddingEncoder(s.inputSize); }

/// The sizes were picked on validation data. Any other preset only gets the encoder.
void adaptToEmbeddings(Settings& s) {
  s.root = false;
  if (s.presetName() != "plus") return;
  s.replaceDefaults({.landmarks = 32, .directions = 64, .familiarShare = 0.94F});
  s.space = LandmarkSpace::input;
  s.forks = ForkRule::never;
}

Polymorphic<Encoder> tableEncoder(const Settings& s) { return TableEncoder(s.inputSize); }

/// On validation data, half as many rows a class cost half a point, and twice as many gain nothing.
void adaptToTable(Settings& s) {
  s.replaceDefaults({.landmarks = 512, .familiarShare = 0.95F});
  s.root = false;
  s.charts = false;
  s.space = LandmarkSpace::table;
  s.forks = ForkRule::never;
}

/// Every kind of input. Files keep these names, so they never change.
constexpr auto kInputKinds = std::to_array<InputKind>({
    {"pixels", pixelEncoder},
    // A feature's size is part of what it says, where a picture's brightness is not.
    {"features", pixelEncoder, [](Settings& s) { s.root = false; }},
    {"drawings", edgeEncoder, adaptToDrawings},
    {"photographs", patchEncoder, [](Settings& s) { s.usePatches(); }},
    {"embeddings", embeddingEncoder, adaptToEmbeddings},
    {"table", tableEncoder, adaptToTable},
});

}  // namespace

std::span<const InputKind> inputKinds() { return kInputKinds; }

const InputKind& inputKind(std::string_view name) {
  for (const InputKind& kind : kInputKinds) {
    if (kind.name == name) return kind;
  }
  fail("input must be one of ", namesOf(kInputKinds), ", not \"", name, "\"");
}

}  // namespace atlas
