#pragma once

#include <optional>
#include <vector>

#include "atlas/memory/atlas.hpp"

namespace atlas {

/// How well labelled examples fit one page: each is compared with the usual distances of its
/// own class.
class Fit {
 public:
  /// What the most foreign example counts for, so that a few cannot outweigh the rest.
  static constexpr float kMostSurprise = 4;

  Fit(const ChartPage& page, const Batch& batch);

  size_t size() const { return standing_.size(); }
  const std::vector<Nearest>& nearest() const { return nearest_; }
  /// Whether the page has the row's class at all.
  bool known(size_t row) const { return standing_[row] != Standing::absent; }
  /// Whether it has seen enough of that class to know its usual distances.
  bool judged(size_t row) const { return standing_[row] == Standing::judged; }
  /// In standard deviations. 0 for a young class; the most for a class that a settled page lacks.
  float surprise(size_t row) const { return surprise_[row]; }

  /// Over all of `rows`.
  float meanSurprise(const Rows& rows) const;
  /// Over the judged ones, if they are at least `share` of `rows`.
  std::optional<float> judgedSurprise(const Rows& rows, float share) const;
  /// The first row of the tail whose surprises add up to most above `level`, or `size()` if no
  /// tail is above it. This is the change point of a CUSUM test.
  size_t tailAbove(float level) const;

 private:
  enum class Standing : uint8_t { absent, young, judged };

  std::vector<Standing> standing_;
  std::vector<Nearest> nearest_;
  std::vector<float> surprise_;
};

}  // namespace atlas
