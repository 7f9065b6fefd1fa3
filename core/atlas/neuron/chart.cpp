#include "atlas/neuron/chart.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/decompositions.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Relative to the strongest direction's scatter: below the first a direction is rounding noise,
// and below the second it comes out of a float Gram matrix visibly less than orthogonal.
constexpr float kLeastScatter = 2e-6F;
constexpr float kWeakScatter = 2e-3F;

}  // namespace

Chart::Chart(size_t inputSize, size_t mostDirections)
    : mostDirections_(std::min(mostDirections, inputSize)),
      frame_(1, inputSize),
      meanProducts_(1) {}

void Chart::learn(ConstView images) {
  const size_t most = std::max(kMostRows, mostDirections_);
  size_t done = 0;
  for (size_t parts = (images.rows() + most - 1) / most; parts > 0; --parts) {
    const size_t count = (images.rows() - done) / parts;
    absorb(images.rowRange(done, count));
    done += count;
  }
  measureMean();
}

Chart::Turn Chart::learnAndTurn(ConstView images) {
  Matrix old = frame_;
  learn(images);
  addScaled(old[0], -1, mean());
  Matrix products = Matrix::uninitialized(rank(), old.rows());
  multiplyTransposed(directions(), old, products);
  Turn turn{Matrix(products.view().colRange(1, old.rows() - 1)), std::vector<float>(rank())};
  for (size_t i = 0; i < rank(); ++i) turn.shift[i] = products[i][0];
  return turn;
}

void Chart::absorb(ConstView images) {
  const size_t size = frame_.cols();
  const auto added = static_cast<double>(images.rows());
  const double newShare = added / (static_cast<double>(examples_) + added);

  std::vector<float> shift(size);
  for (size_t i = 0; i < images.rows(); ++i) addScaled(shift, 1, images[i]);
  scale(shift, static_cast<float>(1 / added), shift);
  addScaled(shift, -1, mean());

  // Centred on this point, the new rows also carry the scatter between the old mean and theirs.
  std::vector<float> centre(mean().begin(), mean().end());
  addScaled(centre, static_cast<float>(1 - std::sqrt(1 - newShare)), shift);

  Matrix stack = Matrix::uninitialized(rank() + images.rows(), size);
  for (size_t i = 0; i < rank(); ++i) scale(stack[i], spreads_[i], directions()[i]);
  for (size_t i = 0; i < images.rows(); ++i) {
    std::ranges::copy(images[i], stack[rank() + i].begin());
    addScaled(stack[rank() + i], -1, centre);
  }
  Matrix overlaps = Matrix::uninitialized(stack.rows(), stack.rows());
  gram(stack, overlaps);
  auto [scatter, mixtures] = leadingEigenpairs(overlaps, mostDirections_);

  // Equal rows differ from their own mean by rounding, which is no direction either.
  float noise = std::max(1e-11F * static_cast<float>(added) * squaredNorm(centre), 1e-30F);
  if (!scatter.empty()) noise = std::max(noise, kLeastScatter * scatter.front());
  std::erase_if(scatter, [noise](float value) { return !(value > noise); });
  spreads_.resize(scatter.size());
  for (size_t i = 0; i < rank(); ++i) {
    spreads_[i] = std::sqrt(scatter[i]);
    scale(mixtures[i], 1 / spreads_[i], mixtures[i]);
  }

  if (frame_.rows() != rank() + 1) {
    Matrix resized = Matrix::uninitialized(rank() + 1, size);
    std::ranges::copy(mean(), resized[0].begin());
    frame_ = std::move(resized);
  }
  const View turned = frame_.view().rowRange(1, rank());
  multiply(mixtures.view().rowRange(0, rank()), stack, turned);
  if (rank() > 0 && scatter.back() < kWeakScatter * scatter.front()) orthonormalize(turned);
  addScaled(frame_[0], static_cast<float>(newShare), shift);
  examples_ += images.rows();
}

std::vector<float> Chart::deviations() const {
  std::vector<float> each(rank());
  scale(each, 1 / std::sqrt(static_cast<float>(examples_)), spreads_);
  return each;
}

void Chart::measureMean() {
  meanProducts_.resize(frame_.rows());
  for (size_t i = 0; i < frame_.rows(); ++i) meanProducts_[i] = dot(frame_[i], mean());
}

float Chart::place(Row products, float energy) const {
  const float fromMean = energy - 2 * products[0] + meanProducts_[0];
  const Row coordinates = products.subspan(1, rank());
  const float along = subtractAndSquare(coordinates, ConstRow(meanProducts_).subspan(1));
  return std::max(fromMean - along, 0.0F);
}

Chart::Placed Chart::place(ConstView images) const {
  Placed placed{Matrix::uninitialized(images.rows(), frame_.rows()),
                std::vector<float>(images.rows())};
  multiplyTransposed(images, frame_, placed.products);
  for (size_t i = 0; i < images.rows(); ++i) {
    placed.unexplained[i] = place(placed.products[i], squaredNorm(images[i]));
  }
  return placed;
}

void Chart::write(Writer& out) const {
  out.u64(examples_);
  out.u32(rank());
  for (const float spread : spreads_) out.f32(spread);
  out.matrix(frame_);
}

void Chart::read(Reader& in) {
  examples_ = in.u64();
  spreads_.resize(in.count(mostDirections_));
  for (float& spread : spreads_) spread = in.f32();
  frame_ = in.matrix(rank() + 1, frame_.cols());
  if (in.encoding() != Encoding::exact) orthonormalize(frame_.view().rowRange(1, rank()));
  measureMean();
}

}  // namespace atlas
