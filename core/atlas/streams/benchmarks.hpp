// The streams. docs/article.md and docs/results.md describe them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "atlas/streams/stream.hpp"

namespace atlas {

/// The DER paper tunes the networks for three kinds of stream. Any other borrows the nearest's.
enum class Family : uint8_t { permuted, rotated, split };

struct Data {
  SharedDataset training;
  SharedDataset test;
};

/// Tests on the last of `parts` of the training images, and trains on the others. Every sixth would
/// not do: the images of MNIST alternate between an easy and a hard group of writers.
Data holdOut(const Dataset& training, size_t parts = 6);

struct StreamOptions {
  uint64_t seed = 0;
  size_t worlds = 1;
  /// The most training images of one class in one world.
  size_t perClass = SIZE_MAX;
  bool shuffle = true;
};

struct StreamKind {
  std::string_view name;
  Family family;
  size_t defaultWorlds;
  Stream (*make)(const Data&, const StreamOptions&);
};

std::span<const StreamKind> streamKinds();

/// One task for each element. All images must have the same size.
Stream customStream(const std::vector<Data>& tasks, const StreamOptions& options);

/// The same tests, after one shuffled pass over the training data of all tasks together.
Stream joined(Stream stream, uint64_t seed);

}  // namespace atlas
