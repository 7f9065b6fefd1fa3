#pragma once

#include <vector>

#include "atlas/models/embeddings/embeddings_model.hpp"

namespace atlas {

/// One class with all its pages, and its waiting examples, as one.
struct PooledClass {
  Chart chart;
  Samples samples;
  uint64_t examples;
  uint32_t page;  ///< The first that has it.
  /// The squared distance from its mean to the nearest other. 0 if there is no other.
  float gap = 0;
  /// About how many of its examples are not near-duplicates of each other.
  float distinct = 1;

  /// Turns a weight or a scatter into what it would be if each distinct example counted once.
  float perWeight() const { return distinct / static_cast<float>(chart.weight()); }
};

/// The most directions that each of so many classes contributes.
size_t depthAmong(size_t classes);

/// Whether the charts of so many classes are small enough to keep from one fit to the next.
bool worthKeeping(size_t classes, const EmbeddingEntry::Shape& shape);

/// In the order of the labels. `earlier` is what it gave for the same
/// pages and the first few of `waiting`, or empty.
std::vector<PooledClass> poolClasses(const EmbeddingsModel& model, const Batch& waiting,
                                     std::span<const PooledClass> earlier);

/// With `gap` and `distinct` filled in.
std::vector<PooledClass> withDistinctCounts(std::vector<PooledClass> classes);

}  // namespace atlas
