#pragma once

#include "atlas/model/paged_model.hpp"
#include "atlas/models/table/table_entry.hpp"
#include "atlas/models/table/table_fit.hpp"

namespace atlas {

/// A table's rows at one moment, and what is derived from them. It never changes.
struct SettledTable {
  std::shared_ptr<const KeptRows> rows = std::make_shared<const KeptRows>();
  std::vector<double> totals{};   ///< By label, the weight of all its rows, kept or not.
  std::vector<uint32_t> pages{};  ///< By label, the newest page that has it.
  size_t mostFresh = 0;           ///< How many rows may come before it is replaced.
  DatedFit fit{};
  std::optional<DatedFit> nextFit{};  ///< Answers work on it, a step each, until it takes over.
  Lazy<TableEvidence> derived{};

  const TableEvidence& evidence() const;
};

/// For rows of numbers, categories and gaps. It keeps its rows, thins them when it is full, and
/// derives all else from them. docs/algorithm.md tells how.
///
/// Rows are fresh until an eighth more have come, and count meanwhile as neighbours and in lookups.
/// Then they settle, and scales are derived anew. Trees are grown anew after as many again. All
/// that goes by the lessons alone, never by when it was asked or saved.
class TableModel final : public PagedModel<TableEntry> {
 public:
  using FreshRows = CopyOnWrite<NotedRows, Newcomers>;
  /// With `soon`, a fit on a few rows stands in until the whole one is ready, or until a flush.
  enum class Refit : uint8_t { whenDue, soon, now };

  /// A class keeps at most `mostPerClass` rows, unless that is `kMostLandmarks`. `afterLoss` is
  /// for when a label goes.
  TableModel(size_t width, size_t mostPerClass, Refit afterLoss);

  const SettledTable& settled() const { return *settled_; }
  /// In blocks of at most `Newcomers::kMost`.
  std::span<const FreshRows> fresh() const { return fresh_; }

  size_t mostRowsAtOnce() const override;
  Step learnOnOpenPage(Batch batch) override;
  /// It also grows the trees and tunes the vote on all that it has learned.
  Step flush() override;
  bool flushed() const override;
  void finishChange() override { inLargeLesson_ = false; }

  void relabel(Relabeling labels) override;
  void join(Label from, Label into) override;
  void removePage(size_t page) override;
  std::vector<bool> unlearn(const Batch& batch) override;
  void merge(const Model& other) override;
  void reorderColumns(std::span<const size_t> order) override;

  Footprint footprint() const override { return {.perEntry = shape_.floats()}; }
  void eachKeptRow(const std::function<void(ConstRow)>& visit) const override;
  std::vector<double> priors() const override;
  std::vector<Term> terms() const override;
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;
  void read(Reader& in) override;
  /// Version 2 has this for each concept of a stream. Today's vote has other terms.
  static void skipTuningOfVersion2(Reader& in);

 private:
  Step add(Batch batch) override { return learnOnOpenPage(std::move(batch)); }
  void writeShared(Writer& out) const override;
  Batch readWaiting(Reader& in) override;
  void readRows(Reader& in);
  void readVersion2(Reader& in);

  /// The most rows that it holds, fresh ones included.
  size_t room() const;
  /// The most rows that stay when they settle.
  size_t capacity() const;
  size_t freshCount() const;
  /// Whether the fresh rows must settle, now that they have these labels among them.
  bool mustSettle(size_t count, std::span<const Label> labels) const;
  void addFresh(const NotedRows& rows);
  /// The settled rows, and then the fresh ones.
  NotedRows allRows() const;
  /// Settles `allRows()` and any that were added after them, thinned if need be.
  Step settleAll(const NotedRows& rows, Refit refit);
  /// These replace all rows. The pages must be up to date.
  void settle(KeptRows rows, Refit refit);
  /// For these rows, with the totals of the pages. It tells the entries of their rows.
  SettledTable settledWith(KeptRows rows);
  uint64_t examples() const;
  TableEntry& entryFor(size_t page, Label label);

  size_t mostPerClass_;
  Refit afterLoss_;
  std::shared_ptr<const SettledTable> settled_ = std::make_shared<const SettledTable>();
  std::vector<FreshRows> fresh_;
  uint64_t clock_ = 0;  ///< How many rows it has learned.
  bool inLargeLesson_ = false;
};

}  // namespace atlas
