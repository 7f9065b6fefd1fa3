#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/rows.hpp"

namespace atlas {

class Reader;
class Writer;

/// An index into the neuron's label texts.
using Label = uint32_t;
/// Label i becomes the i-th of these, or is forgotten if that is empty.
using Relabeling = std::span<const std::optional<Label>>;

/// The relabeling that changes only one of that many labels.
std::vector<std::optional<Label>> replacing(Label label, std::optional<Label> with, size_t labels);

/// Labelled rows that someone else owns.
struct BatchView {
  ConstView rows;
  std::span<const Label> labels;
  ConstRow weights{};  ///< Empty if each row counts once.

  size_t size() const { return rows.rows(); }
  BatchView part(size_t first, size_t count) const {
    return {rows.rowRange(first, count), labels.subspan(first, count),
            weights.empty() ? weights : weights.subspan(first, count)};
  }
};

/// Labelled rows. Past the encoder, they are as the pages see them.
struct Batch {
  Matrix rows;
  std::vector<Label> labels;
  std::vector<float> weights{};  ///< How many examples each row counts as.
  Matrix codes{};                ///< Empty unless the landmarks are in the random code.

  /// These rows, with the labels and weights of `original`.
  static Batch like(BatchView original, Matrix rows);

  size_t size() const { return rows.rows(); }
  BatchView view() const { return {rows, labels, weights}; }

  Batch select(std::span<const size_t> chosen) const;
  void append(const Batch& other, size_t first, size_t count);
  void truncate(size_t count);

  /// Without the codes.
  void write(Writer& out) const;
  static Batch read(Reader& in, size_t mostRows, size_t cols, size_t knownLabels);
};

/// For each label that occurs, its rows. In rising order of label.
std::vector<std::pair<Label, Rows>> rowsByLabel(std::span<const Label> labels);
/// The same as tasks: the largest first, so that no thread is left with a long one at the end.
std::vector<std::pair<Label, Rows>> tasksByLabel(std::span<const Label> labels);

}  // namespace atlas
