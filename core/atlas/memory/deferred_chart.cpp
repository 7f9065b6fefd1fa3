#include "atlas/memory/deferred_chart.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/memory/samples.hpp"

namespace atlas {

DeferredChart::DeferredChart(size_t width, size_t directions)
    : parts_({Chart(width, directions)}) {}

size_t DeferredChart::mostHeld(size_t directions) {
  // With the default chart and samples, a class of 384 inputs then stays under 60,000 floats.
  constexpr size_t kMostHeld = 56;
  return std::min(directions, kMostHeld);
}

void DeferredChart::learn(ConstView rows, ConstRow weights) {
  if (rows.rows() == 0) return;
  Parts& parts = parts_.edit();
  for (size_t i = 0; i < rows.rows(); ++i) {
    parts.held.append(rows.rowRange(i, 1));
    parts.weights.push_back(weights[i]);
    if (parts.held.rows() <= mostHeld(parts.learned.mostDirections())) continue;
    parts.learned.learn(parts.held, parts.weights);
    parts.held = {};
    parts.weights.clear();
  }
}

void DeferredChart::merge(const DeferredChart& other) {
  if (other.parts_->learned.weight() > 0) parts_.edit().learned.merge(other.parts_->learned);
  learn(other.parts_->held, other.parts_->weights);
}

const Chart& DeferredChart::chart() const {
  if (parts_->weights.empty()) return parts_->learned;
  return parts_.cache([this] {
    Chart all = parts_->learned;
    all.learn(parts_->held, parts_->weights);
    return all;
  });
}

double DeferredChart::variance() const {
  const auto& [learned, held, weights] = *parts_;
  // The mean square, less the square of the mean. Rows have unit length, so no digits are lost.
  double weight = learned.weight();
  double squares = learned.scatter() + weight * squaredNorm(learned.mean());
  std::vector<float> sum(learned.mean().size());
  addScaled(sum, static_cast<float>(weight), learned.mean());
  for (size_t i = 0; i < weights.size(); ++i) {
    weight += weights[i];
    squares += weights[i] * squaredNorm(held[i]);
    addScaled(sum, weights[i], held[i]);
  }
  return std::max(squares - squaredNorm(sum) / weight, 0.0) / weight;
}

size_t DeferredChart::floats() const {
  return parts_->held.size() + (parts_->learned.weight() > 0 ? parts_->learned.floats() : 0);
}

void DeferredChart::write(Writer& out) const {
  const auto& [learned, held, weights] = *parts_;
  out.u8(learned.weight() > 0 ? 1 : 0);
  if (learned.weight() > 0) learned.write(out);
  writeWeightedRows(out, held, weights);
}

void DeferredChart::read(Reader& in) {
  auto& [learned, held, weights] = parts_.edit();
  if (in.u8(1) == 1) learned.read(in);
  held = readWeightedRows(in, learned.mean().size(), mostHeld(learned.mostDirections()), weights);
  Reader::require(learned.weight() > 0 || !weights.empty());
}

}  // namespace atlas
