#include "canvas.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace atlas::cli {
namespace {

constexpr std::string_view kGlyphNames = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ%.,-_?";
/// Three dots wide and five high: an octal digit for each line, from the top.
constexpr auto kGlyphs = std::to_array<unsigned>(
    {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, 025755,
     065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447,
     057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775,
     055255, 055222, 071247, 051245, 000002, 000024, 000700, 000007, 061202});
static_assert(kGlyphs.size() == kGlyphNames.size());

}  // namespace

Canvas::Canvas(int width, int height)
    : picture_{std::vector<uint8_t>(4 * static_cast<size_t>(width) * height, 255),
               static_cast<size_t>(width), static_cast<size_t>(height)} {}

void Canvas::box(int left, int top, int width, int height, Colour colour) {
  const int right = std::min(left + width, static_cast<int>(picture_.width));
  const int bottom = std::min(top + height, static_cast<int>(picture_.height));
  for (int y = std::max(top, 0); y < bottom; ++y) {
    for (int x = std::max(left, 0); x < right; ++x)
      std::ranges::copy(colour, &picture_.rgba[4 * (y * picture_.width + x)]);
  }
}

void Canvas::line(int fromX, int fromY, int toX, int toY, Colour colour) {
  const int steps = std::max({std::abs(toX - fromX), std::abs(toY - fromY), 1});
  for (int step = 0; step <= steps; ++step) {
    box(fromX + (toX - fromX) * step / steps - 1, fromY + (toY - fromY) * step / steps - 1, 3, 3,
        colour);
  }
}

void Canvas::text(int left, int top, std::string_view letters, Colour colour) {
  constexpr int kDot = 2;
  for (const unsigned char letter : letters) {
    const size_t place = kGlyphNames.find(static_cast<char>(std::toupper(letter)));
    const unsigned glyph = letter == ' ' ? 0 : kGlyphs[std::min(place, kGlyphs.size() - 1)];
    for (int dot = 0; dot < 15; ++dot) {
      if (((glyph >> (14 - dot)) & 1U) != 0)
        box(left + dot % 3 * kDot, top + dot / 3 * kDot, kDot, kDot, colour);
    }
    left += kLetterWidth;
  }
}

}  // namespace atlas::cli
