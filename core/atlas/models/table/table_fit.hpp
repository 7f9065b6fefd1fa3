#pragma once

#include <memory>
#include <mutex>

#include "atlas/models/table/table_vote.hpp"

namespace atlas {

/// The part of a table that is costly to derive, and so is saved.
struct FittedTable {
  BoostedTrees trees;
  TableWeights weights = kPriorTableWeights;
  std::vector<float> strangeness;  ///< Of the rows held out, in rising order.

  /// The share of known rows that are at least as strange.
  float familiarity(float own) const;
};

/// Grows trees on a table's rows as they once were. Then it holds those out fold by fold, derives
/// all other evidence anew from the rest, and tunes the vote.
///
/// It works only when it is asked to, at once or in short steps. The result is the same.
class TableFit {
 public:
  TableFit(std::shared_ptr<const KeptRows> rows, std::vector<double> totals);
  explicit TableFit(FittedTable finished);
  TableFit(const TableFit&) = delete;
  TableFit& operator=(const TableFit&) = delete;
  ~TableFit();

  /// One step, unless it is finished or another thread is at work.
  void advance() const;
  const FittedTable& result() const;

 private:
  class Work;

  mutable std::mutex working_;
  mutable std::unique_ptr<Work> work_;
  mutable FittedTable result_;
};

/// A fit, and how it stands to the table now.
struct DatedFit {
  std::shared_ptr<const TableFit> fit{};
  uint64_t time = 0;             ///< Of the latest row that it has seen.
  size_t rows = 0;               ///< How many were kept then.
  std::vector<double> totals{};  ///< By its own labels, their weights then.
  std::vector<Label> labels{};   ///< What those are called now.

  /// For a table that has these rows and weights now.
  TreesInUse treesFor(const TrainingRows& now, std::span<const double> totalsNow) const;

  void write(Writer& out) const;
  static DatedFit read(Reader& in, size_t width, size_t knownLabels, uint64_t now);
};

}  // namespace atlas
