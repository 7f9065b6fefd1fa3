#include "atlas/models/embeddings/whitened_charts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// The constants were picked on validation data. docs/algorithm.md has the formulas.
constexpr double kLeastRidgeShare = 0.2;
constexpr double kSlackShare = 1.5;
// A chart holds an example whole until it has seen about this many for each of its directions.
constexpr float kExamplesHeldPerDirection = 4;
// Keeps the removal of an example that stands almost alone from dividing by 0.
constexpr float kLeastDivisor = 0.02F;

/// The chart's directions, each times the root of its scatter.
Matrix axesOf(const PooledClass& own, size_t depth) {
  Matrix axes(own.chart.directions().rowRange(0, std::min(depth, own.chart.rank())));
  for (size_t i = 0; i < axes.rows(); ++i)
    scale(axes[i], own.chart.spreads()[i] * std::sqrt(own.perWeight()), axes[i]);
  return axes;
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

/// row −= Hᵀ · H · row. Its plain product with any v is then ⟨row, v⟩.
void discount(ConstView axes, Row row) {
  Matrix along = Matrix::uninitialized(1, axes.rows());
  multiplyTransposed(asConstView(row), axes, along);
  scale(along[0], -1, along[0]);
  multiplyAdd(along, axes, asView(row));
}

/// Fills in what follows from the class's axes and its mean.
void finishFrame(WhitenedCharts::Class& own) {
  const Row last = own.frame[own.frame.rows() - 1];
  std::ranges::copy(own.mean, last.begin());
  discount(own.axes(), last);
  own.mm = dot(last, own.mean);
}

/// `axes`, with room for that many rows below.
Matrix withRoom(ConstView axes, size_t rows) {
  Matrix frame = Matrix::uninitialized(axes.rows() + rows, axes.cols());
  copy(axes, frame);
  return frame;
}

}  // namespace

WhitenedCharts::WhitenedCharts(std::span<PooledClass> classes)
    : centre_(classes.front().chart.mean().size()), classes_(classes.size()) {
  const auto count = static_cast<double>(classes.size());
  const auto width = static_cast<double>(centre_.size());
  depth_ = std::min(classes.front().chart.mostDirections(), depthAmong(classes.size()));
  Matrix means;
  std::vector<Matrix> axes;
  double scatter = 0;
  double onAxes = 0;
  double distinct = 0;
  for (PooledClass& each : classes) {
    means.append(asConstView(each.chart.mean()));
    addScaled(centre_, static_cast<float>(1 / count), each.chart.mean());
    axes.push_back(axesOf(each, depth_));
    onAxes += squaredNorm(each.chart.spreads().first(axes.back().rows())) * each.perWeight();
    scatter += each.chart.scatter() * each.perWeight();
    distinct += each.distinct;
    each.chart = each.chart.leading(0);
  }
  const double freedom = distinct - count;
  const double spread =
      freedom > 0 ? std::max<double>(scatter / freedom, Samples::kAlwaysDuplicate) : 1;
  ridge_ = static_cast<float>(spread * (kLeastRidgeShare + freedom / width) +
                              std::max(scatter - onAxes, 0.0) / width);
  whitening_ = std::make_shared<const Whitening>(axes, ridge_);
  means = whitened(means);
  parallelFor(axes.size(), [&](size_t label) { axes[label] = (*whitening_)(axes[label]); });
  double whitenedScatter = 0;
  for (const Matrix& own : axes) whitenedScatter += sumOfSquares(own);
  slack_ = static_cast<float>(
      kSlackShare * (whitenedScatter / distinct + sumOfSquares(means) / count) + 1e-6);

  parallelFor(classes.size(), [&](size_t label) {
    Matrix own = std::move(axes[label]);
    Matrix lower = Matrix::uninitialized(own.rows(), own.rows());
    gram(own, lower);
    factorCholesky(lower, slack_);
    solveLower(lower, own);
    const ConstRow plainMean = classes[label].chart.mean();
    Class made{.frame = withRoom(own, 1),
               .mean = {means[label].begin(), means[label].end()},
               .plainMean = {plainMean.begin(), plainMean.end()},
               .weight = classes[label].chart.weight(),
               .distinct = classes[label].distinct};
    finishFrame(made);
    classes_[label] = std::make_shared<const Class>(std::move(made));
  });
}

void WhitenedCharts::add(Label label, ConstRow row, float weight) {
  const Class& old = *classes_[label];
  // It is taken to repeat as often as the class's other examples do.
  const auto distinct = static_cast<float>(old.distinct * weight / old.weight);
  const auto share = static_cast<float>(weight / (old.weight + weight));
  Class own{.frame = withRoom(old.axes(), 2),
            .mean = old.mean,
            .plainMean = old.plainMean,
            .weight = old.weight + weight,
            .distinct = old.distinct + distinct,
            .added = old.added + 1};
  scale(own.plainMean, 1 - share, own.plainMean);
  addScaled(own.plainMean, share, row);
  Matrix whitenedRow = whitened(asConstView(row));
  const Row offset = whitenedRow[0];
  addScaled(offset, -1, old.mean);
  addScaled(own.mean, share, offset);

  // By Sherman and Morrison, one more axis a gives H the row (a − Hᵀ · H · a) / √(slack + ⟨a, a⟩).
  scale(offset, std::sqrt(distinct * (1 - share)), offset);
  const Row added = own.frame[old.axes().rows()];
  std::ranges::copy(offset, added.begin());
  discount(old.axes(), added);
  scale(added, 1 / std::sqrt(slack_ + std::max(dot(added, offset), 0.0F)), added);
  finishFrame(own);
  if (old.added == 0) grown_.push_back(label);
  classes_[label] = std::make_shared<const Class>(std::move(own));
}

Matrix WhitenedCharts::whitened(ConstView rows) const {
  Matrix centred = Matrix::uninitialized(rows.rows(), rows.cols());
  for (size_t i = 0; i < rows.rows(); ++i) subtract(centred[i], rows[i], centre_);
  return (*whitening_)(centred);
}

std::vector<WhitenedCharts::Products> WhitenedCharts::products(size_t label, ConstView rows,
                                                               ConstRow energies) const {
  const Class& own = *classes_[label];
  const size_t axes = own.axes().rows();
  Matrix along = Matrix::uninitialized(rows.rows(), axes + 1);
  multiplyTransposed(rows, own.frame, along);
  std::vector<Products> all(rows.rows());
  for (size_t row = 0; row < all.size(); ++row)
    all[row] = {energies[row] - squaredNorm(along[row].first(axes)), along[row][axes], own.mm};
  return all;
}

/// With P₁ = I − H₁ᵀ · H₁, the line between the means has the normal P₁ · (line − H₂ᵀ · y) under
/// both classes' axes, where (I − H₂ · H₂ᵀ + H₂ · P₁ · H₂ᵀ) · y = H₂ · P₁ · line. That matrix is
/// near the identity, so conjugate gradients need far less than it takes to write it down.
float WhitenedCharts::between(ConstRow whitenedRow, Label first, Label second) const {
  // Of the squared residual over the line's squared length. The place is then good to about 10⁻³.
  constexpr float kTolerance = 1e-5F;
  const ConstView one = classes_[first]->axes();
  const ConstView other = classes_[second]->axes();
  Matrix vectors = Matrix::uninitialized(4, whitenedRow.size());
  const Row line = vectors[0];
  const Row normal = vectors[1];
  const Row spread = vectors[2];
  const Row discounted = vectors[3];
  subtract(line, classes_[first]->mean, classes_[second]->mean);
  std::ranges::copy(line, normal.begin());
  discount(one, normal);

  std::vector<float> residual(other.rows());
  multiplyTransposed(asConstView(normal), other, asView(residual));
  std::vector<float> direction = residual;
  std::vector<float> image(other.rows());
  float left = squaredNorm(residual);
  for (size_t step = 0; step < 2 * other.rows() && left > kTolerance * dot(normal, line); ++step) {
    multiply(asConstView(direction), other, asView(spread));
    std::ranges::copy(spread, discounted.begin());
    discount(one, discounted);
    subtract(spread, discounted, spread);
    multiplyTransposed(asConstView(spread), other, asView(image));
    addScaled(image, 1, direction);
    const float curvature = dot(direction, image);
    if (!(curvature > 1e-6F * squaredNorm(direction))) break;  // Only rounding is left.
    addScaled(normal, -left / curvature, discounted);
    addScaled(residual, -left / curvature, image);
    const float before = std::exchange(left, squaredNorm(residual));
    scale(direction, left / before, direction);
    addScaled(direction, 1, residual);
  }
  const float length = dot(normal, line);
  subtract(spread, whitenedRow, classes_[second]->mean);
  return length > 1e-6F ? std::clamp(dot(normal, spread) / length - 0.5F, -1.0F, 1.0F) : 0;
}

/// Taking one example out of a scatter is a change of rank one, so by Sherman and Morrison each
/// product u · v gains boost · (u · r) · (v · r), where r is the example's offset from its mean.
WhitenedCharts::HeldOut WhitenedCharts::holdOut(std::span<const Probe> probes,
                                                std::span<const PooledClass> classes) const {
  Matrix offsets = Matrix::uninitialized(probes.size(), centre_.size());
  std::vector<float> weights;
  for (size_t i = 0; const auto [label, sample] : probes) {
    const PooledClass& own = classes[label];
    subtract(offsets[i++], own.samples.rows()[sample], own.chart.mean());
    weights.push_back(own.samples.weights()[sample] * own.perWeight());
  }
  offsets = (*whitening_)(offsets);

  // For the other classes, that is the same as asking about a row stretched along r.
  Matrix stretched = offsets;
  std::vector<float> energies(probes.size());
  for (size_t i = 0; i < probes.size(); ++i) {
    const float loss = lossWithout(classes[probes[i].label].distinct, weights[i]) / ridge_;
    const float boost = loss / std::max(1 - loss * squaredNorm(offsets[i]), kLeastDivisor);
    addScaled(stretched[i], 1, classes_[probes[i].label]->mean);
    const float along = dot(stretched[i], offsets[i]);
    energies[i] = squaredNorm(stretched[i]) + boost * along * along;
    addScaled(stretched[i], boost * along, offsets[i]);
  }
  std::vector<Products> own(probes.size());
  for (size_t i = 0; i < probes.size(); ++i)
    own[i] = ownProductsWithout(*classes_[probes[i].label], offsets[i], weights[i]);
  return {std::move(stretched), std::move(energies), std::move(own)};
}

/// Its own class also loses the example from its axes and its mean. The row is m + r, and the mean
/// of the others is m + away · r.
WhitenedCharts::Products WhitenedCharts::ownProductsWithout(const Class& own, ConstRow offset,
                                                            float weight) const {
  const float distinct = own.distinct;
  std::vector<float> along(own.frame.rows());
  multiplyTransposed(asConstView(offset), own.frame, asView(along));
  float mr = along.back();
  float rr = squaredNorm(offset) - squaredNorm(ConstRow(along).first(along.size() - 1));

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
