#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/rows.hpp"

namespace atlas {

class Reader;
class Writer;

/// An index into the neuron's label texts.
using Label = uint32_t;

/// Labelled rows that someone else owns.
struct BatchView {
  ConstView rows;
  std::span<const Label> labels;

  size_t size() const { return rows.rows(); }
  BatchView part(size_t first, size_t count) const {
    return {rows.rowRange(first, count), labels.subspan(first, count)};
  }
};

/// Labelled rows. Past the encoder, they are as the pages see them.
struct Batch {
  Matrix rows;
  std::vector<Label> labels;
  Matrix codes{};  ///< Empty unless the landmarks are in the random code.

  /// These rows, with the labels of `original`.
  static Batch like(BatchView original, Matrix rows) {
    return {std::move(rows), {original.labels.begin(), original.labels.end()}};
  }

  size_t size() const { return rows.rows(); }
  BatchView view() const { return {rows, labels}; }

  Batch select(std::span<const size_t> chosen) const;
  void append(const Batch& other, size_t first, size_t count);
  void truncate(size_t count);

  /// Without the codes.
  void write(Writer& out) const;
  static Batch read(Reader& in, size_t mostRows, size_t cols, size_t knownLabels);
};

/// For each label that occurs, its rows. In rising order of label.
std::vector<std::pair<Label, Rows>> rowsByLabel(std::span<const Label> labels);

}  // namespace atlas
