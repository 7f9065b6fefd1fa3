#include "sheet.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"

namespace atlas::cli {
namespace {

constexpr size_t kMostDrawnDirections = 16;
constexpr size_t kLeastTile = 56;
constexpr size_t kTileGap = 4;
constexpr size_t kPageGap = 24;
constexpr uint8_t kGround = 225;

/// How one row of numbers is laid out as a square.
struct Tiling {
  Square square;
  bool pixels;

  static Tiling of(const Settings& settings) {
    const std::optional<Square> square = Square::of(settings.inputSize);
    if (square && settings.origin.kind != Origin::Kind::numbers) return {*square, true};
    return {{static_cast<size_t>(std::ceil(std::sqrt(settings.inputSize))), 1}, false};
  }

  size_t zoom() const { return (kLeastTile + square.side - 1) / square.side; }
  size_t extent() const { return zoom() * square.side; }
};

/// Of one pixel, in a row whose largest number is `peak`.
std::array<float, 3> shadeOf(std::span<const float> values, float peak, bool asPicture) {
  const float first = values[0] / peak;
  if (values.size() == 3) {
    const auto level = [&](float value) {
      return asPicture ? value / peak : (1 + value / peak) / 2;
    };
    return {level(values[0]), level(values[1]), level(values[2])};
  }
  if (asPicture) return {first, first, first};
  return {1 + std::min(first, 0.0F), 1 - 0.8F * std::abs(first), 1 - std::max(first, 0.0F)};
}

void drawTile(ConstRow row, const Tiling& tiling, bool mean, Picture& sheet, size_t left,
              size_t top) {
  float peak = 1e-30F;
  for (const float value : row) peak = std::max(peak, std::abs(value));
  const auto [side, channels] = tiling.square;
  const size_t zoom = tiling.zoom();
  for (size_t at = 0; at < row.size() / channels; ++at) {
    const auto shade = shadeOf(row.subspan(at * channels, channels), peak, mean && tiling.pixels);
    std::array<uint8_t, 3> colour{};
    for (size_t c = 0; c < 3; ++c) {
      colour[c] = static_cast<uint8_t>(255 * std::clamp(shade[c], 0.0F, 1.0F));
    }
    for (size_t i = 0; i < zoom * zoom; ++i) {
      const size_t x = left + at % side * zoom + i % zoom;
      const size_t y = top + at / side * zoom + i / zoom;
      std::ranges::copy(colour, &sheet.rgba[4 * (y * sheet.width + x)]);
    }
  }
}

Picture emptySheet(size_t width, size_t height) {
  Picture sheet{std::vector<uint8_t>(4 * width * height, kGround), width, height};
  for (size_t alpha = 3; alpha < sheet.rgba.size(); alpha += 4) sheet.rgba[alpha] = 255;
  return sheet;
}

}  // namespace

Picture sheetOf(const PrototypeMap& map) {
  const Tiling tiling{{kPatchSide, 3}, true};
  const size_t step = tiling.extent() + kTileGap;
  const size_t lines = (map.tiles.rows() + map.columns - 1) / map.columns;
  Picture sheet = emptySheet(kTileGap + map.columns * step, kTileGap + lines * step);
  for (size_t i = 0; i < map.tiles.rows(); ++i) {
    drawTile(map.tiles[i], tiling, true, sheet, kTileGap + i % map.columns * step,
             kTileGap + i / map.columns * step);
  }
  return sheet;
}

Picture sheetOf(const std::vector<std::vector<const Chart*>>& pages, const Neuron& neuron) {
  const Tiling tiling = Tiling::of(neuron.settings());
  const size_t step = tiling.extent() + kTileGap;
  size_t lines = 0;
  size_t tiles = 0;
  for (const auto& charts : pages) {
    lines += charts.size();
    for (const Chart* chart : charts) tiles = std::max(tiles, 1 + chart->rank());
  }
  if (lines == 0) fail("has no chart to draw");
  tiles = std::min(tiles, 1 + kMostDrawnDirections);
  const size_t width = kTileGap + tiles * step;
  const size_t height = kTileGap + lines * step + (pages.size() - 1) * kPageGap;
  if (width * height > kMostPixels) {
    fail("has too many charts for one picture: draw one page with --page");
  }
  Picture sheet = emptySheet(width, height);

  size_t top = kTileGap;
  for (const auto& charts : pages) {
    for (const Chart* chart : charts) {
      const Matrix frame = neuron.decode(chart->frame());
      for (size_t i = 0; i < std::min(tiles, 1 + chart->rank()); ++i) {
        drawTile(frame[i], tiling, i == 0, sheet, kTileGap + i * step, top);
      }
      top += step;
    }
    top += kPageGap;
  }
  return sheet;
}

}  // namespace atlas::cli
