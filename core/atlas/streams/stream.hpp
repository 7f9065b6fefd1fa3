#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "atlas/pictures/dataset.hpp"
#include "atlas/streams/learner.hpp"
#include "atlas/streams/world.hpp"

namespace atlas {

using SharedDataset = std::shared_ptr<const Dataset>;

/// A data set as one world shows it.
struct Source {
  SharedDataset data;
  World look;
  size_t world;
};

/// The recipe for one image, which is made only when its batch is due.
struct Example {
  uint32_t source;
  uint32_t row;
  uint32_t label;
};
using Examples = std::vector<Example>;

/// Its lists are made on demand, and the same each time.
struct Task {
  size_t world;
  std::function<Examples()> training;
  std::function<Examples()> test;
};

struct Stream {
  std::vector<Source> sources;
  std::vector<Task> tasks;
  /// The data's own label for each class number.
  std::vector<int> classes;

  size_t inputSize() const { return sources.front().look.inputSize(); }
  void forEachBatch(std::span<const Example> examples, size_t batch,
                    const BatchVisitor& visit) const;
  /// The examples as a data set of their own, with the data's labels.
  Dataset render(std::span<const Example> examples) const;
};

}  // namespace atlas
