#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "atlas/format/container.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

/// An index into the neuron's label texts.
using Label = uint32_t;
/// Row numbers.
using Rows = std::vector<size_t>;

inline Rows rowsBetween(size_t first, size_t end) {
  Rows rows(end - first);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

template <typename Predicate>
Rows rowsWhere(size_t count, const Predicate& wanted) {
  Rows rows;
  for (size_t row = 0; row < count; ++row) {
    if (wanted(row)) rows.push_back(row);
  }
  return rows;
}

/// The chosen items. What was never filled in stays empty.
template <typename T>
std::vector<T> pick(const std::vector<T>& items, std::span<const size_t> rows) {
  std::vector<T> picked;
  if (items.empty()) return picked;
  picked.reserve(rows.size());
  for (const size_t row : rows) picked.push_back(items[row]);
  return picked;
}

/// Examples as the pages see them: after the input transform.
struct Batch {
  Matrix images;
  Matrix codes;               ///< Empty until needed, and always if landmarks are on the chart.
  std::vector<Label> labels;  ///< Empty when predicting.

  size_t size() const { return images.rows(); }

  Batch select(std::span<const size_t> rows) const {
    return {Matrix::gather(images, rows), codes.rows() > 0 ? Matrix::gather(codes, rows) : Matrix(),
            pick(labels, rows)};
  }

  void append(const Batch& other, size_t first, size_t count) {
    images.append(other.images.view().rowRange(first, count));
    if (other.codes.rows() > 0) codes.append(other.codes.view().rowRange(first, count));
    for (size_t row = first; row < first + count; ++row) labels.push_back(other.labels[row]);
  }

  void truncate(size_t rows) {
    images.truncate(rows);
    codes.truncate(rows);
    labels.resize(rows);
  }

  /// Without the codes.
  void write(Writer& out) const {
    out.u32(size());
    for (const Label label : labels) out.u32(label);
    out.matrix(images);
  }

  static Batch read(Reader& in, size_t mostRows, size_t cols, size_t knownLabels) {
    Batch batch;
    batch.labels.resize(in.count(mostRows));
    for (Label& label : batch.labels) {
      label = in.u32();
      Reader::require(label < knownLabels);
    }
    batch.images = in.matrix(batch.labels.size(), cols);
    return batch;
  }
};

}  // namespace atlas
