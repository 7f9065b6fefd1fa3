#include "atlas/readers/exif.hpp"

#include <algorithm>

namespace atlas {
namespace {

constexpr std::string_view kExifMark("Exif\0\0", 6);

}  // namespace

bool startsAsExif(std::span<const uint8_t> data) {
  return data.size() > kExifMark.size() &&
         std::ranges::equal(data.first(kExifMark.size()), kExifMark);
}

int exifOrientation(std::span<const uint8_t> tiff) {
  constexpr uint64_t kOrientationTag = 0x0112;
  constexpr uint64_t kEntrySize = 12;
  if (startsAsExif(tiff)) tiff = tiff.subspan(kExifMark.size());
  const auto number = [tiff](uint64_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size && at + size <= tiff.size(); ++i) {
      value = (value << 8U) | tiff[at + (tiff[0] == 'M' ? i : size - 1 - i)];
    }
    return value;
  };
  if (number(2, 2) != 42) return 1;
  const uint64_t directory = number(4, 4);
  for (uint64_t i = 0; i < number(directory, 2); ++i) {
    const uint64_t entry = directory + 2 + i * kEntrySize;
    if (number(entry, 2) != kOrientationTag) continue;
    // A short by the standard, and a long from some cameras.
    const uint64_t value = number(entry + 8, number(entry + 2, 2) == 4 ? 4 : 2);
    return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
  }
  return 1;
}

Picture upright(Picture stored, int orientation) {
  if (orientation == 1) return stored;
  const bool transposed = orientation >= 5;
  const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool fromBottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Picture turned{std::vector<uint8_t>(stored.rgba.size()), stored.width, stored.height};
  if (transposed) std::swap(turned.width, turned.height);
  for (size_t y = 0; y < turned.height; ++y) {
    for (size_t x = 0; x < turned.width; ++x) {
      const auto [along, down] = transposed ? std::pair(y, x) : std::pair(x, y);
      const size_t col = fromRight ? stored.width - 1 - along : along;
      const size_t row = fromBottom ? stored.height - 1 - down : down;
      std::copy_n(&stored.rgba[4 * (row * stored.width + col)], 4,
                  &turned.rgba[4 * (y * turned.width + x)]);
    }
  }
  return turned;
}

}  // namespace atlas
