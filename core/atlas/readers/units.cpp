#include "atlas/readers/units.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr std::string_view kSayWhich = ": say what they are with --values 0-1, 0-255 or as-is";

/// Pictures that are no squares pass for features, and their two scales must not mix either.
void checkLikeOrigin(float largest, size_t cols, const Origin& origin) {
  const auto bytes = [](float size) { return size > 32 && size <= 255; };
  const auto shares = [](float size) { return size > 0 && size <= kAboutOne; };
  if ((shares(origin.largest) && bytes(largest)) ||
      (bytes(origin.largest) && shares(largest) && cols >= kLeastLongRow)) {
    fail("its numbers reach ", largest, ", but the neuron learned numbers up to ", origin.largest,
         ": scale them alike, or take them as they are with --values as-is");
  }
}

}  // namespace

Units findUnits(DataSource::Kind kind, const RowSurvey& sample, const Origin& origin) {
  if (kind == DataSource::Kind::bytePixels || kind == DataSource::Kind::pictures) {
    if (origin.largest > kAboutOne) {
      fail("holds pixels, but the neuron learned features up to ", origin.largest);
    }
    return kind == DataSource::Kind::pictures ? Units::toOne : Units::to255;
  }
  const ColumnSurvey& columns = sample.columns;
  if (origin.kind == Origin::Kind::numbers) {
    checkLikeOrigin(std::max(columns.highest(), -columns.lowest()), columns.cols(), origin);
    return Units::asIs;
  }
  const Units pixels = columns.highest() <= kAboutOne ? Units::toOne : Units::to255;
  if (origin.kind == Origin::Kind::unknown) {
    const bool grid = kind == DataSource::Kind::grids && sample.hasPixelRange();
    return grid || sample.looksLikePixels() ? pixels : Units::asIs;
  }
  if (!sample.hasPixelRange()) {
    fail("the neuron takes pixels, but these numbers run from ", columns.lowest(), " to ",
         columns.highest(), kSayWhich);
  }
  return pixels;
}

void convert(Datum& example, Units units) {
  if (units == Units::asIs || !example.file.empty()) return;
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
