#include "atlas/models/table/neighbour_terms.hpp"

#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kHullCorners = 12;
constexpr size_t kBlurProbes = 32;
// Closer rows are copies of each other.
constexpr float kSameRow = 1e-5F;
constexpr float kWidestBlur = 1;

/// One class's nearest rows so far, the nearest first.
struct Corners {
  struct Corner {
    float distance;
    const Newcomers* among;  ///< Null for a stored row.
    size_t row;
  };

  void offer(const Corner& corner) {
    size_t at = count < kHullCorners ? count++ : count - 1;
    for (; at > 0 && all[at - 1].distance > corner.distance; --at) all[at] = all[at - 1];
    all[at] = corner;
    if (count == kHullCorners) farthest = all.back().distance;
  }

  std::array<Corner, kHullCorners> all;
  size_t count = 0;
  float farthest = kFar;  ///< Only a nearer row may be offered.
};

void offerNewcomers(const Newcomers& block, ConstRow point, const Rows& gaps,
                    std::vector<Corners>& corners) {
  std::array<float, Newcomers::kMost> sums{};
  for (size_t i = 0, gap = 0; i < point.size(); ++i) {
    if (gap < gaps.size() && gaps[gap] == i) {
      ++gap;
      continue;
    }
    const float* others = block.points[i].data();
    const float own = point[i];
    for (size_t row = 0; row < sums.size(); ++row) {
      sums[row] += (others[row] - own) * (others[row] - own);
    }
  }
  // A copy, so that the sums can stay in registers.
  const std::array distances = sums;
  for (size_t row = 0; row < block.notes.size(); ++row) {
    const RowNote& note = block.notes[row];
    if (distances[row] >= corners[note.label].farthest) continue;
    if (note.weight >= block.leastFullWeight)
      corners[note.label].offer({distances[row], &block, row});
  }
}

/// From the Gram matrix of the offsets. The ridge keeps the hull's nearest point among its corners,
/// and the system far from singular. With that as L D Lᵀ, the sum is over (L⁻¹ 1)² / D.
float hullTerm(ConstView products, float blur) {
  const size_t count = products.rows();
  float trace = 0;
  for (size_t i = 0; i < count; ++i) trace += products[i][i];
  std::array<std::array<float, kHullCorners>, kHullCorners> system{};
  std::array<float, kHullCorners> ones{};
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < count; ++j) system[i][j] = products[i][j];
    system[i][i] += trace / static_cast<float>(2 * count) + blur;
    ones[i] = 1;
  }
  float sum = 0;
  for (size_t pivot = 0; pivot < count; ++pivot) {
    const std::array own = system[pivot];
    const float inverse = 1 / own[pivot];
    sum += ones[pivot] * ones[pivot] * inverse;
    for (size_t row = pivot + 1; row < count; ++row) {
      const float factor = own[row] * inverse;
      for (size_t col = 0; col < kHullCorners; ++col) system[row][col] -= factor * own[col];
      ones[row] -= factor * ones[pivot];
    }
  }
  return std::log(sum);
}

}  // namespace

NeighbourTerms::NeighbourTerms(const TrainingRows& rows, Matrix points)
    : ranges_(rows.ranges()),
      times_(rows.times),
      byColumn_(std::move(points)),
      byRow_(transposed(byColumn_)),
      energies_(rows.size()) {
  sumSquaresDown(byColumn_, energies_);
  const Rows probes = evenlySpread(rows.size(), kBlurProbes);
  Matrix all = products(Matrix::gather(byRow_, probes));
  std::vector<float> nearest;
  for (size_t i = 0; i < probes.size(); ++i) {
    const Row distances = all[i];
    const float own = energies_[probes[i]];
    for (size_t row = 0; row < distances.size(); ++row) {
      const float distance = own + energies_[row] - distances[row];
      distances[row] = distance > kSameRow ? distance : kFar;
    }
    nearest.push_back(std::min(leastOf(distances) / 2, kWidestBlur));
  }
  blur_ = valueAtShare(nearest, 0.5);
}

Matrix NeighbourTerms::products(ConstView points) const {
  Matrix doubled(points);
  for (size_t row = 0; row < doubled.rows(); ++row) scale(doubled[row], 2, doubled[row]);
  Matrix all = Matrix::uninitialized(points.rows(), byColumn_.cols());
  multiplyDense(doubled, byColumn_, all);
  return all;
}

NeighbourTerms::Found NeighbourTerms::find(ConstRow point, const Rows& gaps, Row closeness,
                                           std::span<const Newcomers* const> newcomers,
                                           uint64_t oldUntil) const {
  addScaled(closeness, -1, energies_);
  for (const size_t gap : gaps) {
    addScaledColumns(asView(closeness), byColumn_[gap], asConstView(byColumn_[gap]));
  }
  const float energy = squaredNorm(point);
  std::vector<Corners> corners(ranges_.size());
  std::array<size_t, kHullCorners> places{};
  for (size_t label = 0; label < ranges_.size(); ++label) {
    const auto [first, end] = ranges_[label];
    const auto nearest = std::span(places).first(std::min(end - first, kHullCorners));
    if (!nearest.empty()) findLargest(closeness.subspan(first, end - first), nearest);
    for (const size_t place : nearest) {
      corners[label].offer({energy - closeness[first + place], nullptr, first + place});
    }
  }
  for (const Newcomers* block : newcomers) offerNewcomers(*block, point, gaps, corners);

  Found found{std::vector<ClassTerms>(ranges_.size())};
  Matrix offsets = Matrix::uninitialized(kHullCorners, point.size());
  Matrix squares = Matrix::uninitialized(kHullCorners, kHullCorners);
  float nearestOld = kFar;
  float nearestOfAll = kFar;
  for (size_t label = 0; label < ranges_.size(); ++label) {
    const auto& [all, count, farthest] = corners[label];
    if (count == 0) continue;
    for (size_t i = 0; i < count; ++i) {
      const auto [distance, among, row] = all[i];
      const Row offset = offsets[i];
      if (among == nullptr) subtract(offset, byRow_[row], point);
      for (size_t j = 0; among != nullptr && j < offset.size(); ++j) {
        offset[j] = among->points[j][row] - point[j];
      }
      for (const size_t gap : gaps) offset[gap] = 0;
    }
    const View gramMatrix = squares.view().rowRange(0, count).colRange(0, count);
    gram(offsets.view().rowRange(0, count), gramMatrix);
    ClassTerms& own = found.classes[label];
    for (size_t i = 0; i < count; ++i) {
      own.distance = std::min(own.distance, gramMatrix[i][i]);
      if (all[i].among == nullptr && times_[all[i].row] <= oldUntil) {
        nearestOld = std::min(nearestOld, gramMatrix[i][i]);
      }
    }
    nearestOfAll = std::min(nearestOfAll, own.distance);
    own.nearest = -std::log(own.distance + blur_);
    own.hull = hullTerm(gramMatrix, blur_);
  }
  found.lag = (nearestOld + blur_) / (nearestOfAll + blur_);
  return found;
}

}  // namespace atlas
