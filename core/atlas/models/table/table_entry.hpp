#pragma once

#include "atlas/model/paged_model.hpp"
#include "atlas/models/table/row_sample.hpp"

namespace atlas {

/// A `RowSample` on a page.
class TableEntry final : public Entry {
 public:
  struct Shape {
    size_t width;
    size_t rows;  ///< The most that a class keeps.

    uint64_t floats() const { return uint64_t{rows} * (width + 1); }
  };

  explicit TableEntry(const Shape& shape) : mostRows_(shape.rows) {}

  const RowSample& rowSample() const { return sample_; }
  size_t floats() const override { return sample_.floats(); }
  size_t landmarkCount() const override { return sample_.size(); }
  ConstView keptRows() const override { return sample_.rows(); }

  void learn(const Batch& batch, std::span<const size_t> rows) {
    sample_.learn(batch, rows, mostRows_);
  }
  void reorderColumns(std::span<const size_t> order) { sample_.reorderColumns(order); }
  void write(Writer& out) const override { sample_.write(out); }
  void read(Reader& in, const Shape& shape) { sample_.read(in, shape.width, mostRows_); }

 private:
  size_t mostRows_;
  RowSample sample_;
};

/// A table's pages at one moment. Copying it is cheap.
struct TablePages {
  PagedModel<TableEntry>::Pages pages{};
  size_t classes = 0;
  size_t mostRows = 0;
};

}  // namespace atlas
