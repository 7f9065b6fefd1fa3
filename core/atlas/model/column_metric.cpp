#include "atlas/model/column_metric.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

constexpr float kScaleMemory = 2000;
// A slip of the hand such as 999999 counts as this many spreads.
constexpr float kFarthestInScale = 100;
constexpr float kLeastSpread = 1e-20F;
constexpr float kMetricRate = 0.3F;
// Weights drift back to equal, so that a column can matter again.
constexpr float kMetricDecay = 0.0006F;
constexpr float kLargestLogWeight = 4;

}  // namespace

bool ColumnMetric::isNumber(float cell) const {
  return !ownUnits() || std::abs(cell) <= kLargestInput;
}

std::vector<float> ColumnMetric::scales() const {
  double squares = 0;
  for (const Column& column : columns_) squares += double{column.spread} * column.spread;
  const auto shared = static_cast<float>(std::sqrt(squares / static_cast<double>(columns_.size())));
  std::vector<float> all(columns_.size());
  for (size_t col = 0; col < all.size(); ++col) {
    all[col] = 1 / ((ownUnits() ? columns_[col].spread : shared) + kLeastSpread);
  }
  return all;
}

std::vector<float> ColumnMetric::weights() const {
  std::vector<float> all(columns_.size(), 1 / static_cast<float>(columns_.size()));
  if (!ownUnits()) return all;
  float sum = 0;
  for (size_t col = 0; col < all.size(); ++col) sum += all[col] = std::exp(columns_[col].logWeight);
  for (float& weight : all) weight /= sum;
  return all;
}

std::vector<float> ColumnMetric::standardised(ConstRow row, ConstRow scales) const {
  const float most = std::sqrt(kCap);
  std::vector<float> all(row.size() + 1, 1);
  for (size_t col = 0; col < row.size(); ++col) {
    const bool known = isNumber(row[col]) && columns_[col].numbers > 0;
    all[col] = known ? std::clamp((row[col] - columns_[col].centre) * scales[col], -most, most) : 0;
  }
  return all;
}

void ColumnMetric::reweigh(ConstRow gradient, float influence) {
  for (size_t col = 0; col < gradient.size(); ++col) {
    float& logWeight = columns_[col].logWeight;
    logWeight = std::clamp((1 - kMetricDecay) * logWeight + kMetricRate * influence * gradient[col],
                           -kLargestLogWeight, kLargestLogWeight);
  }
}

void ColumnMetric::observe(ConstRow row) {
  for (size_t col = 0; col < row.size(); ++col) {
    auto& [numbers, centre, spread, logWeight] = columns_[col];
    if (!isNumber(row[col])) continue;
    float offset = row[col] - centre;
    if (ownUnits() && spread > kLeastSpread) {
      offset = std::clamp(offset, -kFarthestInScale * spread, kFarthestInScale * spread);
    }
    numbers = std::min(numbers + 1, kScaleMemory);
    centre += offset / numbers;
    if (numbers > 1) spread += (std::abs(offset) - spread) / numbers;
  }
}

void ColumnMetric::write(Writer& out) const {
  for (const auto& [numbers, centre, spread, logWeight] : columns_) {
    for (const float value : {numbers, centre, spread, logWeight}) out.f32(value);
  }
}

void ColumnMetric::read(Reader& in) {
  for (Column& column : columns_) {
    column = {in.f32(), in.f32(), in.f32(), in.f32()};
    Reader::require(column.numbers >= 0 && column.spread >= 0 &&
                    std::abs(column.logWeight) <= kLargestLogWeight);
  }
}

}  // namespace atlas
