#include "atlas/forking/fit.hpp"

#include <algorithm>
#include <tuple>

namespace atlas {
namespace {

constexpr uint64_t kLeastJudged = 8;

/// True if most of the page's classes have enough examples. Until then a new label is no surprise.
bool settled(const ChartPage& page) {
  const auto grown = static_cast<size_t>(std::ranges::count_if(
      page.entries(), [](const ChartEntry& entry) { return entry.examples() > kLeastJudged; }));
  return 2 * grown > page.entries().size();
}

}  // namespace

Fit::Fit(const ChartPage& page, const Batch& batch)
    : standing_(batch.size(), Standing::absent),
      nearest_(nearestOwn(page, batch)),
      surprise_(batch.size(), settled(page) ? kMostSurprise : 0) {
  for (size_t row = 0; row < batch.size(); ++row) {
    const ChartEntry* entry = page.find(batch.labels[row]);
    if (entry == nullptr) continue;
    const bool grown = entry->usual().count() >= kLeastJudged;
    const float surprise = grown ? entry->usual().surprise(nearest_[row].distance) : 0;
    standing_[row] = grown ? Standing::judged : Standing::young;
    surprise_[row] = std::clamp(surprise, -kMostSurprise, kMostSurprise);
  }
}

float Fit::meanSurprise(const Rows& rows) const {
  float sum = 0;
  for (const size_t row : rows) sum += surprise_[row];
  return rows.empty() ? 0 : sum / static_cast<float>(rows.size());
}

std::optional<float> Fit::judgedSurprise(const Rows& rows, float share) const {
  Rows kept = rows;
  std::erase_if(kept, [this](size_t row) { return !judged(row); });
  if (kept.empty() || static_cast<float>(kept.size()) < share * static_cast<float>(rows.size())) {
    return std::nullopt;
  }
  return meanSurprise(kept);
}

size_t Fit::tailAbove(float level) const {
  size_t start = size();
  float sum = 0;
  float most = 0;
  for (size_t after = size(); after > 0; --after) {
    sum += surprise_[after - 1] - level;
    if (sum > most) std::tie(most, start) = std::pair(sum, after - 1);
  }
  return start;
}

}  // namespace atlas
