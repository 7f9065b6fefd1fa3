#include "atlas/memory/chart.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Relative to the strongest direction's scatter. A weaker one comes out of a float Gram matrix
// visibly less than orthogonal.
constexpr float kWeakScatter = 2e-3F;

/// Equal rows differ from their own mean by rounding, which is no direction.
float noiseAround(ConstRow centre, double weight) {
  return std::max(1e-11F * static_cast<float>(weight) * squaredNorm(centre), 1e-30F);
}

}  // namespace

Chart::Chart(size_t inputSize, size_t mostDirections)
    : mostDirections_(std::min(mostDirections, inputSize)),
      frame_(Matrix(1, inputSize)),
      meanProducts_(1) {}

size_t Chart::rowsInNextStep(size_t left) const {
  const size_t most = std::max(kMostRows, mostDirections_);
  return left / ((left + most - 1) / most);
}

void Chart::learn(ConstView images, ConstRow weights) {
  for (size_t done = 0, count = 0; done < images.rows(); done += count) {
    count = rowsInNextStep(images.rows() - done);
    absorb(stackWith(images.rowRange(done, count),
                     weights.empty() ? weights : weights.subspan(done, count)));
  }
}

Chart::Turn Chart::learnAndTurn(ConstView images, ConstRow weights) {
  const std::vector<float> old = spreads_;
  const Stack stack = stackWith(images, weights);
  const Matrix along = absorb(stack);
  // The stack's rows are the old directions and the images, so their products with the new
  // directions say where both have gone.
  Turn turn{Matrix(along.view().colRange(0, old.size())), std::vector<float>(rank()),
            transposed(along.view().colRange(old.size(), images.rows()))};
  for (size_t i = 0; i < rank(); ++i) {
    for (size_t j = 0; j < old.size(); ++j) turn.rotation[i][j] /= old[j];
    turn.shift[i] = dot(directions()[i], stack.shift);
  }
  for (size_t n = 0; n < images.rows(); ++n) {
    scale(turn.coordinates[n], 1 / std::sqrt(weights[n]), turn.coordinates[n]);
    addScaled(turn.coordinates[n], stack.centreShare - stack.meanShare, turn.shift);
  }
  scale(turn.shift, -stack.meanShare, turn.shift);
  return turn;
}

void Chart::merge(const Chart& other) {
  const double share = other.weight_ / (weight_ + other.weight_);
  Stack stack{Matrix::uninitialized(rank() + other.rank() + 1, frame().cols()),
              std::vector<float>(frame().cols()), static_cast<float>(share), 0, other.weight_};
  subtract(stack.shift, other.mean(), mean());
  size_t row = 0;
  for (const Chart* each : {static_cast<const Chart*>(this), &other}) {
    for (size_t i = 0; i < each->rank(); ++i)
      scale(stack.rows[row++], each->spreads_[i], each->directions()[i]);
  }
  scale(stack.rows[row], static_cast<float>(std::sqrt(weight_ * share)), stack.shift);
  stack.noise = noiseAround(mean(), other.weight_);
  scatter_ += std::max(other.scatter_ - squaredNorm(other.spreads_), 0.0);
  absorb(stack);
}

Chart::Turn Chart::turnFrom(const Chart& other) const {
  Turn turn{Matrix(rank(), other.rank()), std::vector<float>(rank()), {}};
  std::vector<float> offset(frame().cols());
  subtract(offset, other.mean(), mean());
  for (size_t i = 0; i < rank(); ++i) {
    turn.shift[i] = dot(directions()[i], offset);
    for (size_t j = 0; j < other.rank(); ++j)
      turn.rotation[i][j] = dot(directions()[i], other.directions()[j]);
  }
  return turn;
}

Chart::Stack Chart::stackWith(ConstView images, ConstRow weights) const {
  const size_t size = frame().cols();
  const auto weightOf = [&](size_t row) { return weights.empty() ? 1 : weights[row]; };
  double added = 0;
  for (size_t i = 0; i < images.rows(); ++i) added += weightOf(i);
  const double share = added / (weight_ + added);
  // Centred that far along, the new rows also carry the scatter between the old mean and theirs.
  Stack stack{Matrix::uninitialized(rank() + images.rows(), size), std::vector<float>(size),
              static_cast<float>(share), static_cast<float>(1 - std::sqrt(1 - share)), added};
  for (size_t i = 0; i < images.rows(); ++i) addScaled(stack.shift, weightOf(i), images[i]);
  scale(stack.shift, static_cast<float>(1 / added), stack.shift);
  addScaled(stack.shift, -1, mean());

  std::vector<float> centre(mean().begin(), mean().end());
  addScaled(centre, stack.centreShare, stack.shift);
  for (size_t i = 0; i < rank(); ++i) scale(stack.rows[i], spreads_[i], directions()[i]);
  for (size_t i = 0; i < images.rows(); ++i) {
    const Row row = stack.rows[rank() + i];
    subtract(row, images[i], centre);
    if (weightOf(i) != 1) scale(row, std::sqrt(weightOf(i)), row);
  }
  stack.noise = noiseAround(centre, added);
  return stack;
}

Matrix Chart::absorb(const Stack& stack) {
  weight_ += stack.weight;
  Matrix overlaps = Matrix::uninitialized(stack.rows.rows(), stack.rows.rows());
  gram(stack.rows, overlaps);
  for (size_t i = rank(); i < overlaps.rows(); ++i) scatter_ += overlaps[i][i];
  auto [scatter, mixtures] = leadingEigenpairs(overlaps, mostDirections_, stack.noise);
  spreads_.resize(scatter.size());
  for (size_t i = 0; i < rank(); ++i) {
    spreads_[i] = std::sqrt(scatter[i]);
    scale(mixtures[i], 1 / spreads_[i], mixtures[i]);
  }

  Matrix next = Matrix::uninitialized(rank() + 1, frame().cols());
  std::ranges::copy(mean(), next[0].begin());
  const View turned = next.view().rowRange(1, rank());
  multiply(mixtures, stack.rows, turned);
  Matrix along = product(mixtures, overlaps);
  if (rank() > 0 && scatter.back() < kWeakScatter * scatter.front()) {
    orthonormalize(turned);
    multiplyTransposed(turned, stack.rows, along);
  }
  addScaled(next[0], stack.meanShare, stack.shift);
  frame_ = CopyOnWrite<Matrix, Matrix>(std::move(next));
  measureMean();
  return along;
}

std::vector<float> Chart::deviations() const {
  std::vector<float> each(rank());
  scale(each, 1 / std::sqrt(static_cast<float>(weight_)), spreads_);
  return each;
}

ConstView Chart::transposedFrame() const {
  return frame_.cache([this] { return transposed(frame()); });
}

void Chart::measureMean() {
  meanProducts_.resize(frame().rows());
  for (size_t i = 0; i < frame().rows(); ++i) meanProducts_[i] = dot(frame()[i], mean());
}

float Chart::place(Row products, float energy) const {
  const float fromMean = energy - 2 * products[0] + meanProducts_[0];
  const Row coordinates = products.subspan(1, rank());
  const float along = subtractAndSquare(coordinates, ConstRow(meanProducts_).subspan(1));
  return std::max(fromMean - along, 0.0F);
}

Chart::Placed Chart::place(ConstView images) const {
  Placed placed{Matrix::uninitialized(images.rows(), frame().rows()),
                std::vector<float>(images.rows())};
  multiplyTransposed(images, frame(), placed.products);
  for (size_t i = 0; i < images.rows(); ++i) {
    placed.unexplained[i] = place(placed.products[i], squaredNorm(images[i]));
  }
  return placed;
}

void Chart::write(Writer& out) const {
  out.f64(weight_);
  out.f64(scatter_);
  out.u32(rank());
  for (const float spread : spreads_) out.f32(spread);
  out.matrix(frame());
}

void Chart::read(Reader& in) {
  weight_ = in.weightSum();
  if (in.version() > 1) scatter_ = in.f64();
  Reader::require(weight_ > 0 && scatter_ >= 0);
  spreads_.resize(in.count(mostDirections_));
  for (float& spread : spreads_) spread = in.f32();
  // Version 1 does not have the scatter off the chart.
  for (size_t i = 0; in.version() == 1 && i < rank(); ++i)
    scatter_ += std::pow(double{spreads_[i]}, 2);
  frame_.edit() = in.matrix(rank() + 1, frame().cols());
  if (in.encoding() != Encoding::exact) orthonormalize(frame_.edit().view().rowRange(1, rank()));
  measureMean();
}

}  // namespace atlas
