#include "atlas/models/table/tree_grower.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"

namespace atlas {
namespace {

// These were chosen on validation rows. Gains are in nats, and the ridge in rows' curvatures.
constexpr float kLearningRate = 0.3F;
constexpr float kLeafRidge = 0.5F;
constexpr float kLargestNewtonStep = 4;
constexpr float kLeastGain = 1;
constexpr float kGainByChance = 6;
// A node cuts its own range of ranks into these, so that deep nodes find exact thresholds.
constexpr unsigned kSplitBins = 64;
constexpr size_t kRowsForAllBins = 256;
constexpr uint16_t kGapRank = RankedRows::kGapRank;

/// The summed gradient of some rows, and in the last lane their curvature. If there are more
/// classes than lanes, the gradient is projected at random (Iosipoi and Vakhrushev, 2022).
template <size_t Lanes>
struct alignas(16) Gradient {
  std::array<float, Lanes> lanes{};

  float curvature() const { return lanes.back(); }
  void add(const Gradient& other, float factor = 1) {
    // The two might overlap, for all the compiler knows. Without a copy it adds lane by lane.
    std::array<float, Lanes> sums{};
    for (size_t i = 0; i < Lanes; ++i) sums[i] = lanes[i] + factor * other.lanes[i];
    lanes = sums;
  }
  /// What Newton steps on these rows and on the rest of `total` would gain.
  float gainWithin(const Gradient& total) const {
    const float own = 0.5F / (curvature() + kLeafRidge);
    const float rest = 0.5F / (std::max(total.curvature() - curvature(), 0.0F) + kLeafRidge);
    std::array<float, Lanes> gains{};
    for (size_t i = 0; i < Lanes; ++i) {
      const float other = total.lanes[i] - lanes[i];
      gains[i] = own * lanes[i] * lanes[i] + rest * other * other;
    }
    gains.back() = 0;
    for (size_t half = Lanes / 2; half > 0; half /= 2) {
      for (size_t i = 0; i < half; ++i) gains[i] += gains[i + half];
    }
    return gains[0];
  }
};

template <size_t Lanes>
class TreeGrower {
 public:
  TreeGrower(const RankedRows& ranked, Rows features, const Bag& bag, uint64_t seed)
      : ranked_(ranked),
        bag_(bag),
        random_(seed),
        rows_(bag.rows),
        spare_(rows_.size()),
        ranks_(rows_.size()),
        bestRanks_(rows_.size()),
        errors_(bag.truths.size()),
        gradients_(bag.truths.size()),
        own_(rows_.size()),
        features_(std::move(features)) {
    const double root = std::sqrt(features_.size());
    tries_ = static_cast<size_t>(std::ceil(std::max(root, std::min(root * root / 2, 3 * root))));
    grown_.leaves.resize(bag.truths.size());
    findGradients();
  }

  GrownTree grow() && {
    growNode(rows_, 0);
    return std::move(grown_);
  }

 private:
  using Sum = Gradient<Lanes>;
  using Part = std::span<uint16_t>;

  struct Split {
    float gain = 0;  ///< Of both sides.
    std::optional<uint32_t> feature{};
    unsigned last = 0;  ///< The highest rank that goes left, or the one category's.
    bool gapsLeft = false;
  };

  void findGradients() {
    const size_t classes = bag_.classes;
    std::vector<Sum> directions(classes);
    for (size_t i = 0; i < classes; ++i) {
      for (size_t lane = 0; lane + 1 < Lanes; ++lane) {
        const float sign = random_.below(2) == 0 ? 1 : -1;
        const float plain = lane == i ? 1 : 0;
        directions[i].lanes[lane] = classes < Lanes ? plain : sign / std::sqrt(Lanes - 1.0F);
      }
    }
    shares_.resize(bag_.scores.size());
    exponentials(shares_, 1, bag_.scores, 0);
    for (const uint16_t row : rows_) {
      const Row shares = Row(shares_).subspan(row * classes, classes);
      const float perSum = 1 / std::accumulate(shares.begin(), shares.end(), 0.0F);
      Sum sum = directions[bag_.truths[row]];
      float curvature = 0;
      for (size_t i = 0; i < classes; ++i) {
        shares[i] *= perSum;
        sum.add(directions[i], -shares[i]);
        curvature += shares[i] * (1 - shares[i]);
      }
      sum.lanes.back() = curvature / 2;
      gradients_[row].add(sum, bag_.weights[row]);
      errors_[row] = bag_.weights[row] * (1 - shares[bag_.truths[row]]);
    }
  }

  void growNode(Part rows, size_t depth) {
    if (depth == Tree::kMostDepth) return addLeaf(rows);
    Sum total;
    float errors = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
      total.add(own_[i] = gradients_[rows[i]]);
      errors += errors_[rows[i]];
    }
    const float unsplit = total.gainWithin(total);
    Split best{.gain = 1.0001F * unsplit + kLeastGain};
    // Rows that are nearly right already have too little to gain.
    for (size_t i = 0, tried = 0; i < features_.size() && tried < tries_ && errors > kLeastGain;
         ++i) {
      std::swap(features_[i], features_[i + random_.below(features_.size() - i)]);
      if (trySplits(features_[i], rows, total, best)) ++tried;
    }
    if (!best.feature) return addLeaf(rows);
    grown_.gains.emplace_back(*best.feature, std::max(best.gain - unsplit - kGainByChance, 0.0F));
    const auto [node, left] = addSplit(rows, *best.feature, best);
    growNode(rows.first(left), depth + 1);
    grown_.tree.beginRight(node);
    growNode(rows.subspan(left), depth + 1);
  }

  /// False if the rows do not differ in the feature.
  bool trySplits(uint32_t feature, Part rows, const Sum& total, Split& best) {
    const std::vector<uint16_t>& all = ranked_.ranks[feature];
    const Part ranks = Part(ranks_).first(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) ranks[i] = all[rows[i]];
    uint16_t low = kGapRank;
    uint16_t top = 0;
    uint16_t end = 0;  // Past the highest rank that is no gap's, which wraps to 0.
    for (const uint16_t rank : ranks) {
      low = std::min(low, rank);
      top = std::max(top, rank);
      end = std::max(end, static_cast<uint16_t>(rank + 1));
    }
    if (low >= top) return false;
    const bool gaps = top == kGapRank;
    const bool categorical = ranked_.features[feature].categorical;
    const unsigned bins = rows.size() < kRowsForAllBins ? kSplitBins / 4 : kSplitBins;
    const unsigned shift = categorical ? 0 : std::bit_width((end - 1U - low) / bins);
    uint64_t used = 0;
    for (size_t i = 0; i < ranks.size(); ++i) {
      const unsigned bin = std::min((unsigned{ranks[i]} - low) >> shift, kSplitBins - 1);
      const bool gap = ranks[i] == kGapRank;
      used |= uint64_t{gap ? 0U : 1U} << bin;
      bins_[gap ? kSplitBins : bin].add(own_[i]);
    }
    const Sum inGaps = std::exchange(bins_[kSplitBins], {});
    bool better = false;
    const auto offer = [&](const Sum& left, unsigned bin, bool gapsLeft) {
      const float gain = left.gainWithin(total);
      if (gain <= best.gain) return;
      best = {gain, feature, low + ((bin + 1) << shift) - 1, gapsLeft};
      better = true;
    };
    for (Sum left; used != 0;) {
      const unsigned bin = std::countr_zero(used);
      used &= used - 1;
      if (categorical) left = {};
      left.add(std::exchange(bins_[bin], {}));
      // The last bin holds all rarer categories, or leaves no number on the right.
      if (categorical ? bin == kSplitBins - 1 : used == 0 && !gaps) continue;
      offer(left, bin, false);
      if (!gaps || (categorical ? end == low + 1 : used == 0)) continue;
      Sum withGaps = left;
      withGaps.add(inGaps);
      offer(withGaps, bin, true);
    }
    if (better) ranks_.swap(bestRanks_);
    return true;
  }

  /// Moves the rows that go left to the front, and returns the node and how many they are.
  std::pair<size_t, size_t> addSplit(Part rows, uint32_t feature, const Split& split) {
    const bool categorical = ranked_.features[feature].categorical;
    size_t left = 0;
    size_t right = 0;
    bool gaps = false;
    uint16_t below = 0;
    uint16_t above = kGapRank;
    for (size_t i = 0; i < rows.size(); ++i) {
      const uint16_t rank = bestRanks_[i];
      const bool gap = rank == kGapRank;
      const bool passes = categorical ? rank == split.last : rank <= split.last;
      const bool goesLeft = gap ? split.gapsLeft : passes;
      rows[left] = spare_[right] = rows[i];
      left += goesLeft ? 1 : 0;
      right += goesLeft ? 0 : 1;
      gaps = gaps || gap;
      below = std::max<uint16_t>(below, goesLeft && !gap ? rank : 0);
      above = std::min(above, goesLeft ? kGapRank : rank);
    }
    std::copy_n(spare_.begin(), right, rows.subspan(left).begin());

    const std::vector<float>& values = ranked_.values[feature];
    float threshold = values[below];
    if (!categorical && above == kGapRank) {
      threshold = std::numeric_limits<float>::max();
    } else if (!categorical && std::midpoint(threshold, values[above]) < values[above]) {
      threshold = std::midpoint(threshold, values[above]);
    }
    const float share = static_cast<float>(left) / static_cast<float>(rows.size());
    const float learned = split.gapsLeft ? 1 : 0;
    return {grown_.tree.addSplit({feature, threshold, gaps ? learned : share}, categorical), left};
  }

  void addLeaf(Part rows) {
    const size_t classes = bag_.classes;
    slopes_.assign(classes, 0);
    const Row slopes = slopes_;
    curvatures_.assign(classes, kLeafRidge);
    for (const uint16_t row : rows) {
      const float weight = bag_.weights[row];
      const float* shares = &shares_[row * classes];
      slopes[bag_.truths[row]] += weight;
      for (size_t i = 0; i < classes; ++i) {
        slopes[i] -= weight * shares[i];
        curvatures_[i] += weight * shares[i] * (1 - shares[i]);
      }
    }
    // All classes step at once, which would overshoot without this factor (Friedman, 2001).
    const float rate = kLearningRate * (1 - 1 / static_cast<float>(classes));
    for (size_t i = 0; i < classes; ++i) {
      slopes[i] =
          rate * std::clamp(slopes[i] / curvatures_[i], -kLargestNewtonStep, kLargestNewtonStep);
    }
    const size_t leaf = grown_.tree.addLeaf(slopes);
    for (const uint16_t row : rows) grown_.leaves[row] = leaf;
  }

  const RankedRows& ranked_;
  const Bag& bag_;
  Random random_;
  std::vector<uint16_t> rows_;  ///< Each node's are together.
  std::vector<uint16_t> spare_;
  std::vector<uint16_t> ranks_;      ///< Of the node's rows, in the feature that is being tried.
  std::vector<uint16_t> bestRanks_;  ///< The same in the best so far.
  std::vector<float> shares_;        ///< The softmax of the bag's scores.
  std::vector<float> slopes_;
  std::vector<float> curvatures_;
  std::vector<float> errors_;   ///< By a row's place, its weight times the share of other classes.
  std::vector<Sum> gradients_;  ///< By a row's place.
  std::vector<Sum> own_;        ///< Those of the node's rows.
  std::array<Sum, kSplitBins + 1> bins_{};  ///< The last is for gaps. All are 0 between features.
  Rows features_;
  size_t tries_ = 0;
  GrownTree grown_;
};

}  // namespace

GrownTree growTree(const RankedRows& ranked, const Rows& features, const Bag& bag, uint64_t seed) {
  return bag.classes < 4 ? TreeGrower<4>(ranked, features, bag, seed).grow()
                         : TreeGrower<8>(ranked, features, bag, seed).grow();
}

}  // namespace atlas
