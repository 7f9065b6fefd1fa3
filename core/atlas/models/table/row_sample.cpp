#include "atlas/models/table/row_sample.hpp"

#include <algorithm>
#include <bit>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/table.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/hash.hpp"

namespace atlas {

uint64_t hashOfRow(ConstRow row) {
  uint64_t hash = 0;
  for (const float cell : row) hash = mixHash(hash, std::bit_cast<uint32_t>(cell));
  return hash;
}

void writeCells(Writer& out, ConstRow row) {
  for (const float cell : row) out.u32(std::bit_cast<uint32_t>(cell));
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

double RowSample::weightOf(uint64_t hash) const {
  const std::span<const uint64_t> all = hashes();
  const auto place = std::ranges::lower_bound(all, hash);
  return place != all.end() && *place == hash ? weights()[place - all.begin()] : 0;
}

std::vector<RowSample::Candidate> RowSample::candidates() const {
  std::vector<Candidate> all;
  all.reserve(size());
  for (size_t i = 0; i < size(); ++i) all.push_back({hashes()[i], rows()[i], weights()[i]});
  return all;
}

void RowSample::add(std::vector<Candidate> more, size_t most) {
  if (size() == most) {
    std::erase_if(more, [this](const Candidate& each) { return each.hash > hashes().back(); });
  }
  if (more.empty()) return;
  std::ranges::stable_sort(more, {}, &Candidate::hash);
  std::vector<Candidate> all(size() + more.size());
  std::ranges::merge(candidates(), more, all.begin(), {}, &Candidate::hash, &Candidate::hash);
  Kept next;
  next.rows.reserve(std::min(most, all.size()), all.front().row.size());
  for (const auto& [hash, row, weight] : all) {
    if (!next.hashes.empty() && next.hashes.back() == hash) {
      next.weights.back() += weight;
    } else if (next.hashes.size() < most) {
      next.rows.append(asConstView(row));
      next.hashes.push_back(hash);
      next.weights.push_back(weight);
    }
  }
  kept_ = CopyOnWrite(std::move(next));
}

void RowSample::learn(const Batch& batch, std::span<const size_t> rows, size_t most) {
  std::vector<Candidate> more;
  more.reserve(rows.size());
  for (const size_t row : rows) {
    more.push_back({hashOfRow(batch.rows[row]), batch.rows[row], batch.weights[row]});
    totalWeight_ += batch.weights[row];
  }
  add(std::move(more), most);
}

void RowSample::merge(const RowSample& other, size_t most) {
  totalWeight_ += other.totalWeight_;
  if (size() == 0) {
    kept_ = other.kept_;
  } else {
    add(other.candidates(), most);
  }
}

void RowSample::reorderColumns(std::span<const size_t> order) {
  Matrix moved(size(), order.size());
  std::vector<Candidate> all = candidates();
  for (size_t i = 0; i < size(); ++i) {
    for (size_t col = 0; col < order.size(); ++col) {
      moved[i][col] = order[col] < rows().cols() ? rows()[i][order[col]] : kGap;
    }
    all[i] = {hashOfRow(moved[i]), moved[i], all[i].weight};
  }
  kept_ = {};
  add(std::move(all), moved.rows());
}

void RowSample::write(Writer& out) const {
  out.f64(totalWeight_);
  out.u32(size());
  for (size_t i = 0; i < size(); ++i) {
    out.f64(weights()[i]);
    writeCells(out, rows()[i]);
  }
}

void RowSample::read(Reader& in, size_t width, size_t most) {
  const auto readWeight = [&in] {
    const double weight = in.f64();
    Reader::require(weight >= 1 / kLargestWeight && weight < 1e30);
    return weight;
  };
  totalWeight_ = readWeight();
  Kept& kept = kept_.edit();
  for (size_t left = in.count(most); left > 0; --left) {
    kept.weights.push_back(readWeight());
    const std::vector<float> row = readCells(in, width);
    const uint64_t hash = hashOfRow(row);
    Reader::require(kept.hashes.empty() || kept.hashes.back() < hash);
    kept.hashes.push_back(hash);
    kept.rows.append(asConstView(row));
  }
  Reader::require(size() > 0);
}

}  // namespace atlas
