#pragma once

#include <string_view>

namespace atlas::embeddings {

/// How far apart an embedder's rows lie, for when the lessons cannot show it. All are squared
/// distances, picked on validation data.
struct Spacing {
  /// Rows this close are frames of one thing that is held still, and count as one example.
  float steady = 1e-4F;
  /// What is familiar beside a neuron's only example.
  float aroundOnlyExample = 1.3F;
  /// A guess from the distance between classes goes no farther.
  float reach = 1.42F;
};

/// An empty name stands for the input's default. Rows of unknown origin get `Spacing{}`.
Spacing spacingOf(std::string_view input, std::string_view embedder);

}  // namespace atlas::embeddings
