#include "atlas/models/embeddings/deferred_chart.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/models/embeddings/samples.hpp"

namespace atlas {

DeferredChart::DeferredChart(size_t width, size_t directions) : parts_({Chart(width, directions)}) {
  parts_.edit().recount();
}

std::vector<ConstRow> DeferredChart::Parts::heldRows() const {
  std::vector<ConstRow> rows(weights.size());
  const Held* next = held.get();
  for (size_t i = rows.size(); i-- > 0; next = next->earlier.get()) rows[i] = next->row;
  return rows;
}

Matrix DeferredChart::Parts::heldMatrix() const {
  Matrix rows = Matrix::uninitialized(weights.size(), sum.size());
  for (size_t i = 0; const ConstRow row : heldRows()) std::ranges::copy(row, rows[i++].begin());
  return rows;
}

Chart DeferredChart::Parts::withHeld() const {
  Chart all = learned;
  all.learn(heldMatrix(), weights);
  return all;
}

void DeferredChart::Parts::hold(ConstRow row, float itsWeight) {
  held = std::make_shared<const Held>(Held{{row.begin(), row.end()}, held});
  weights.push_back(itsWeight);
  count(row, itsWeight);
}

void DeferredChart::Parts::count(ConstRow row, float itsWeight) {
  weight += itsWeight;
  squares += itsWeight * squaredNorm(row);
  addScaled(sum, itsWeight, row);
}

void DeferredChart::Parts::recount() {
  weight = learned.weight();
  squares = learned.scatter() + weight * squaredNorm(learned.mean());
  sum.assign(learned.mean().size(), 0);
  addScaled(sum, static_cast<float>(weight), learned.mean());
  for (size_t i = 0; const ConstRow row : heldRows()) count(row, weights[i++]);
}

size_t DeferredChart::mostHeld(size_t directions) {
  // With the default chart and samples, a class of 384 inputs then stays under 60,000 floats.
  constexpr size_t kMostHeld = 56;
  return std::min(directions, kMostHeld);
}

void DeferredChart::learn(ConstView rows, ConstRow weights) {
  if (rows.rows() == 0) return;
  Parts& parts = parts_.edit();
  for (size_t i = 0; i < rows.rows(); ++i) {
    parts.hold(rows[i], weights[i]);
    if (parts.weights.size() <= mostHeld(parts.learned.mostDirections())) continue;
    parts.learned = parts.withHeld();
    parts.held.reset();
    parts.weights.clear();
    parts.recount();
  }
}

void DeferredChart::merge(const DeferredChart& other) {
  if (other.parts_->learned.weight() > 0) {
    Parts& parts = parts_.edit();
    parts.learned.merge(other.parts_->learned);
    parts.recount();
  }
  learn(other.parts_->heldMatrix(), other.parts_->weights);
}

const Chart& DeferredChart::chart() const {
  if (parts_->weights.empty()) return parts_->learned;
  return parts_.cache([this] { return parts_->withHeld(); });
}

double DeferredChart::variance() const {
  // The mean square, less the square of the mean. Rows have unit length, so no digits are lost.
  return std::max(parts_->squares - squaredNorm(parts_->sum) / weight(), 0.0) / weight();
}

float DeferredChart::squaredDistanceToMean(ConstRow row) const {
  const ConstRow sum = parts_->sum;
  return static_cast<float>(squaredNorm(row) +
                            (squaredNorm(sum) / weight() - 2 * dot(row, sum)) / weight());
}

size_t DeferredChart::floats() const {
  const Chart& learned = parts_->learned;
  return parts_->weights.size() * learned.mean().size() +
         (learned.weight() > 0 ? learned.floats() : 0);
}

void DeferredChart::write(Writer& out) const {
  const Chart& learned = parts_->learned;
  out.u8(learned.weight() > 0 ? 1 : 0);
  if (learned.weight() > 0) learned.write(out);
  // As `writeWeightedRows` does, but with no copy of the rows: the memory may be full.
  out.u32(parts_->weights.size());
  for (const float weight : parts_->weights) out.f32(weight);
  for (const ConstRow row : parts_->heldRows()) out.matrix(asConstView(row));
}

void DeferredChart::read(Reader& in) {
  Parts& parts = parts_.edit();
  Chart& learned = parts.learned;
  if (in.u8(1) == 1) learned.read(in);
  std::vector<float> weights;
  const Matrix rows =
      readWeightedRows(in, learned.mean().size(), mostHeld(learned.mostDirections()), weights);
  Reader::require(learned.weight() > 0 || rows.rows() > 0);
  parts.recount();
  for (size_t i = 0; i < rows.rows(); ++i) parts.hold(rows[i], weights[i]);
}

}  // namespace atlas
