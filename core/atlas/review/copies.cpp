#include "atlas/review/copies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/review/points.hpp"

namespace atlas {
namespace {

/// A row's n nearest neighbours are its near-copies if their squared distances are within `reach`,
/// and within `gap` times that of its 2n + 2nd neighbour.
struct Nearness {
  float reach;
  float gap;
};

/// The most near-copies that one row is found to have. Through them, its group may have more.
constexpr size_t kMostNearCopies = 48;
/// In dense data, chains of close pairs could otherwise join everything.
constexpr size_t kLargestNearGroup = 128;

using NearPairs = std::vector<std::pair<size_t, size_t>>;

NearPairs nearPairsAmong(ConstView points, std::span<const size_t> rows, Nearness near) {
  const auto [reach, gap] = near;
  const Matrix own = Matrix::gather(points, rows);
  Matrix products(rows.size(), rows.size());
  gram(own, products);
  NearPairs pairs;
  std::vector<float> distances(rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t j = 0; j < rows.size(); ++j)
      distances[j] = products[i][i] + products[j][j] - 2 * products[i][j];
    distances[i] = std::numeric_limits<float>::max();
    if (leastOf(distances) > reach) continue;
    const Rows nearest = leastFirst(distances, std::min(rows.size() - 1, 2 * kMostNearCopies + 2));
    size_t copies = 0;
    for (size_t n = 1; n <= std::min(nearest.size(), kMostNearCopies); ++n) {
      const float distance = distances[nearest[n - 1]];
      if (distance > reach) break;
      if (distance <= gap * distances[nearest[std::min(2 * n + 2, nearest.size()) - 1]]) copies = n;
    }
    for (size_t n = 0; n < copies; ++n) pairs.emplace_back(rows[i], rows[nearest[n]]);
  }
  return pairs;
}

/// The leaves of a random projection tree.
void addLeaves(ConstView points, std::span<size_t> rows, Random& random,
               std::vector<std::span<size_t>>& leaves) {
  constexpr size_t kLargestLeaf = 320;
  if (rows.size() <= kLargestLeaf) return leaves.push_back(rows);
  sortAlongRandomLine(points, rows, random);
  addLeaves(points, rows.first(rows.size() / 2), random, leaves);
  addLeaves(points, rows.subspan(rows.size() / 2), random, leaves);
}

}  // namespace

uint64_t rowHash(ConstRow row) {
  constexpr uint64_t kOddFactor = 0x9E3779B97F4A7C15U;
  uint64_t hash = 0;
  for (const float number : row) {
    // Adding 0 makes −0 into 0.
    const uint32_t bits = std::isnan(number) ? UINT32_MAX : std::bit_cast<uint32_t>(number + 0.0F);
    hash = (std::rotl(hash, 29) ^ bits) * kOddFactor;
  }
  return mixHash(hash, row.size());
}

size_t Groups::of(size_t row) const {
  while (parents_[row] != row) row = parents_[row];
  return row;
}

void Groups::join(size_t one, size_t other) {
  one = of(one);
  other = of(other);
  if (one == other) return;
  if (sizes_[one] < sizes_[other]) std::swap(one, other);
  parents_[other] = one;
  sizes_[one] += sizes_[other];
}

Matrix classMeans(ConstView points, std::span<const Label> labels) {
  Matrix means(std::ranges::max(labels) + 1, points.cols());
  for (const auto& [label, rows] : rowsByLabel(labels)) {
    for (const size_t row : rows)
      addScaled(means[label], 1 / static_cast<float>(rows.size()), points[row]);
  }
  return means;
}

void joinNearCopies(ConstView points, bool cells, std::span<const Label> labels, Groups& groups) {
  if (points.rows() < 2) return;
  const Matrix means = classMeans(points, labels);
  double scatter = 0;
  for (size_t row = 0; row < points.rows(); ++row)
    scatter += squaredDistance(points[row], means[labels[row]]);
  const auto withinClass = static_cast<float>(2 * scatter / static_cast<double>(points.rows()));
  // In few dimensions, rows come close by chance. In a table, all that share their categories do.
  const bool crowded = cells || points.cols() < 32;
  const Nearness near =
      crowded ? Nearness{0.01F * withinClass, 0.1F} : Nearness{0.1F * withinClass, 0.3F};

  Random random(0);
  Rows rows = rowsBetween(0, points.rows());
  const size_t trees = rows.size() > 20'000 ? 4 : 6;
  for (size_t tree = 0; tree < trees; ++tree) {
    std::vector<std::span<size_t>> leaves;
    addLeaves(points, rows, random, leaves);
    std::vector<NearPairs> found(leaves.size());
    parallelFor(leaves.size(),
                [&](size_t leaf) { found[leaf] = nearPairsAmong(points, leaves[leaf], near); });
    for (const NearPairs& pairs : found) {
      for (const auto& [one, other] : pairs) {
        if (groups.sizeOf(one) + groups.sizeOf(other) <= kLargestNearGroup) groups.join(one, other);
      }
    }
    if (leaves.size() == 1) return;
  }
}

}  // namespace atlas
