#include "atlas/neuron/fit.hpp"

#include <algorithm>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr uint64_t kLeastJudged = 8;

/// A page on which most classes are still young is still meeting its labels.
bool settled(const Page& page) {
  const auto grown = static_cast<size_t>(std::ranges::count_if(
      page.entries(), [](const Entry& entry) { return entry.examples() > kLeastJudged; }));
  return 2 * grown > page.entries().size();
}

}  // namespace

Fit::Fit(const Page& page, const Batch& batch)
    : standing_(batch.size(), Standing::absent),
      nearest_(batch.size()),
      surprise_(batch.size(), settled(page) ? kMostSurprise : 0) {
  std::vector<std::pair<const Entry*, Rows>> classes;
  for (auto& [label, rows] : rowsByLabel(batch.labels)) {
    if (const Entry* entry = page.find(label)) classes.emplace_back(entry, std::move(rows));
  }
  parallelFor(classes.size(), [&](size_t group) {
    const auto& [entry, rows] = classes[group];
    const std::vector<Nearest> found = entry->nearest(batch.select(rows));
    const bool grown = entry->usual().count() >= kLeastJudged;
    for (size_t i = 0; i < rows.size(); ++i) {
      const float surprise = grown ? entry->usual().surprise(found[i].distance) : 0;
      standing_[rows[i]] = grown ? Standing::judged : Standing::young;
      nearest_[rows[i]] = found[i];
      surprise_[rows[i]] = std::clamp(surprise, -kMostSurprise, kMostSurprise);
    }
  });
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
