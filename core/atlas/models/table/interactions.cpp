#include "atlas/models/table/interactions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"

namespace atlas {
namespace {

// With more rows the trees find the rule, and the search grows with the square of both.
constexpr size_t kMostRowsToSearch = 160;
constexpr size_t kMostFeaturesToSearch = 16;
constexpr size_t kLeastRowsToSearch = 16;
// The votes of the nearest rows, and of the class's share of all.
constexpr std::array kVotesOfNearest{1.0F, 0.67F, 0.5F, 0.4F, 0.33F, 0.29F};
constexpr float kVoteOfShare = 0.6F;
// In nats. The best of many sets is ahead by some through luck.
constexpr float kLeastLeadOfSet = 6;
// Where one feature has more than this share of the evidence, the trees do better than a choice.
constexpr float kMostShareOfOneFeature = 0.25F;

/// The squared distances between all rows in one feature, with numbers from 0 to 1 by their rank.
std::vector<float> distancesIn(const RankedRows& rows, size_t feature) {
  constexpr float kUnlike = 0.25F;
  const std::vector<uint16_t>& ranks = rows.ranks[feature];
  const auto count = static_cast<float>(rows.values[feature].size());
  std::vector<float> distances;
  for (const uint16_t one : ranks) {
    for (const uint16_t other : ranks) {
      const bool ordered =
          !rows.features[feature].categorical && std::max(one, other) != RankedRows::kGapRank;
      const float step = ordered ? static_cast<float>(one - other) / count : 0;
      distances.push_back(ordered || one == other ? step * step : kUnlike);
    }
  }
  return distances;
}

class NeighbourTest {
 public:
  NeighbourTest(const RankedRows& rows, std::span<const uint32_t> truths) : truths_(truths) {
    for (size_t i = 0; i < rows.features.size(); ++i) distances_.push_back(distancesIn(rows, i));
  }

  /// How much better than by the classes' shares each row's neighbours in these features tell its
  /// class, in nats.
  float evidenceOf(const Rows& features) const {
    const size_t count = truths_.size();
    std::vector<float> sums(count * count);
    for (const size_t feature : features) addScaled(sums, 1, distances_[feature]);
    float evidence = 0;
    for (size_t row = 0; row < count; ++row) {
      const Row own = Row(sums).subspan(row * count, count);
      own[row] = HUGE_VALF;
      // Rows are sorted by class, so equally near ones must share a vote.
      const float share =
          static_cast<float>(std::ranges::count(truths_, truths_[row])) / static_cast<float>(count);
      float right = kVoteOfShare * share;
      float all = kVoteOfShare;
      for (size_t i = 0; const size_t near : leastFirst(own, kVotesOfNearest.size())) {
        right += kVotesOfNearest[i] * shareOfClass(own, own[near], truths_[row]);
        all += kVotesOfNearest[i++];
      }
      evidence += std::log(right / all / share);
    }
    return evidence;
  }

 private:
  /// Among the rows at that very distance.
  float shareOfClass(ConstRow distances, float distance, uint32_t truth) const {
    int rows = 0;
    int own = 0;
    for (size_t row = 0; row < distances.size(); ++row) {
      rows += distances[row] == distance ? 1 : 0;
      own += distances[row] == distance && truths_[row] == truth ? 1 : 0;
    }
    return static_cast<float>(own) / static_cast<float>(rows);
  }

  std::span<const uint32_t> truths_;
  std::vector<std::vector<float>> distances_;
};

}  // namespace

Rows featuresThatDecideTogether(const RankedRows& rows, std::span<const uint32_t> truths) {
  const size_t count = rows.features.size();
  if (count < 3 || count > kMostFeaturesToSearch || truths.size() < kLeastRowsToSearch ||
      truths.size() > kMostRowsToSearch) {
    return {};
  }
  const NeighbourTest test(rows, truths);
  float alone = 0;
  for (size_t i = 0; i < count; ++i) {
    alone = std::max(alone, test.evidenceOf({i}));
    // Most tables end here: no set tells much more than half a nat a row.
    if (2 * alone > kMostShareOfOneFeature * static_cast<float>(truths.size())) return {};
  }

  Rows best;
  float most = 0;
  const auto tryWithOneMore = [&](Rows features, size_t from) {
    features.emplace_back();
    for (size_t i = from; i < count; ++i) {
      if (std::ranges::count(features.begin(), features.end() - 1, i) > 0) continue;
      features.back() = i;
      const float evidence = test.evidenceOf(features);
      if (evidence > most) std::tie(best, most) = std::pair(features, evidence);
    }
  };
  for (size_t i = 0; i < count; ++i) tryWithOneMore({i}, i + 1);
  for (size_t size = 2; best.size() == size; ++size) tryWithOneMore(best, 0);
  const bool leads =
      most > kLeastLeadOfSet + std::max(alone, test.evidenceOf(rowsBetween(0, count)));
  if (!leads || alone > kMostShareOfOneFeature * most) return {};
  std::ranges::sort(best);
  return best;
}

}  // namespace atlas
