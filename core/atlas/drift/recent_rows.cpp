#include "atlas/drift/recent_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kRecentBlock = 32;

}  // namespace

void RecentRows::copyRow(size_t age, Row cells) const {
  const size_t slot = slotOf(age);
  const ConstView block = *blocks_[slot / kRecentBlock];
  for (size_t col = 0; col < width_; ++col) cells[col] = block[col][slot % kRecentBlock];
}

bool RecentRows::newestIs(ConstRow row) const {
  const ConstView block = *blocks_[newest_ / kRecentBlock];
  for (size_t col = 0; col < width_; ++col) {
    const float cell = block[col][newest_ % kRecentBlock];
    if (std::bit_cast<uint32_t>(cell) != std::bit_cast<uint32_t>(row[col])) return false;
  }
  return true;
}

Batch RecentRows::batch(size_t age, size_t count) const {
  Batch rows{Matrix(count, width_), {}};
  for (size_t row = 0; row < count; ++row) {
    const size_t own = age + count - 1 - row;
    copyRow(own, rows.rows[row]);
    rows.labels.push_back(note(own).label);
    rows.weights.push_back(note(own).weight);
  }
  return rows;
}

std::vector<float> RecentRows::distances(ConstRow row, ConstRow scales, ConstRow weights,
                                         float cap) const {
  std::vector<float> byAge(size());
  for (size_t age = 0; age < size();) {
    const size_t slot = slotOf(age);
    const ConstView block = *blocks_[slot / kRecentBlock];
    std::array<float, kRecentBlock> sums{};
    for (size_t col = 0; col < width_; ++col) {
      if (std::isnan(row[col])) continue;
      const ConstRow others = block[col];
      for (size_t i = 0; i < kRecentBlock; ++i) {
        sums[i] += weights[col] * cappedSquare((row[col] - others[i]) * scales[col], cap);
      }
    }
    const size_t count = std::min(kRecentBlock - slot % kRecentBlock, size() - age);
    std::copy_n(&sums[slot % kRecentBlock], count, &byAge[age]);
    age += count;
  }
  return byAge;
}

void RecentRows::add(ConstRow row, const Note& note) {
  const size_t capacity = capacityFor(width_);
  if (blocks_.empty()) {
    blocks_.assign(capacity / kRecentBlock, CopyOnWrite(Matrix(width_, kRecentBlock)));
  }
  if (size() == capacity) notes_.pop_back();
  notes_.insert(notes_.begin(), note);
  newest_ = slotOf(capacity - 1);
  Matrix& block = blocks_[newest_ / kRecentBlock].edit();
  for (size_t col = 0; col < width_; ++col) block[col][newest_ % kRecentBlock] = row[col];
}

void RecentRows::forgetPredictions() {
  for (Note& each : notes_) each.predicted.reset();
}

void RecentRows::write(Writer& out) const {
  out.u32(size());
  std::vector<float> cells(width_);
  for (size_t age = size(); age-- > 0;) {
    const auto& [label, weight, predicted, gap] = note(age);
    out.u32(label);
    out.f32(weight);
    out.u32(predicted ? *predicted + 1 : 0);
    out.f32(gap);
    copyRow(age, cells);
    for (const float cell : cells) out.u32(std::bit_cast<uint32_t>(cell));
  }
}

void RecentRows::read(Reader& in, size_t labels, bool gaps) {
  std::vector<float> cells(width_);
  for (size_t left = in.count(capacityFor(width_)); left > 0; --left) {
    Note note{in.u32(), in.f32()};
    if (const Label predicted = in.u32(labels); predicted > 0) note.predicted = predicted - 1;
    note.gap = in.f32();
    Reader::require(note.label < labels && note.weight >= 1 / kLargestWeight &&
                    note.weight <= kLargestWeight);
    for (float& cell : cells) {
      cell = std::bit_cast<float>(in.u32());
      Reader::require(!std::isinf(cell));
    }
    Reader::require(gaps || allWithin(cells, envelope::kLargestInMatrix));
    add(cells, note);
  }
}

}  // namespace atlas
