#include "atlas/drift/neighbours.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Keeps equal rows from being infinitely near, so that their ages still count.
constexpr float kLeastRecentDistance = 1e-4F;

/// For each horizon and age, minus the factor on a distance: the nearest is then the largest.
constexpr auto kAgeFactors = [] {
  constexpr std::array<float, Neighbours::kHorizons> kPerRow{1 / 5.0F, 1 / 22.0F, 1 / 100.0F,
                                                             1 / 450.0F, 0};
  std::array<std::array<float, RecentRows::kMostRows>, Neighbours::kHorizons> factors{};
  for (size_t horizon = 0; horizon < factors.size(); ++horizon) {
    for (size_t age = 0; age < RecentRows::kMostRows; ++age) {
      const float horizons = static_cast<float>(age + 1) * kPerRow[horizon];
      factors[horizon][age] = -1 - horizons * horizons;
    }
  }
  return factors;
}();

}  // namespace

Neighbours::Neighbours(const RecentRows& recent, const ColumnMetric& metric, ConstRow row)
    : scales_(metric.scales()),
      weights_(metric.weights()),
      distances_(recent.distances(row, scales_, weights_, ColumnMetric::kCap)),
      count_(std::min(recent.size(), kMostNeighbours)) {
  if (count_ == 0) return;
  for (float& distance : distances_) distance += kLeastRecentDistance;
  std::vector<float> nearness(distances_.size());
  std::array<size_t, kMostNeighbours> ages{};
  for (size_t horizon = 0; horizon < kHorizons; ++horizon) {
    scaleColumns(asView(nearness), ConstRow(kAgeFactors[horizon]).first(nearness.size()),
                 asConstView(distances_));
    findLargest(nearness, std::span(ages).first(count_));
    for (size_t i = 0; i < count_; ++i) nearest_[horizon][i] = {-nearness[ages[i]], ages[i]};
  }
}

void Neighbours::vote(const RecentRows& recent, size_t horizon, bool sharp, Row shares) const {
  if (count_ == 0) return fill(asView(shares), 1 / static_cast<float>(shares.size()));
  float sum = 0;
  for (const auto& [distance, age] : at(horizon)) {
    const float nearness = at(horizon).front().distance / distance;
    const float influence =
        recent.note(age).weight * nearness * (sharp ? nearness * nearness * nearness : 1);
    shares[recent.note(age).label] += influence;
    sum += influence;
  }
  for (float& share : shares) share /= sum;
}

std::vector<float> Neighbours::gradient(const RecentRows& recent, ConstRow row, Label truth) const {
  std::vector<float> gradient(row.size());
  if (count_ < kMostNeighbours) return gradient;
  std::vector<float> other(row.size());
  const auto agrees = [&](size_t age) { return recent.note(age).label == truth ? 1.0F : 0.0F; };
  for (size_t horizon = 0; horizon < kHorizons; ++horizon) {
    const auto influence = [&](const Neighbour& each) {
      const float nearness = at(horizon).front().distance / each.distance;
      return nearness * nearness;
    };
    float sum = 0;
    float right = 0;
    for (const Neighbour& each : at(horizon)) {
      sum += influence(each);
      right += influence(each) * agrees(each.age);
    }
    right /= sum;
    if (right == 0 || right == 1) continue;
    for (const Neighbour& each : at(horizon)) {
      // How much the vote would gain if this row were nearer.
      const float pull =
          influence(each) / sum * (agrees(each.age) - right) * (1 - right) / distances_[each.age];
      recent.copyRow(each.age, other);
      for (size_t col = 0; col < row.size(); ++col) {
        gradient[col] -=
            pull * cappedSquare((row[col] - other[col]) * scales_[col], ColumnMetric::kCap);
      }
    }
  }
  for (size_t col = 0; col < row.size(); ++col) {
    gradient[col] *= std::isnan(row[col]) ? 0 : weights_[col];
  }
  return gradient;
}

}  // namespace atlas
