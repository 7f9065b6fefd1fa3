#include "atlas/models/table/cell_scale.hpp"

#include <bit>
#include <set>

#include "atlas/math/hash.hpp"
#include "atlas/models/table/numbering.hpp"

namespace atlas {
namespace {

constexpr size_t kOneHotCategories = 32;
constexpr size_t kHashedCoordinates = 16;
// From this many cells on, a category must repeat to count. Names and remarks do not.
constexpr size_t kLeastCellsForRepeats = 16;
constexpr size_t kMostWordsForGaps = 2;
constexpr size_t kMostNumbersAsCategories = 12;
constexpr size_t kLeastSampledNumbers = 64;
constexpr float kLargestSquashed = 6;
// Past this many units every number is clipped. Its square is still a float.
constexpr float kFarthestUnits = 1000;

}  // namespace

bool isCategorical(ConstRow cells) {
  const auto texts = static_cast<size_t>(std::ranges::count_if(cells, isCategoryCode));
  if (texts == 0) return false;
  const auto numbers = static_cast<size_t>(std::ranges::count_if(cells, isNumber));
  if (numbers == 0) return true;
  if (!holdsCategories(texts, numbers)) return false;
  // Ages keep their order, however many of them read "unknown".
  std::set<float> words;
  std::set<float> values;
  for (const float cell : cells) {
    if (isCategoryCode(cell)) words.insert(cell);
    if (isNumber(cell) && values.size() <= kMostNumbersAsCategories) values.insert(cell);
    if (words.size() > kMostWordsForGaps) return true;
  }
  return values.size() <= kMostNumbersAsCategories;
}

std::vector<std::pair<float, size_t>> categoriesOf(ConstRow cells) {
  Numbering numbering;
  std::vector<std::pair<float, size_t>> all;
  for (const float cell : cells) {
    if (std::isnan(cell)) continue;
    const size_t number = numbering.add(std::bit_cast<uint32_t>(cell));
    if (number == all.size()) all.emplace_back(cell, 0);
    ++all[number].second;
  }
  std::ranges::sort(all, [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  });
  return all;
}

CellScale::CellScale(ConstRow cells, const Rows& sample) : categorical_(isCategorical(cells)) {
  categorical_ ? fitCategories(cells) : fitNumbers(cells, sample);
}

void CellScale::fitNumbers(ConstRow cells, const Rows& sample) {
  std::vector<float> numbers = pick(cells, sample);
  std::erase_if(numbers, [](float cell) { return !isNumber(cell); });
  // The sample says too little about a column that is mostly empty, or mostly one value.
  const auto differs = [&](float cell) { return cell != numbers.front(); };
  if (static_cast<size_t>(std::ranges::count_if(numbers, differs)) < kLeastSampledNumbers) {
    numbers.clear();
    std::ranges::copy_if(cells, std::back_inserter(numbers), isNumber);
  }
  if (numbers.empty()) return;
  centre_ = valueAtShare(numbers, 0.5);
  // Zeros are left out, or a column that is mostly one value would have no unit.
  std::vector<float> offsets;
  offsets.reserve(numbers.size());
  for (const float x : numbers) {
    if (x != centre_) offsets.push_back(std::abs(x - centre_));
  }
  if (!offsets.empty()) {
    unit_ = 1.5F * valueAtShare(std::move(offsets), 0.5);
  } else if (centre_ != 0) {
    unit_ = 0.1F * std::abs(centre_);
  }
  unit_ = std::max(unit_, 1e-36F);

  // All but one row, which may be a slip.
  float farthest = 0;
  reach_ = 4 * unit_;
  for (const float cell : cells) {
    const float offset = std::abs(cell - centre_);
    if (!(offset > reach_) || !isNumber(cell)) continue;
    reach_ = std::max(reach_, std::min(offset, farthest));
    farthest = std::max(farthest, offset);
  }

  place(numbers, 0, numbers);
  double sum = 0;
  double squares = 0;
  for (const double z : numbers) {
    sum += z;
    squares += z * z;
  }
  const auto count = static_cast<double>(numbers.size());
  const double variance = (squares - sum * sum / count) / count;
  deviation_ = static_cast<float>(std::sqrt(std::max(variance, 1.0 / 16)));
}

void CellScale::fitCategories(ConstRow cells) {
  const size_t least = cells.size() < kLeastCellsForRepeats ? 1 : 2;
  for (const auto& [code, count] : categoriesOf(cells)) {
    if (count < least) break;
    manyCategories_ = commonest_.size() == kOneHotCategories;
    if (manyCategories_) break;
    commonest_.push_back(code);
  }
}

size_t CellScale::coordinates() const {
  if (!categorical_) return 1;
  return manyCategories_ ? kHashedCoordinates : commonest_.size();
}

void CellScale::place(ConstRow cells, size_t coordinate, Row out) const {
  if (!categorical_) {
    const float centre = centre_;
    const float perUnit = 1 / unit_;
    const float perDeviation = 1 / deviation_;
    for (size_t i = 0; i < cells.size(); ++i) {
      const float offset = isNumber(cells[i]) ? cells[i] - centre : 0;
      const float u = std::min(std::max(offset * perUnit, -kFarthestUnits), kFarthestUnits);
      const float z = u / std::sqrt(std::sqrt(1 + u * u * (1.0F / 9)));
      out[i] = std::min(std::max(z, -kLargestSquashed), kLargestSquashed) * perDeviation;
    }
  } else if (!manyCategories_) {
    const float code = commonest_[coordinate];
    for (size_t i = 0; i < cells.size(); ++i) out[i] = cells[i] == code ? 1 : 0;
  } else {
    // Even between ± this, so that the point is about as long as a one-hot one.
    const float most = std::sqrt(3.0F / kHashedCoordinates);
    for (size_t i = 0; i < cells.size(); ++i) {
      const uint64_t hash = mixHash(coordinate, std::bit_cast<uint32_t>(cells[i]));
      out[i] = knows(cells[i]) ? most * (static_cast<float>(hash >> 48U) / 0x1p15F - 1) : 0;
    }
  }
}

uint32_t CellScale::binOf(float cell) const {
  if (categorical_ || !isNumber(cell)) return std::bit_cast<uint32_t>(cell);
  const float units = std::clamp((cell - centre_) / unit_, -kFarthestUnits, kFarthestUnits);
  // Far out the stretches grow, or a long tail would have a bin for each row.
  const float squashed =
      std::abs(units) < 4 ? units : std::copysign(2 * std::sqrt(std::abs(units)), units);
  return static_cast<uint32_t>(squashed + kFarthestUnits);
}

double CellScale::beyond(float cell) const {
  if (categorical_ || !knows(cell)) return 0;
  const double past = std::max(std::abs(double{cell} - centre_) / reach_ - 1, 0.0);
  return past * past;
}

}  // namespace atlas
