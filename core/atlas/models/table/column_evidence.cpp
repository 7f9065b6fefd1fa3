#include "atlas/models/table/column_evidence.hpp"

#include <algorithm>
#include <set>

namespace atlas {
namespace {

constexpr size_t kMostQuantiles = 16;
// Rows' worth of everyone's histogram in each class's.
constexpr double kHistogramSmoothing = 8;
constexpr size_t kMostCategoryCoordinates = 32;
constexpr size_t kMostCategoryBins = 1024;
// From this many cells on, a category must repeat to count. Names and remarks do not.
constexpr size_t kLeastCellsForRepeats = 16;
constexpr size_t kMostWordsForGaps = 2;
constexpr size_t kMostNumbersAsCategories = 12;

bool isCategorical(ConstRow cells) {
  const auto texts = static_cast<size_t>(std::ranges::count_if(cells, isCategoryCode));
  const auto gaps =
      static_cast<size_t>(std::ranges::count_if(cells, [](float x) { return std::isnan(x); }));
  if (!holdsCategories(texts, cells.size() - texts - gaps)) return false;
  // Ages keep their order, however many of them read "unknown".
  std::set<float> words;
  std::set<float> numbers;
  for (const float cell : cells) {
    if (!std::isnan(cell)) (isCategoryCode(cell) ? words : numbers).insert(cell);
    if (words.size() > kMostWordsForGaps) return true;
  }
  return numbers.size() <= kMostNumbersAsCategories;
}

}  // namespace

ColumnEvidence::ColumnEvidence(ConstRow cells, const Batch& stored, size_t classes)
    : classes_(classes), categorical_(isCategorical(cells)) {
  std::vector<float> sorted;
  sorted.reserve(cells.size());
  std::ranges::copy_if(cells, std::back_inserter(sorted), [this](float x) { return knows(x); });
  if (sorted.empty()) sorted.push_back(0);
  std::sort(sorted.begin(), sorted.end());
  categorical_ ? fitCategories(sorted) : fitNumbers(sorted);
  fitHistogram(cells, stored);
}

void ColumnEvidence::fitNumbers(ConstRow sorted) {
  const size_t count = sorted.size();
  const size_t parts =
      std::clamp<size_t>(static_cast<size_t>(std::sqrt(count) / 2), 2, kMostQuantiles);
  for (size_t i = 1; i < parts; ++i) edges_.push_back(sorted[i * count / parts]);
  edges_.erase(std::ranges::unique(edges_).begin(), edges_.end());

  centre_ = sorted[(count - 1) / 2];
  // The distances from the centre, in rising order. Zeros are left out, or a column that is
  // mostly one value would have no unit.
  std::vector<double> offsets;
  offsets.reserve(count);
  for (const float x : sorted) {
    if (x != centre_) offsets.push_back(std::abs(x - centre_));
  }
  const auto above = offsets.begin() + (std::ranges::lower_bound(sorted, centre_) - sorted.begin());
  std::reverse(offsets.begin(), above);
  std::inplace_merge(offsets.begin(), above, offsets.end());
  if (!offsets.empty()) {
    unit_ = 1.5 * offsets[(offsets.size() - 1) / 2];
  } else if (centre_ != 0) {
    unit_ = 0.1 * std::abs(centre_);
  }
  // All but one row, which may be a slip.
  reach_ = std::max(4 * unit_, offsets.size() > 1 ? offsets[offsets.size() - 2] : 0);

  double sum = 0;
  double squares = 0;
  double z = 0;
  for (size_t i = 0; i < count; ++i) {
    if (i == 0 || sorted[i] != sorted[i - 1]) z = squashed(sorted[i]);
    sum += z;
    squares += z * z;
  }
  const double mean = sum / static_cast<double>(count);
  deviation_ = std::sqrt(std::max(squares / static_cast<double>(count) - mean * mean, 1.0 / 16));
}

void ColumnEvidence::fitCategories(ConstRow sorted) {
  const ptrdiff_t least = sorted.size() < kLeastCellsForRepeats ? 1 : 2;
  std::vector<std::pair<ptrdiff_t, float>> counted;
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto end = std::upper_bound(first, sorted.end(), *first);
    if (end - first >= least) counted.emplace_back(first - end, *first);
    first = end;
  }
  std::ranges::sort(counted);
  for (const auto& [negatedCount, code] : counted) {
    if (commonest_.size() < kMostCategoryCoordinates) commonest_.push_back(code);
    if (edges_.size() < kMostCategoryBins) edges_.push_back(code);
  }
  std::sort(edges_.begin(), edges_.end());
}

void ColumnEvidence::fitHistogram(ConstRow cells, const Batch& stored) {
  std::vector<double> counts(bins() * classes_);
  std::vector<double> inBin(bins());
  std::vector<double> inClass(classes_);
  double total = 0;
  for (size_t row = 0; row < cells.size(); ++row) {
    const size_t own = bin(cells[row]);
    if (own + 1 == bins()) continue;
    const double weight = stored.weights[row];
    counts[own * classes_ + stored.labels[row]] += weight;
    inBin[own] += weight;
    inClass[stored.labels[row]] += weight;
    total += weight;
  }
  logRatios_.resize(counts.size());
  double information = 0;
  for (size_t own = 0; own < bins(); ++own) {
    if (inBin[own] == 0) continue;
    const double overall = (inBin[own] + 0.5) / total;
    for (size_t label = 0; label < classes_; ++label) {
      const double count = counts[own * classes_ + label];
      logRatios_[own * classes_ + label] = static_cast<float>(std::log(
          (count / overall + kHistogramSmoothing) / (inClass[label] + kHistogramSmoothing)));
      if (count > 0) information += count * std::log(count * total / (inBin[own] * inClass[label]));
    }
  }
  const auto freedom = [](const std::vector<double>& sums) {
    return std::max(static_cast<double>(std::ssize(sums) - std::ranges::count(sums, 0.0) - 1), 0.0);
  };
  const double byChance = freedom(inBin) * freedom(inClass) / 2;
  relevance_ = (std::max(information - byChance, 0.0) + 0.5) / static_cast<double>(cells.size());
}

double ColumnEvidence::squashed(double number) const {
  return std::clamp(3 * std::asinh((number - centre_) / (3 * unit_)), -6.0, 6.0);
}

size_t ColumnEvidence::bin(float cell) const {
  if (!knows(cell)) return bins() - 1;
  const auto below = static_cast<size_t>(std::ranges::lower_bound(edges_, cell) - edges_.begin());
  if (below < edges_.size() && edges_[below] == cell) return 2 * below + 1;
  return categorical_ ? bins() - 1 : 2 * below;
}

float ColumnEvidence::coordinate(float cell, size_t index) const {
  if (categorical_) return cell == commonest_[index] ? 1 : 0;
  return knows(cell) ? static_cast<float>(squashed(cell) / deviation_) : 0;
}

double ColumnEvidence::beyond(float cell) const {
  if (categorical_ || !knows(cell)) return 0;
  const double past = std::max(std::abs(cell - centre_) / reach_ - 1, 0.0);
  return past * past;
}

}  // namespace atlas
