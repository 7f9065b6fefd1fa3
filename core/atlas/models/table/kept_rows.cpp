#include "atlas/models/table/kept_rows.hpp"

#include <tuple>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"
#include "atlas/model/very_row.hpp"

namespace atlas {
namespace {

constexpr float kHeaviestKeptRow = 1e18F;

}  // namespace

void NotedRows::append(const NotedRows& more) {
  if (more.size() == 0) return;
  cells.append(more.cells);
  notes.insert(notes.end(), more.notes.begin(), more.notes.end());
}

NotedRows NotedRows::select(const Rows& rows) const {
  return {Matrix::gather(cells, rows), pick(notes, rows)};
}

void NotedRows::write(Writer& out, uint64_t now) const {
  out.u32(size());
  for (size_t row = 0; row < size(); ++row) {
    const RowNote& note = notes[row];
    out.u32(note.label);
    out.u32(note.page);
    out.f32(note.weight);
    out.u32(std::min<uint64_t>(now - note.time, UINT32_MAX));
    out.u8(static_cast<uint8_t>(note.why));
    for (const float cell : cells[row]) out.u32(std::bit_cast<uint32_t>(cell));
  }
}

NotedRows NotedRows::read(Reader& in, size_t width, uint64_t now) {
  NotedRows rows;
  for (size_t left = in.count(); left > 0; --left) {
    RowNote& note = rows.notes.emplace_back();
    note.label = in.u32();
    note.page = in.u32();
    note.weight = in.f32();
    Reader::require(note.weight >= 1 / kLargestWeight && note.weight <= kHeaviestKeptRow);
    note.time = now - in.u32(std::min<uint64_t>(now, UINT32_MAX));
    note.why = static_cast<Kept>(in.u8(2));
    const std::vector<float> row = readCells(in, width);
    note.hash = fingerprintOf(row);
    rows.cells.append(asConstView(row));
  }
  return rows;
}

KeptRows::KeptRows(const NotedRows& rows, size_t ordered) {
  const auto keyOf = [&](size_t row) {
    const RowNote& note = rows.notes[row];
    return std::tuple(note.label, note.hash, note.page);
  };
  Rows order = rowsBetween(0, rows.size());
  const auto rest = order.begin() + static_cast<ptrdiff_t>(ordered);
  std::ranges::stable_sort(rest, order.end(), {}, keyOf);
  std::ranges::inplace_merge(order, rest, {}, keyOf);
  Rows distinct;
  notes.reserve(order.size());
  double weight = 0;
  for (const size_t row : order) {
    const RowNote& copy = rows.notes[row];
    if (distinct.empty() || keyOf(distinct.back()) != keyOf(row)) {
      distinct.push_back(row);
      notes.push_back(copy);
      weight = 0;
    }
    RowNote& all = notes.back();
    all.weight = std::min(static_cast<float>(weight += copy.weight), kHeaviestKeptRow);
    all.time = std::max(all.time, copy.time);
    all.why = std::min(all.why, copy.why);
  }
  cells = Matrix::gather(rows.cells, distinct);
}

std::pair<size_t, size_t> KeptRows::rangeOf(Label label) const {
  const auto range = std::ranges::equal_range(notes, label, {}, &RowNote::label);
  return {range.begin() - notes.begin(), range.end() - notes.begin()};
}

std::span<const RowNote> KeptRows::copiesOf(uint64_t hash, Label label) const {
  const auto keyOf = [](const RowNote& note) { return std::pair(note.label, note.hash); };
  return std::ranges::equal_range(notes, std::pair(label, hash), {}, keyOf);
}

float leastFullWeight(std::span<const RowNote> notes) {
  double sum = 0;
  double squares = 0;
  for (const RowNote& note : notes) {
    const double weight = std::min(note.weight, 1.0F);
    sum += weight;
    squares += weight * weight;
  }
  return notes.empty() ? 0 : static_cast<float>(squares / sum / 4);
}

std::vector<float> readCells(Reader& in, size_t width) {
  Reader::require(width > 0);
  std::vector<float> row(width);
  for (float& cell : row) {
    cell = std::bit_cast<float>(in.u32());
    Reader::require(!std::isinf(cell));
  }
  return row;
}

}  // namespace atlas
