#pragma once

#include <vector>

#include "atlas/scoring/scorer.hpp"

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

class ClassMeans {
 public:
  explicit ClassMeans(std::span<const PooledClass> classes);

  ConstView rows() const { return rows_; }
  /// Squared, with a column for each class.
  Matrix distancesTo(ConstView rows) const;

 private:
  Matrix rows_;
  Matrix columns_;
  std::vector<float> energies_;
};

/// In the order of the labels. The pages must keep samples.
std::vector<PooledClass> poolClasses(const Knowledge& knowledge);

}  // namespace atlas
