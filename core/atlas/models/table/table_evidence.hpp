#pragma once

#include "atlas/models/table/boosted_trees.hpp"
#include "atlas/models/table/category_counts.hpp"
#include "atlas/models/table/linear_term.hpp"
#include "atlas/models/table/neighbour_terms.hpp"
#include "atlas/models/table/table_space.hpp"

namespace atlas {

enum TableTerm : uint8_t {
  kShareTerm,
  kLookupTerm,
  kLinearTerm,
  kTreesTerm,
  kNearestTerm,
  kHullTerm,
  kFittedTableTerms,
};

/// Trees, and what is needed to ask them about rows that they may be older than.
struct TreesInUse {
  const BoostedTrees* trees = nullptr;
  std::optional<size_t> chain{};  ///< If only one may be asked.
  std::vector<Label> labels{};    ///< What theirs are called now.
  uint64_t time = UINT64_MAX;     ///< Of the latest row that they have seen.
  /// By label, whether they have seen too few of its rows to speak for it.
  std::vector<bool> young{};
};

/// The terms that a table's vote weighs. Each speaks for a class, and is negated as a distance:
///
///     share           the log of its share of all rows
///     lookup          `CategoryCounts`, summed over the categories that are not one of a few
///     linear          the log of its probability under `LinearTerm`, over its share
///     trees           the log of its probability under `BoostedTrees`
///     nearest, hull   `NeighbourTerms`
///
/// Neighbours stand in for the trees where the rows near a question are all newer than those, and
/// for young classes. Every term leaves out a question's gaps, unless trees have learned what a gap
/// there means.
class TableEvidence {
 public:
  TableEvidence(const TrainingRows& rows, TreesInUse trees);

  std::span<const double> relevance() const { return space_.relevance(); }
  float usualWeight() const { return usualWeight_; }
  float leastFullWeight() const { return leastFullWeight_; }
  /// At most `Newcomers::kMost` rows.
  Newcomers place(const NotedRows& rows) const;
  /// Fills in the terms. A match's distance is how strange the row is as one of that class.
  void measure(ConstView rows, std::span<const Newcomers* const> newcomers,
               const TermColumns& out) const;

 private:
  std::vector<float> lookUp(ConstRow row, std::span<const Newcomers* const> newcomers) const;
  std::vector<float> askTrees(ConstRow row, const NeighbourTerms::Found& near) const;

  TreesInUse trees_;
  float usualWeight_;
  float leastFullWeight_;
  std::vector<double> shares_;
  TableSpace space_;
  std::vector<float> stretch_;
  std::unique_ptr<const LinearTerm> linear_;
  std::unique_ptr<const NeighbourTerms> neighbours_;
  std::vector<std::pair<size_t, CategoryCounts>> lookups_;  ///< With their columns.
};

/// How strange a row is as one of the class that suits it best.
inline float leastStrangeness(const RowEvidence& evidence) {
  return std::ranges::min(evidence.matches, {}, &Match::distance).distance;
}

}  // namespace atlas
