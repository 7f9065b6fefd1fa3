#include "atlas/models/table/ranked_rows.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/models/table/numbering.hpp"

namespace atlas {
namespace {

constexpr size_t kMostColumnsWithPartners = 64;
constexpr size_t kLeastRowsForPartners = 32;
constexpr size_t kRowsForPartners = 512;
constexpr double kLeastCorrelation = 0.8;
// Past this, two columns are one in different units, and their difference is rounding.
constexpr double kMostCorrelation = 0.999999;
constexpr double kShareOfOutliers = 0.02;

/// A radix sort.
void sortByUpperHalf(std::vector<uint64_t>& keys) {
  std::vector<uint64_t> other(keys.size());
  for (unsigned shift = 32; shift < 64; shift += 8) {
    std::array<uint32_t, 256> starts{};
    for (const uint64_t key : keys) ++starts[(key >> shift) & 255U];
    if (std::ranges::max(starts) == keys.size()) continue;
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const uint64_t key : keys) other[starts[(key >> shift) & 255U]++] = key;
    keys.swap(other);
  }
}

/// The numbers less their mean, with outliers drawn in, and 0 for any other cell.
void centre(std::vector<float> cells, Row centred) {
  std::vector<float> numbers = cells;
  std::erase_if(numbers, [](float cell) { return !isNumber(cell); });
  if (numbers.empty()) return;
  const float low = valueAtShare(numbers, kShareOfOutliers);
  const float high = valueAtShare(numbers, 1 - kShareOfOutliers);
  double sum = 0;
  for (const float number : numbers) sum += std::clamp(number, low, high);
  const auto mean = static_cast<float>(sum / static_cast<double>(numbers.size()));
  for (size_t row = 0; row < cells.size(); ++row) {
    centred[row] = isNumber(cells[row]) ? std::clamp(cells[row], low, high) - mean : 0;
  }
}

/// Each of these columns with the one that it correlates with most, if any does closely.
std::vector<SplitFeature> partnersAmong(const Rows& columns, const TrainingRows& rows) {
  const size_t count = columns.size();
  if (count < 2 || count > kMostColumnsWithPartners || rows.size() < kLeastRowsForPartners) {
    return {};
  }
  const Rows sample = rows.sample(kRowsForPartners);
  Matrix centred(count, sample.size());
  for (size_t i = 0; i < count; ++i) centre(pick(rows.columns[columns[i]], sample), centred[i]);
  Matrix products(count, count);
  gram(centred, products);
  std::vector<SplitFeature> found;
  Rows partners = rowsBetween(0, count);
  for (size_t i = 0; i < count; ++i) {
    size_t& best = partners[i];
    double closest = kLeastCorrelation;
    for (size_t j = 0; j < count; ++j) {
      const double correlation =
          std::abs(products[i][j]) / std::sqrt(double{products[i][i]} * products[j][j]);
      const bool closer = correlation > closest && correlation < kMostCorrelation;
      if (j == i || !closer) continue;
      closest = correlation;
      best = j;
    }
    if (partners[best] == i) continue;  // It has none, or the pair has been found.
    const float slope = std::sqrt(products[i][i] / products[best][best]);
    if (!isNumber(slope)) continue;
    found.push_back({static_cast<uint32_t>(columns[i]), static_cast<uint32_t>(columns[best]),
                     std::copysign(slope, products[i][best])});
  }
  return found;
}

}  // namespace

RankedRows::RankedRows(const TrainingRows& rows) {
  for (uint32_t col = 0; col < rows.columns.rows(); ++col) {
    features.push_back({.column = col, .categorical = isCategorical(rows.columns[col])});
  }
  const Rows numeric =
      rowsWhere(features.size(), [&](size_t col) { return !features[col].categorical; });
  std::ranges::copy(partnersAmong(numeric, rows), std::back_inserter(features));
  std::vector<float> cells(rows.size());
  for (const SplitFeature& feature : features) {
    checkCancellation();
    const ConstRow own = rows.columns[feature.column];
    const ConstRow partner = rows.columns[feature.partner];
    for (size_t row = 0; row < cells.size(); ++row) cells[row] = feature.of(own[row], partner[row]);
    ranks.emplace_back(rows.size(), kGapRank);
    values.emplace_back();
    feature.categorical ? rankCategories(cells) : rankNumbers(cells);
  }
}

void RankedRows::rankNumbers(ConstRow cells) {
  std::vector<uint64_t> keys;
  keys.reserve(cells.size());
  for (size_t row = 0; row < cells.size(); ++row) {
    if (std::isnan(cells[row])) continue;
    // These bits are in the order of the numbers.
    const auto bits = std::bit_cast<uint32_t>(cells[row]);
    keys.push_back(uint64_t{bits >> 31U != 0 ? ~bits : bits | 1U << 31U} << 32U | row);
  }
  sortByUpperHalf(keys);
  std::vector<float>& distinct = values.back();
  for (const uint64_t key : keys) {
    const size_t row = key & UINT32_MAX;
    if (distinct.empty() || distinct.back() != cells[row]) distinct.push_back(cells[row]);
    ranks.back()[row] = distinct.size() - 1;
  }
}

void RankedRows::rankCategories(ConstRow cells) {
  Numbering numbering;
  for (const auto& [code, count] : categoriesOf(cells)) {
    numbering.add(std::bit_cast<uint32_t>(code));
    values.back().push_back(code);
  }
  for (size_t row = 0; row < cells.size(); ++row) {
    ranks.back()[row] = numbering.find(std::bit_cast<uint32_t>(cells[row])).value_or(kGapRank);
  }
}

}  // namespace atlas
