#include "atlas/streams/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace atlas {

double mean(std::span<const double> values) {
  if (values.empty()) return 0;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standardDeviation(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double centre = mean(values);
  double sum = 0;
  for (const double value : values) sum += (value - centre) * (value - centre);
  return std::sqrt(sum / static_cast<double>(values.size() - 1));
}

double backwardTransfer(const AccuracyMatrix& matrix) {
  std::vector<double> changes;
  for (size_t i = 0; i + 1 < matrix.size(); ++i) changes.push_back(matrix.back()[i] - matrix[i][i]);
  return mean(changes);
}

double forgetting(const AccuracyMatrix& matrix) {
  std::vector<double> drops;
  for (size_t i = 0; i + 1 < matrix.size(); ++i) {
    double best = 0;
    for (size_t t = i; t < matrix.size(); ++t) best = std::max(best, matrix[t][i]);
    drops.push_back(best - matrix.back()[i]);
  }
  return mean(drops);
}

double calibrationError(std::span<const Guess> guesses, LabelSpan truth) {
  constexpr size_t kBins = 15;
  std::array<double, kBins> gaps{};
  for (size_t i = 0; i < guesses.size(); ++i) {
    const double probability = guesses[i].probability;
    const size_t bin = std::min(kBins - 1, static_cast<size_t>(probability * kBins));
    gaps[bin] += probability - (guesses[i].label == truth[i] ? 1 : 0);
  }
  double total = 0;
  for (const double gap : gaps) total += std::abs(gap);
  return total / static_cast<double>(guesses.size());
}

void ForkJudge::see(size_t world, bool startsTask) {
  const bool known = !seen_.insert(world).second;
  if (!known || (startsTask && world != world_)) {
    if (unanswered_) ++forks_.missed;
    if (examples_ > 0) unanswered_ = {examples_, known};
    world_ = world;
  }
  ++examples_;
}

void ForkJudge::observe(const Paging& paging) {
  if (paging.page != page_) {
    const bool forked = paging.pages > pages_;
    if (!unanswered_ || (forked && unanswered_->known)) {
      ++forks_.spurious;
    } else {
      forks_.delays.push_back(static_cast<double>(examples_ - unanswered_->at));
    }
    unanswered_.reset();
  }
  page_ = paging.page;
  pages_ = std::max(pages_, paging.pages);
}

Forks ForkJudge::verdict() const {
  Forks forks = forks_;
  if (unanswered_) ++forks.missed;
  return forks;
}

}  // namespace atlas
