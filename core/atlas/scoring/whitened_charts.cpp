#include "atlas/scoring/whitened_charts.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// The constants were picked on validation data. docs/algorithm.md has the formulas.
constexpr double kLeastRidgeShare = 0.2;
constexpr double kSlackShare = 1.5;
// Of all charts together. This bounds the cost of an answer when there are many classes.
constexpr size_t kMostAxes = 16'000;
constexpr size_t kLeastDepth = 4;
constexpr size_t kClassesPerPanel = 8;
// A chart holds an example whole until it has seen about this many for each of its directions.
constexpr float kExamplesHeldPerDirection = 4;
// Keeps the removal of an example that stands almost alone from dividing by 0.
constexpr float kLeastDivisor = 0.02F;

/// Adds the chart's directions, each times the root of its scatter. Returns their whole scatter.
double addAxes(const PooledClass& own, size_t depth, Matrix& axes) {
  double scatter = 0;
  for (size_t i = 0; i < std::min(depth, own.chart.rank()); ++i) {
    const float length = own.chart.spreads()[i] * std::sqrt(own.perWeight());
    axes.append(asConstView(own.chart.directions()[i]));
    scale(axes[axes.rows() - 1], length, axes[axes.rows() - 1]);
    scatter += length * length;
  }
  return scatter;
}

double sumOfSquares(ConstView rows) {
  double sum = 0;
  for (size_t i = 0; i < rows.rows(); ++i) sum += squaredNorm(rows[i]);
  return sum;
}

/// How much the scatter loses, along an example's offset from its mean, without that example.
float lossWithout(float distinct, float weight) {
  return weight * distinct / std::max(distinct - weight, kLeastDivisor * weight);
}

}  // namespace

WhitenedCharts::WhitenedCharts(std::span<const PooledClass> classes)
    : centre_(classes.front().chart.mean().size()), classes_(classes.size()) {
  const auto count = static_cast<double>(classes.size());
  const auto width = static_cast<double>(centre_.size());
  depth_ = std::min(classes.front().chart.mostDirections(),
                    std::max(kMostAxes / classes.size(), kLeastDepth));
  Matrix means;
  Matrix axes(0, centre_.size());
  Rows firstAxes{0};
  double scatter = 0;
  double onAxes = 0;
  double distinct = 0;
  for (const PooledClass& each : classes) {
    means.append(asConstView(each.chart.mean()));
    addScaled(centre_, static_cast<float>(1 / count), each.chart.mean());
    onAxes += addAxes(each, depth_, axes);
    firstAxes.push_back(axes.rows());
    scatter += each.chart.scatter() * each.perWeight();
    distinct += each.distinct;
  }
  const double freedom = distinct - count;
  const double spread =
      freedom > 0 ? std::max<double>(scatter / freedom, Samples::kAlwaysDuplicate) : 1;
  ridge_ = static_cast<float>(spread * (kLeastRidgeShare + freedom / width) +
                              std::max(scatter - onAxes, 0.0) / width);
  whitening_ = Whitening(axes, ridge_);
  means = whitened(means);
  axes = whitening_(axes);
  slack_ = static_cast<float>(
      kSlackShare * (sumOfSquares(axes) / distinct + sumOfSquares(means) / count) + 1e-6);

  parallelFor(classes.size(), [&](size_t label) {
    const View own =
        axes.view().rowRange(firstAxes[label], firstAxes[label + 1] - firstAxes[label]);
    Matrix lower = Matrix::uninitialized(own.rows(), own.rows());
    gram(own, lower);
    factorCholesky(lower, slack_);
    solveLower(lower, own);
    auto& [frame, meanProducts, mm] = classes_[label];
    frame.append(asConstView(means[label]));
    frame.append(own);
    for (size_t i = 0; i < frame.rows(); ++i) meanProducts.push_back(dot(frame[i], frame[0]));
    mm = meanProducts[0] - squaredNorm(ConstRow(meanProducts).subspan(1));
  });
  for (size_t first = 0; first < classes_.size(); first += kClassesPerPanel) {
    Matrix frames;
    for (size_t i = first; i < std::min(first + kClassesPerPanel, classes_.size()); ++i) {
      frames.append(classes_[i].frame);
    }
    panels_.push_back(transposed(frames));
  }
}

Matrix WhitenedCharts::whitened(ConstView rows) const {
  Matrix centred = Matrix::uninitialized(rows.rows(), rows.cols());
  for (size_t i = 0; i < rows.rows(); ++i) subtract(centred[i], rows[i], centre_);
  return whitening_(centred);
}

std::vector<WhitenedCharts::Products> WhitenedCharts::products(ConstView whitenedRows) const {
  std::vector<float> energies(whitenedRows.rows());
  for (size_t i = 0; i < energies.size(); ++i) energies[i] = squaredNorm(whitenedRows[i]);
  return products(whitenedRows, energies);
}

std::vector<WhitenedCharts::Products> WhitenedCharts::products(ConstView rows,
                                                               ConstRow energies) const {
  std::vector<Products> all(rows.rows() * classes_.size());
  parallelFor(panels_.size(), [&](size_t panel) {
    Matrix along = Matrix::uninitialized(rows.rows(), panels_[panel].cols());
    multiplyDense(rows, panels_[panel], along);
    for (size_t label = panel * kClassesPerPanel, column = 0; column < along.cols(); ++label) {
      const ConstRow meanAlong = ConstRow(classes_[label].meanProducts).subspan(1);
      for (size_t row = 0; row < rows.rows(); ++row) {
        const ConstRow rowAlong = along[row].subspan(column + 1, meanAlong.size());
        all[row * classes_.size() + label] = {energies[row] - squaredNorm(rowAlong),
                                              along[row][column] - dot(rowAlong, meanAlong),
                                              classes_[label].mm};
      }
      column += meanAlong.size() + 1;
    }
  });
  return all;
}

/// With H the two classes' rows of H stacked, u · v becomes u · v − (H · u) · G⁻¹ · (H · v). G has
/// identities on its diagonal, and the products of one class's rows with the other's off it.
float WhitenedCharts::between(ConstRow whitenedRow, Label first, Label second) const {
  const ConstView one = classes_[first].frame;
  const ConstView other = classes_[second].frame;
  const size_t upper = one.rows() - 1;
  const size_t lower = other.rows() - 1;
  // The line from the second mean to the first, and the row from that line's middle.
  Matrix vectors = Matrix::uninitialized(2, whitenedRow.size());
  subtract(vectors[0], one[0], other[0]);
  subtract(vectors[1], whitenedRow, other[0]);
  addScaled(vectors[1], -0.5F, vectors[0]);

  Matrix overlaps(upper + lower, upper + lower);
  for (size_t i = 0; i < overlaps.rows(); ++i) overlaps[i][i] = 1;
  multiplyTransposed(other.rowRange(1, lower), one.rowRange(1, upper),
                     overlaps.view().rowRange(upper, lower).colRange(0, upper));
  factorCholesky(overlaps, 1e-6F);
  Matrix along = Matrix::uninitialized(upper + lower, 2);
  multiplyTransposed(one.rowRange(1, upper), vectors, along.view().rowRange(0, upper));
  multiplyTransposed(other.rowRange(1, lower), vectors, along.view().rowRange(upper, lower));
  solveLower(overlaps, along);

  float length = squaredNorm(vectors[0]);
  float place = dot(vectors[0], vectors[1]);
  for (size_t i = 0; i < along.rows(); ++i) {
    length -= along[i][0] * along[i][0];
    place -= along[i][0] * along[i][1];
  }
  return length > 1e-6F ? std::clamp(place / length, -1.0F, 1.0F) : 0;
}

/// Taking one example out of a scatter is a change of rank one, so by Sherman and Morrison each
/// product u · v gains boost · (u · r) · (v · r), where r is the example's offset from its mean.
std::vector<WhitenedCharts::Products> WhitenedCharts::productsWithout(
    std::span<const Probe> probes, std::span<const PooledClass> classes) const {
  Matrix offsets = Matrix::uninitialized(probes.size(), centre_.size());
  std::vector<float> weights;
  for (size_t i = 0; const auto [label, sample] : probes) {
    const PooledClass& own = classes[label];
    subtract(offsets[i++], own.samples.rows()[sample], own.chart.mean());
    weights.push_back(own.samples.weights()[sample] * own.perWeight());
  }
  offsets = whitening_(offsets);

  // For the other classes, that is the same as asking about a row stretched along r.
  Matrix stretched = offsets;
  std::vector<float> energies(probes.size());
  for (size_t i = 0; i < probes.size(); ++i) {
    const float loss = lossWithout(classes[probes[i].label].distinct, weights[i]) / ridge_;
    const float boost = loss / std::max(1 - loss * squaredNorm(offsets[i]), kLeastDivisor);
    addScaled(stretched[i], 1, classes_[probes[i].label].frame[0]);
    const float along = dot(stretched[i], offsets[i]);
    energies[i] = squaredNorm(stretched[i]) + boost * along * along;
    addScaled(stretched[i], boost * along, offsets[i]);
  }
  std::vector<Products> all = products(stretched, energies);
  for (size_t i = 0; const auto [label, sample] : probes) {
    all[i * classes_.size() + label] =
        ownProductsWithout(classes_[label], offsets[i], classes[label].distinct, weights[i]);
    ++i;
  }
  return all;
}

/// Its own class also loses the example from its axes and its mean. The row is m + r, and the mean
/// of the others is m + away · r.
WhitenedCharts::Products WhitenedCharts::ownProductsWithout(const Class& own, ConstRow offset,
                                                            float distinct, float weight) const {
  std::vector<float> along(own.frame.rows());
  multiplyTransposed(asConstView(offset), own.frame, asView(along));
  const ConstRow onAxes = ConstRow(along).subspan(1);
  float mr = along[0] - dot(onAxes, ConstRow(own.meanProducts).subspan(1));
  float rr = squaredNorm(offset) - squaredNorm(onAxes);

  const float held =
      std::min(1.0F, kExamplesHeldPerDirection * static_cast<float>(depth_ + 1) / distinct);
  const float loss = lossWithout(distinct, weight) * (1 / ridge_ + held / slack_);
  const float boost = loss / std::max(1 - loss * rr, kLeastDivisor);
  const float mm = own.mm + boost * mr * mr;
  mr += boost * mr * rr;
  rr += boost * rr * rr;
  const float away = -lossWithout(distinct, weight) / distinct;
  return {mm + 2 * mr + rr, mm + (1 + away) * mr + away * rr,
          mm + 2 * away * mr + away * away * rr};
}

}  // namespace atlas
