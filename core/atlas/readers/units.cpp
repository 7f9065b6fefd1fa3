#include "atlas/readers/units.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {
namespace {

constexpr size_t kLeastPixels = 64;
constexpr float kAboutOne = 1.001F;
constexpr std::string_view kSayWhich = ": say what they are with --values 0-1, 0-255 or features";

bool allWhole(ConstRow row) {
  return std::ranges::all_of(row, [](float value) { return value == std::floor(value); });
}

std::optional<Units> pixelUnits(const Sample& sample) {
  const float highest = sample.columns.highest();
  if (sample.columns.lowest() < 0 || highest > 255) return std::nullopt;
  if (highest <= kAboutOne) return Units::toOne;
  // Resized pictures have fractions, but so do a network's activations, which are smaller.
  return sample.whole || highest > 128 ? std::optional(Units::to255) : std::nullopt;
}

/// Pictures that are no squares pass for features, and their two scales must not mix either.
void checkLikeOrigin(float largest, size_t cols, const Origin& origin) {
  const auto bytes = [](float size) { return size > 32 && size <= 255; };
  const auto shares = [](float size) { return size > 0 && size <= kAboutOne; };
  if ((shares(origin.largest) && bytes(largest)) ||
      (bytes(origin.largest) && shares(largest) && cols >= kLeastPixels)) {
    fail("its numbers reach ", largest, ", but the neuron learned numbers up to ", origin.largest,
         ": scale them alike, or take them as they are with --values features");
  }
}

}  // namespace

void Sample::add(const Datum& example) {
  columns.add(example.input);
  whole = whole && allWhole(example.input);
  const float length = std::sqrt(squaredNorm(example.input));
  lengths.add({&length, 1});
}

bool Sample::looksLikeEmbeddings() const {
  constexpr size_t kLeastColumns = 64;
  constexpr double kLeastSharingColumns = 16;
  constexpr double kMostLengthDeviation = 0.3;
  if (whole || columns.cols() < kLeastColumns) return false;
  double sum = 0;
  double squares = 0;
  for (size_t col = 0; col < columns.cols(); ++col) {
    const double energy = columns.variance(col) + std::pow(columns.mean(col), 2);
    sum += energy;
    squares += energy * energy;
  }
  return sum * sum >= kLeastSharingColumns * squares &&
         std::sqrt(lengths.variance(0)) <= kMostLengthDeviation * lengths.mean(0);
}

Units findUnits(DataSource::Kind kind, const Sample& sample, const Origin& origin) {
  if (kind == DataSource::Kind::bytePixels || kind == DataSource::Kind::pictures) {
    if (origin.largest > kAboutOne) {
      fail("holds pixels, but the neuron learned features up to ", origin.largest);
    }
    return kind == DataSource::Kind::pictures ? Units::toOne : Units::to255;
  }
  const ColumnSurvey& columns = sample.columns;
  if (origin.kind == Origin::Kind::features) {
    checkLikeOrigin(std::max(columns.highest(), -columns.lowest()), columns.cols(), origin);
    return Units::features;
  }
  const std::optional<Units> units = pixelUnits(sample);
  if (origin.kind == Origin::Kind::unknown) {
    const bool square = columns.cols() >= kLeastPixels && Square::of(columns.cols());
    return square || kind == DataSource::Kind::grids ? units.value_or(Units::features)
                                                     : Units::features;
  }
  if (!units) {
    fail("the neuron learned pixels, but these numbers run from ", columns.lowest(), " to ",
         columns.highest(), kSayWhich);
  }
  return *units;
}

void convert(Datum& example, Units units) {
  if (units == Units::features || !example.picture.empty()) return;
  const auto refuse = [&](const auto&... cause) {
    fail(example.line > 0 ? "line " : "row ", example.line > 0 ? example.line : example.row,
         cause..., kSayWhich);
  };
  const float most = units == Units::toOne ? kAboutOne : 255;
  int outside = 0;
  for (const float value : example.input) outside |= int{value < 0} | int{value > most};
  if (outside != 0) refuse(" has numbers that are no pixels from 0 to ", std::floor(most));
  if (units == Units::toOne) return;
  if (allWithin(example.input, kAboutOne) && !allWhole(example.input)) {
    refuse(" has pixels from 0 to 1, where 0 to 255 is expected");
  }
  for (float& value : example.input) value /= 255;
}

}  // namespace atlas
