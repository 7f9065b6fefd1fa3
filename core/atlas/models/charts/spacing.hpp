#pragma once

#include "atlas/memory/chart_entry.hpp"

namespace atlas {

/// How far apart the distinct examples of one class lie, read from its landmarks.
///
/// The distances that a class measures as it learns shrink with every repeat or near-repeat, and a
/// class of one example has none. This does not shrink: it looks past each clump of landmarks to
/// the next, and where the whole class is one clump, to the other classes.
struct Spacing {
  /// `gap` is the squared distance from the class's centre to those of its neighbours.
  Spacing(const ChartEntry& entry, float gap);
  /// For rows of edges. Those have a scale of their own, which says more than the other classes
  /// do, and more than a few examples: a dash and a 1 are so unlike that any scribble lies between.
  static Spacing ofDrawings(const ChartEntry& entry);

  /// Between clumps, in the unit of `Landmarks::nearest`.
  float betweenClumps = 0;
  /// Of the logarithm of a new example's distance, as `ChartEntry::nearest` measures it.
  float logMean = 0;
  float logDeviation = 0;
  float clumps = 1;
};

/// The class's mean, in a space where squared distances have the unit of `ChartEntry::nearest`.
std::vector<float> centreOf(const ChartEntry& entry);

}  // namespace atlas
