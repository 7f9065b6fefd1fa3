#include "atlas/input/row_survey.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/rows.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {
namespace {

/// A few stray lengths, far from the median, do not count.
bool aboutEqual(const std::vector<float>& lengths) {
  constexpr float kStrayRatio = 3;
  constexpr double kMostDeviation = 0.3;
  const float median = quantile(lengths, 0.5);
  ColumnSurvey usual;
  for (const float length : lengths) {
    if (length <= kStrayRatio * median && median <= kStrayRatio * length) usual.add({&length, 1});
  }
  return lengths.size() - usual.rows() <= std::max<size_t>(1, lengths.size() / 20) &&
         std::sqrt(usual.variance(0)) <= kMostDeviation * usual.mean(0);
}

}  // namespace

bool allWhole(ConstRow row) {
  return std::ranges::all_of(row, [](float value) { return value == std::floor(value); });
}

void RowSurvey::add(ConstRow row) {
  if (!allWithin(row, kLargestInput)) {
    ++irregular;
    return;
  }
  columns.add(row);
  whole = whole && allWhole(row);
  if (const float squared = squaredNorm(row); squared > 0) lengths.push_back(std::sqrt(squared));
}

bool RowSurvey::hasPixelRange() const {
  const float highest = columns.highest();
  if (oftenIrregular() || columns.lowest() < 0 || highest > 255) return false;
  // Resized pictures have fractions, but so do a network's activations, which are smaller.
  return highest <= kAboutOne || whole || highest > 128;
}

bool RowSurvey::looksLikePixels() const {
  return columns.cols() >= kLeastLongRow && Square::of(columns.cols()) && hasPixelRange();
}

bool RowSurvey::looksLikeEmbeddings() const {
  constexpr double kLeastSharingColumns = 16;
  constexpr double kRareUsage = 0.02;
  constexpr double kMostRareColumns = 0.1;
  if (whole || oftenIrregular() || columns.cols() < kLeastLongRow) return false;
  // A model uses nearly all of its outputs, where a picture leaves its border blank.
  const Rows rare = rowsWhere(columns.cols(), [this](size_t col) {
    return columns.usage(col) > 0 && columns.usage(col) < kRareUsage;
  });
  if (static_cast<double>(rare.size()) > kMostRareColumns * static_cast<double>(columns.cols()))
    return false;
  double sum = 0;
  double squares = 0;
  for (size_t col = 0; col < columns.cols(); ++col) {
    const double energy = columns.variance(col) + std::pow(columns.mean(col), 2);
    sum += energy;
    squares += energy * energy;
  }
  return sum * sum >= kLeastSharingColumns * squares && !lengths.empty() && aboutEqual(lengths);
}

}  // namespace atlas
