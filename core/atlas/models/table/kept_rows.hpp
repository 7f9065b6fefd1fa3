#pragma once

#include <cstdint>
#include <vector>

#include "atlas/input/batch.hpp"

namespace atlas {

/// Why a row is kept. Until a table is full, all rows are of the sample.
enum class Kept : uint8_t {
  sample,     ///< It stands for the rows of its class that were let go.
  rare,       ///< Few other rows are like it.
  exception,  ///< It answers only for itself.
};

struct RowNote {
  uint64_t hash = 0;
  uint64_t time = 0;  ///< How many rows had been learned once it was last taught.
  float weight = 1;   ///< Of all its copies.
  Label label = 0;
  uint32_t page = 0;
  Kept why = Kept::sample;
};

/// Rows of a table as they were taught.
struct NotedRows {
  Matrix cells;
  std::vector<RowNote> notes;

  size_t size() const { return notes.size(); }
  void append(const NotedRows& more);
  NotedRows select(const Rows& rows) const;

  /// Times are written as ages, counted back from `now`.
  void write(Writer& out, uint64_t now) const;
  static NotedRows read(Reader& in, size_t width, uint64_t now);
};

/// Distinct rows in the order of their labels, hashes and pages, which is the same however they
/// were learned.
class KeptRows : public NotedRows {
 public:
  KeptRows() = default;
  /// Copies of a row on one page become one. The first rows may be in order already.
  explicit KeptRows(const NotedRows& rows, size_t ordered = 0);

  /// Where the label's rows begin and end.
  std::pair<size_t, size_t> rangeOf(Label label) const;
  /// One for each page that has the row under that label.
  std::span<const RowNote> copiesOf(uint64_t hash, Label label) const;
};

/// A row under this weight is near no row. It is a quarter of what the rows mostly weigh, or of 1
/// if that is less. Light rows have little part in it, however many they are.
float leastFullWeight(std::span<const RowNote> notes);

/// Bit by bit, since no encoding may round a category's code, and a gap is NaN.
std::vector<float> readCells(Reader& in, size_t width);

}  // namespace atlas
