#include "atlas/review/picking.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/review/copies.hpp"
#include "atlas/review/points.hpp"

namespace atlas {
namespace {

/// Many classes need many candidates, to show where each is. With few classes, the same clusters
/// would come up in every round, and in noisy data their hearts teach less than random rows do.
size_t candidatesFor(size_t count, size_t classes) {
  constexpr size_t kMostPerPick = 32;
  constexpr size_t kMostCandidates = 10'000;
  const size_t perPick =
      classes == 0 ? kMostPerPick : std::clamp<size_t>(2 * classes, 5, kMostPerPick);
  return std::min(perPick * count, std::max(kMostCandidates, 3 * count));
}

/// Candidates for `count` picks: a weighted sample without replacement (Efraimidis and Spirakis).
/// Each row's luck is its hash, so neither the order of the pile nor its copies matter.
Rows drawCandidates(const Pile& pile, size_t count, uint64_t seed) {
  std::vector<uint64_t> hashes(pile.inputs.rows());
  parallelRuns(hashes.size(), kRowsPerTask, [&](size_t first, size_t size) {
    for (size_t row = first; row < first + size; ++row) hashes[row] = rowHash(pile.inputs[row]);
  });
  std::unordered_set<uint64_t> seen;
  const Rows distinct = rowsWhere(hashes.size(), [&](size_t row) {
    return !pile.encoder.isEmpty(pile.inputs[row]) && seen.insert(hashes[row]).second;
  });
  std::vector<float> turns;
  for (const size_t row : distinct) {
    const double luck = static_cast<double>((mixHash(seed, hashes[row]) >> 11U) + 1) * 0x1p-53;
    const float worth = pile.worths.empty() ? 1 : pile.worths[row];
    turns.push_back(static_cast<float>(-std::log(luck)) / worth);
  }
  size_t wanted = candidatesFor(count, pile.classes);
  // If all of a small pile were drawn, worth would have no say.
  if (!pile.worths.empty()) wanted = std::min(wanted, std::max(2 * count, distinct.size() / 3));
  return pick(distinct, leastFirst(turns, std::min(wanted, turns.size())));
}

/// Lloyd's k-means, from a greedy k-means++ start. It needs at least as many points as clusters.
class PileClusters {
 public:
  PileClusters(Matrix points, size_t count, Random& random)
      : points_(std::move(points)), clusterOf_(points_.rows()) {
    constexpr int kRounds = 6;
    centres_ = Matrix::gather(points_, seeds(count, random));
    assign();
    for (int round = 0; round < kRounds; ++round) {
      moveCentres();
      assign();
    }
  }

  /// For each cluster, its size and the point nearest to its centre. No point comes twice.
  std::vector<std::pair<size_t, size_t>> hearts() const {
    std::vector<std::pair<size_t, size_t>> all;
    std::vector<bool> taken(points_.rows());
    for (const auto& [cluster, members] : rowsByLabel(clusterOf_)) {
      const ConstRow centre = centres_[cluster];
      const size_t heart = std::ranges::min(
          members, {}, [&](size_t row) { return squaredDistance(points_[row], centre); });
      all.emplace_back(members.size(), heart);
      taken[heart] = true;
    }
    // In place of clusters that have lost all their points.
    for (size_t row = 0; all.size() < centres_.rows(); ++row) {
      if (!taken[row]) all.emplace_back(0, row);
    }
    return all;
  }

 private:
  static size_t drawBy(ConstRow weights, Random& random) {
    double left = random.uniform() * sumOf(weights);
    size_t row = 0;
    while (row + 1 < weights.size() && (left -= weights[row]) >= 0) ++row;
    return row;
  }

  Rows seeds(size_t count, Random& random) const {
    constexpr size_t kTries = 4;
    const size_t size = points_.rows();
    const Matrix columns = transposed(points_);
    std::vector<float> lengths(size);
    sumSquaresDown(columns, lengths);
    // To the nearest seed. At first it is more than any two points are apart.
    std::vector<float> distances(size, 4 * largestOf(lengths));
    Rows chosen;
    while (chosen.size() < count) {
      checkCancellation();
      Rows tries(kTries);
      for (size_t& row : tries) row = drawBy(distances, random);
      Matrix after = product(Matrix::gather(points_, tries), columns);
      std::vector<float> sums;
      for (size_t i = 0; i < kTries; ++i) {
        const Row own = after[i];
        for (size_t row = 0; row < size; ++row)
          own[row] =
              std::clamp(lengths[row] + lengths[tries[i]] - 2 * own[row], 0.0F, distances[row]);
        sums.push_back(sumOf(own));
      }
      const size_t best = leastFirst(sums, 1).front();
      std::ranges::copy(after[best], distances.begin());
      chosen.push_back(tries[best]);
    }
    return chosen;
  }

  void assign() {
    const Matrix columns = transposed(centres_);
    const std::vector<float> twice(centres_.rows(), 2);
    std::vector<float> offsets(centres_.rows());
    sumSquaresDown(columns, offsets);
    scale(offsets, -1, offsets);
    parallelRuns(points_.rows(), kRowsPerTask, [&](size_t first, size_t count) {
      Matrix products = product(points_.view().rowRange(first, count), columns);
      for (size_t i = 0; i < count; ++i)
        clusterOf_[first + i] =
            static_cast<Label>(rescaleAndFindLargest(products[i], twice, offsets));
    });
  }

  void moveCentres() {
    const Matrix means = classMeans(points_, clusterOf_);
    for (const Label cluster : std::unordered_set(clusterOf_.begin(), clusterOf_.end()))
      std::ranges::copy(means[cluster], centres_[cluster].begin());
  }

  Matrix points_;
  Matrix centres_;
  std::vector<Label> clusterOf_;
};

/// k-means costs the points times the clusters, so many clusters are found in each half apart.
void addHearts(ConstView points, std::span<size_t> rows, size_t count, Random& random,
               std::vector<std::pair<size_t, size_t>>& hearts) {
  constexpr size_t kMostClustersAtOnce = 400;
  if (count <= kMostClustersAtOnce) {
    const PileClusters clusters(Matrix::gather(points, rows), count, random);
    for (const auto& [size, heart] : clusters.hearts()) hearts.emplace_back(size, rows[heart]);
    return;
  }
  sortAlongRandomLine(points, rows, random);
  addHearts(points, rows.first(rows.size() / 2), count / 2, random, hearts);
  addHearts(points, rows.subspan(rows.size() / 2), count - count / 2, random, hearts);
}

}  // namespace

float worthOf(const Answer& answer) {
  constexpr float kLeastWorth = 1e-4F;
  constexpr float kWorthOfUnfamiliar = 0.2F;
  const float lead = answer.ranking.size() < 2
                         ? answer.familiarity
                         : answer.ranking[0].probability - answer.ranking[1].probability;
  return std::max(1 - lead, kLeastWorth) + (answer.familiar ? 0 : kWorthOfUnfamiliar);
}

Rows pickFrom(const Pile& pile, size_t count, uint64_t seed) {
  count = std::min(count, pile.inputs.rows());
  Rows candidates = drawCandidates(pile, count, seed);
  if (candidates.size() <= count) return candidates;
  const Matrix points = pointsOf(pile.encoder, pile.cells, pile.inputs, candidates);
  Random random(seed);
  Rows rows = rowsBetween(0, candidates.size());
  std::vector<std::pair<size_t, size_t>> hearts;
  addHearts(points, rows, count, random, hearts);
  std::ranges::stable_sort(hearts, std::greater(), [](const auto& each) { return each.first; });
  Rows picked;
  for (const auto& [size, heart] : hearts) picked.push_back(candidates[heart]);
  return picked;
}

}  // namespace atlas
