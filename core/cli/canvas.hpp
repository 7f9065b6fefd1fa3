#pragma once

#include <array>

#include "atlas/readers/decode.hpp"

namespace atlas::cli {

/// A white picture to draw on. What falls outside it is cut off.
class Canvas {
 public:
  using Colour = std::array<uint8_t, 3>;

  static constexpr int kLetterWidth = 8;
  static constexpr int kLetterHeight = 10;
  static constexpr Colour kInk{40, 40, 40};

  Canvas(int width, int height);

  void box(int left, int top, int width, int height, Colour colour);
  void line(int fromX, int fromY, int toX, int toY, Colour colour);
  /// In capitals. Any byte but a Latin letter, a digit or a few signs is a question mark.
  void text(int left, int top, std::string_view letters, Colour colour = kInk);
  static int widthOf(std::string_view letters) {
    return kLetterWidth * static_cast<int>(letters.size());
  }

  const Picture& picture() const { return picture_; }

 private:
  Picture picture_;
};

}  // namespace atlas::cli
