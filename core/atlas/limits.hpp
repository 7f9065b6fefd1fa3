// What a neuron takes at most. docs/data.md lists those that a user can meet.
#pragma once

#include <cstddef>

namespace atlas {

constexpr size_t kMostInputs = size_t{1} << 18U;
constexpr size_t kMostLandmarks = size_t{1} << 16U;
constexpr size_t kMostDirections = 1024;
constexpr size_t kMostSharedFeatures = 16'384;
/// The examples that a class of embeddings keeps by default, and by default under a budget.
constexpr size_t kUsualKeptEmbeddings = 1024;
constexpr size_t kKeptEmbeddingsOnBudget = 256;
constexpr size_t kMostLabels = 10'000;
constexpr size_t kMostPages = 10'000;
constexpr size_t kMostLabelBytes = 1024;
/// Sums of squares of larger values could overflow a float.
constexpr float kLargestInput = 1e12F;
/// Of an example. One under 1 / this counts as 0.
constexpr float kLargestWeight = 1e6F;

}  // namespace atlas
