#include "atlas/models/discriminant/shared_covariance.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// The ridge, as a share of the mean variance, is this times the square of the features for each
// example. It falls no further once floats could not solve with less.
constexpr double kShrinkageRate = 0.05;
constexpr double kLeastShrinkage = 1e-3;

}  // namespace

void SharedCovariance::observe(const ChartPage& page, const Batch& batch) {
  if (batch.size() == 0) return;
  const size_t features = batch.rows.cols();
  if (weight_ == 0) scatter_ = PackedSymmetric(features);
  Matrix centred;
  for (const auto& [label, rows] : rowsByLabel(batch.labels)) {
    const ChartEntry* entry = page.find(label);
    std::vector<float> mean(features);
    if (entry != nullptr) std::ranges::copy(entry->chart()->mean(), mean.begin());
    Matrix own = Matrix::gather(batch.rows, rows);
    centreOnClass(own, mean, entry != nullptr ? entry->chart()->weight() : 0,
                  pick(batch.weights, rows));
    centred.append(own);
  }
  scatter_.addProducts(centred);
  for (const float weight : batch.weights) weight_ += weight;
}

void SharedCovariance::merge(const SharedCovariance& other) {
  if (other.weight_ == 0) return;
  if (weight_ == 0) scatter_ = PackedSymmetric(other.scatter_.size());
  scatter_.add(other.scatter_);
  weight_ += other.weight_;
}

SharedCovariance SharedCovariance::of(const ClassSamples& samples, const Atlas& atlas) {
  SharedCovariance made;
  Matrix centred;
  for (const Place& place : samples.places()) {
    auto [rows, weights] = samples.of(place);
    const ConstRow mean = atlas.entry(place.page, place.label)->chart()->mean();
    for (size_t i = 0; i < rows.rows(); ++i) {
      addScaled(rows[i], -1, mean);
      scale(rows[i], std::sqrt(weights[i]), rows[i]);
      made.weight_ += weights[i];
    }
    if (rows.rows() > 0) centred.append(rows);
  }
  if (made.weight_ == 0) return made;
  made.scatter_ = PackedSymmetric(centred.cols());
  made.scatter_.addProducts(centred);
  return made;
}

void SharedCovariance::takeOff(const ClassSamples& samples) {
  Matrix centred;
  for (const Place& place : samples.places()) {
    auto [rows, weights] = samples.of(place);
    if (rows.rows() == 0) continue;
    std::vector<float> mean(rows.cols());
    centreOnClass(rows, mean, 0, weights);
    centred.append(rows);
    for (const float weight : weights) weight_ -= weight;
  }
  if (weight_ > 0) return scatter_.addProducts(centred, -1);
  *this = {};
}

Discriminant SharedCovariance::discriminantOf(ConstView means) && {
  double energy = 0;
  for (size_t i = 0; i < means.rows(); ++i) energy += squaredNorm(means[i]);
  if (weight_ == 0) scatter_ = PackedSymmetric(means.cols());
  const auto features = static_cast<double>(means.cols());
  const double examples = weight_;
  // Classes of one example each have no scatter, and the means' own size has to set the scale.
  const double level = 1e-4 * examples * energy / static_cast<double>(means.rows());
  const double trace = std::max({scatter_.trace(), level, 1e-20});
  const double shrinkage =
      std::clamp(kShrinkageRate * std::pow(features / examples, 2), kLeastShrinkage, 1.0);
  Matrix solved =
      std::move(scatter_).solve(static_cast<float>(shrinkage * trace / features), means);
  for (size_t i = 0; i < solved.rows(); ++i)
    scale(solved[i], static_cast<float>(examples), solved[i]);
  return {means, std::move(solved)};
}

void SharedCovariance::write(Writer& out) const {
  out.f64(weight_);
  // Its weak directions count most, and would be lost in rounding.
  for (size_t i = 0; i < scatter_.size(); ++i) out.exactMatrix(asConstView(scatter_.row(i)));
}

void SharedCovariance::read(Reader& in, size_t features) {
  weight_ = in.weightSum();
  if (weight_ == 0) return;
  in.expect(uint64_t{2} * features * (features + 1));
  scatter_ = PackedSymmetric(features);
  for (size_t i = 0; i < features; ++i) copy(in.exactMatrix(1, i + 1), asView(scatter_.row(i)));
}

}  // namespace atlas
