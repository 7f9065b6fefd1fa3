#pragma once

#include "atlas/model/page.hpp"
#include "atlas/models/table/kept_rows.hpp"

namespace atlas {

/// What a page counts of one class. The rows of all pages are kept together, by `TableModel`.
class TableEntry final : public Entry {
 public:
  struct Shape {
    size_t width;
    size_t rows;  ///< What a budget sets aside for an entry.

    uint64_t floats() const { return uint64_t{rows} * (width + 1); }
  };

  explicit TableEntry(const Shape& shape) : width_(shape.width) {}

  /// Of all its rows, kept or not.
  double weight() const { return weight_; }
  size_t floats() const override { return rows_ * (width_ + 1); }
  size_t landmarkCount() const override { return rows_; }
  ConstView keptRows() const override {
    if (!kept_) return {};
    const auto [first, end] = kept_->rangeOf(label());
    return kept_->cells.view().rowRange(first, end - first);
  }

  void learn(const Batch& batch, std::span<const size_t> rows) {
    for (const size_t row : rows) weight_ += batch.weights[row];
    rows_ += rows.size();
  }
  /// `rows` of those are its own.
  void setKept(std::shared_ptr<const KeptRows> kept, size_t rows, size_t width) {
    kept_ = std::move(kept);
    rows_ = rows;
    width_ = width;
  }
  void add(double weight, int64_t examples) {
    weight_ = std::max(weight_ + weight, 0.0);
    setExamples(std::max<int64_t>(static_cast<int64_t>(this->examples()) + examples, 1));
  }

  void write(Writer& out) const override { out.f64(weight_); }
  void read(Reader& in, const Shape& shape);
  /// Version 2 has each entry's rows in the entry. It hands them over once.
  NotedRows takeRowsOfVersion2() { return std::exchange(rowsOfVersion2_, {}); }

 private:
  size_t width_;
  size_t rows_ = 0;
  double weight_ = 0;
  std::shared_ptr<const KeptRows> kept_;
  NotedRows rowsOfVersion2_;
};

}  // namespace atlas
