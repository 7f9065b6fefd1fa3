#pragma once

#include "atlas/models/table/table_fit.hpp"

namespace atlas {

/// For rows of numbers, categories and gaps. Its pages come out the same however the rows are
/// batched, so it learns a batch at once, and it never forks.
///
/// Only a row that comes alone may wait, while it adds little to its class. Every change of a page
/// has the scales and histograms derived anew, which costs as much as a hundred answers.
class TableModel final : public PagedModel<TableEntry> {
 public:
  TableModel(const Shape& shape, TableFit::Schedule schedule)
      : PagedModel(shape, ColumnUnits::perColumn), fit_(schedule) {}

  const TableFit& fit() const { return fit_; }
  void readTuning(Reader& in) { fit_.read(in); }

  size_t mostRowsAtOnce() const override { return 4096; }
  /// It also tunes the vote on all that it has learned.
  Step flush() override;
  bool flushed() const override { return waiting_.size() == 0 && !fit_.lags(); }
  void reorderColumns(std::span<const size_t> order) override;
  void finishChange() override { fit_.update(now()); }
  std::vector<Term> terms() const override;
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;
  void read(Reader& in) override;

 private:
  Step add(Batch batch) override;
  Step learnWaiting(bool all) override;
  void writeShared(Writer& out) const override;
  void writeWaiting(Writer& out) const override;
  Batch readWaiting(Reader& in) override;
  TablePages now() const { return {pages_, classes(), shape_.rows}; }
  bool mayWait(const Batch& batch) const;

  TableFit fit_;
};

}  // namespace atlas
