#include "atlas/models/table/category_counts.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace atlas {
namespace {

// The first stands until another explains the rows better.
constexpr std::array kSmoothings{2.0, 0.5, 0.1, 0.01, 8.0, 32.0, 256.0};
constexpr size_t kCategoriesForSmoothing = 1024;

}  // namespace

CategoryCounts::CategoryCounts(ConstRow cells, const TrainingRows& rows,
                               std::span<const double> shares) {
  std::vector<double> totals;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (std::isnan(cells[row])) continue;
    const size_t category = categories_.add(std::bit_cast<uint32_t>(cells[row]));
    latest_.resize(categories_.size());
    totals.resize(categories_.size());
    uint32_t& last = latest_[category];
    if (last == 0 || counts_[last - 1].label != rows.labels[row]) {
      counts_.push_back({rows.labels[row], 0, 0, last});
      last = counts_.size();
    }
    ++counts_[last - 1].rows;
    counts_[last - 1].weight += rows.weights[row];
    totals[category] += rows.weights[row];
  }
  std::array<double, kSmoothings.size()> likelihoods{1};
  for (const size_t category : evenlySpread(totals.size(), kCategoriesForSmoothing)) {
    for (uint32_t at = latest_[category]; at != 0; at = counts_[at - 1].earlier) {
      const Count& count = counts_[at - 1];
      const double own = count.weight / count.rows;
      for (size_t i = 0; i < likelihoods.size(); ++i) {
        const double same = count.weight - own + kSmoothings[i] * shares[count.label];
        likelihoods[i] += count.rows * std::log(same / (totals[category] - own + kSmoothings[i]));
      }
    }
  }
  smoothing_ = kSmoothings[std::ranges::max_element(likelihoods) - likelihoods.begin()];
}

void CategoryCounts::addCounts(float cell, std::span<double> counts) const {
  const std::optional<size_t> category = categories_.find(std::bit_cast<uint32_t>(cell));
  for (uint32_t at = category ? latest_[*category] : 0; at != 0; at = counts_[at - 1].earlier) {
    counts[counts_[at - 1].label] += counts_[at - 1].weight;
  }
}

void CategoryCounts::addScores(std::span<const double> counts, std::span<const double> shares,
                               Row scores) const {
  const double total = std::accumulate(counts.begin(), counts.end(), smoothing_);
  const double absent = std::log(smoothing_ / total);
  for (size_t label = 0; label < counts.size(); ++label) {
    scores[label] += static_cast<float>(
        counts[label] > 0 ? std::log((counts[label] / shares[label] + smoothing_) / total)
                          : absent);
  }
}

}  // namespace atlas
