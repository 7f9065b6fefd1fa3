// `digitFromImage` among lines and desks: each picture must give what the digit alone gives.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include "atlas/pictures/digit.hpp"

namespace atlas {
namespace {

constexpr size_t kCellWidth = 90;
constexpr size_t kCellHeight = 120;
constexpr uint8_t kCellPaper = 240;

struct Inked {
  std::vector<Stroke> strokes;
  double pen = 3;
  uint8_t tone = 30;
};

/// Layers of strokes on paper, with a round pen.
std::vector<float> digitOfCell(const std::vector<Inked>& layers) {
  std::vector<uint8_t> rgba(4 * kCellWidth * kCellHeight, kCellPaper);
  for (size_t at = 3; at < rgba.size(); at += 4) rgba[at] = 255;
  const auto dab = [&](double x, double y, const Inked& layer) {
    const double radius = layer.pen / 2;
    const auto from = [&](double at) { return static_cast<size_t>(std::max(at - radius, 0.0)); };
    for (size_t row = from(y); row < std::min(from(y + layer.pen) + 1, kCellHeight); ++row) {
      for (size_t col = from(x); col < std::min(from(x + layer.pen) + 1, kCellWidth); ++col) {
        const double gap = std::hypot(static_cast<double>(col) - x, static_cast<double>(row) - y);
        if (gap <= radius) std::fill_n(&rgba[4 * (row * kCellWidth + col)], 3, layer.tone);
      }
    }
  };
  for (const Inked& layer : layers) {
    for (const Stroke& stroke : layer.strokes) {
      for (size_t i = 1; i < stroke.size(); ++i) {
        const auto [from, to] = std::pair(stroke[i - 1], stroke[i]);
        const int steps = static_cast<int>(std::hypot(to.x - from.x, to.y - from.y)) + 1;
        for (int step = 0; step <= steps; ++step) {
          const double share = static_cast<double>(step) / steps;
          dab(std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), layer);
        }
      }
    }
  }
  return digitFromImage({rgba, kCellWidth, kCellHeight});
}

/// The cosine of the angle between two digits.
double cosineOf(const std::vector<float>& one, const std::vector<float>& other) {
  const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
    double sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
  };
  return dot(one, other) / std::sqrt(dot(one, one) * dot(other, other));
}

/// Digits that are all straight lines, between x = 28 and 62, and y = 30 and 90.
std::map<std::string, std::vector<Stroke>> straightDigits() {
  return {
      {"plain 1", {{{45, 30}, {45, 90}}}},
      {"1 with a foot", {{{33, 42}, {45, 30}, {45, 90}}, {{30, 90}, {60, 90}}}},
      {"2 with a flat foot", {{{30, 42}, {45, 30}, {60, 42}, {28, 90}, {62, 90}}}},
      {"open 4", {{{30, 34}, {30, 66}, {62, 66}}, {{54, 30}, {54, 90}}}},
      {"5 with a loose bar",
       {{{32, 32}, {30, 56}, {58, 62}, {56, 86}, {28, 90}}, {{39, 30}, {62, 30}}}},
      {"7", {{{28, 30}, {62, 30}, {40, 90}}}},
      {"boxy 0", {{{28, 30}, {62, 30}, {62, 90}, {28, 90}, {28, 30}}}},
      {"boxy 8", {{{28, 30}, {62, 30}, {62, 90}, {28, 90}, {28, 30}}, {{28, 60}, {62, 60}}}},
  };
}

TEST(DigitFromImage, KeepsTheStraightStrokesOfADigit) {
  for (const auto& [name, strokes] : straightDigits()) {
    EXPECT_GT(cosineOf(digitOfCell({{strokes}}), digitFromStrokes(strokes)), 0.93) << name;
    // As large as the picture, so that its strokes reach the edges as a form's lines do.
    std::vector<Stroke> cropped = strokes;
    for (Stroke& stroke : cropped) {
      for (Point& at : stroke) at = {1 + (at.x - 28) * 87 / 34, 1 + (at.y - 30) * 117 / 60};
    }
    // With a thinner pen, that 0 is an empty box.
    const double pen = name == "boxy 0" ? 11 : 5;
    EXPECT_GT(cosineOf(digitOfCell({{cropped, pen}}), digitFromStrokes(cropped)), 0.9)
        << name << ", cropped";
  }
}

TEST(DigitFromImage, DropsLinesAndDesks) {
  const std::map<std::string, Inked> clutter{
      {"an edge", {{{{1, 0}, {1, 120}}}, 4, 0}},
      {"a skewed edge", {{{{86, 0}, {91, 120}}}, 5, 0}},
      {"a corner", {{{{50, 1}, {88, 1}, {88, 60}}}, 3, 0}},
      {"an underline", {{{{0, 99}, {90, 101}}}, 2, 0}},
      {"a short underline", {{{{12, 100}, {78, 100}}}, 3, 0}},
      {"a box", {{{{6, 6}, {84, 6}, {84, 114}, {6, 114}, {6, 6}}}, 3, 0}},
      {"a box on the edge", {{{{0, 0}, {89, 0}, {89, 119}, {0, 119}, {0, 0}}}, 6, 0}},
      {"a strip of desk", {{{{0, -4}, {90, 0}}}, 30, 50}},
      {"a desk all round", {{{{-4, -8}, {98, -2}, {94, 128}, {-8, 122}, {-4, -8}}}, 36, 50}},
  };
  for (const auto& [name, strokes] : straightDigits()) {
    for (const uint8_t tone : {uint8_t{30}, uint8_t{160}}) {
      const Inked digit{strokes, 3, tone};
      const std::vector<float> alone = digitOfCell({digit});
      for (const auto& [kind, lines] : clutter) {
        EXPECT_GT(cosineOf(digitOfCell({lines, digit}), alone), 0.97)
            << name << " in tone " << int{tone} << " with " << kind;
      }
    }
  }
}

TEST(DigitFromImage, KeepsAStrokeThatCrossesALine) {
  for (const char* name : {"plain 1", "open 4", "7"}) {
    const Inked digit{straightDigits().at(name)};
    const Inked line{{{{0, 80}, {90, 82}}}, 2, 0};
    EXPECT_GT(cosineOf(digitOfCell({line, digit}), digitOfCell({digit})), 0.95) << name;
  }
}

TEST(DigitFromImage, CallsAnEmptyCellBlank) {
  const std::map<std::string, std::vector<Stroke>> cells{
      {"an edge", {{{1, 0}, {1, 120}}}},
      {"an underline", {{{0, 99}, {90, 101}}}},
      {"a short underline", {{{12, 100}, {78, 100}}}},
      {"a corner", {{{50, 1}, {88, 1}, {88, 60}}}},
      {"a comb", {{{0, 100}, {90, 100}}, {{5, 100}, {5, 60}}, {{85, 100}, {85, 60}}}},
      {"a box", {{{6, 6}, {84, 6}, {84, 114}, {6, 114}, {6, 6}}}},
      {"a skewed box", {{{8, 4}, {86, 8}, {82, 116}, {4, 112}, {8, 4}}}},
      {"a box on the edge", {{{0, 0}, {89, 0}, {89, 119}, {0, 119}, {0, 0}}}},
      {"a box in the middle", {{{20, 35}, {70, 35}, {70, 85}, {20, 85}, {20, 35}}}},
  };
  for (const auto& [name, lines] : cells)
    EXPECT_THROW(digitOfCell({{lines}}), BlankPicture) << name;
}

/// Around the middle of the cell.
Stroke ovalOf(double across, double down, double turns = 1) {
  Stroke oval;
  for (int step = 0; step <= 60; ++step) {
    const double angle = 2 * std::numbers::pi * turns * step / 60;
    oval.push_back({45 + across * std::cos(angle), 60 + down * std::sin(angle)});
  }
  return oval;
}

TEST(DigitFromImage, DropsACircleRoundADigit) {
  auto digits = straightDigits();
  digits["round 0"] = {ovalOf(17, 30)};
  for (const auto& [name, strokes] : digits) {
    for (const uint8_t tone : {uint8_t{30}, uint8_t{160}}) {
      const Inked digit{strokes, 3, tone};
      for (const double turns : {0.92, 1.0}) {
        const Inked circle{{ovalOf(41, 50, turns)}, 2};
        EXPECT_GT(cosineOf(digitOfCell({circle, digit}), digitOfCell({digit})), 0.95)
            << name << " in tone " << int{tone} << " in " << turns << " turns";
      }
    }
  }
}

TEST(DigitFromImage, DropsACircleThatItsDigitTouchesAtOppositeSides) {
  for (const std::vector<Stroke>& strokes :
       std::vector<std::vector<Stroke>>{{{{47, 24}, {43, 96}}},
                                        {{{22, 33}, {68, 33}, {36, 94}}},
                                        {{{24, 32}, {66, 32}, {24, 88}, {66, 88}}},
                                        {ovalOf(18, 34)}}) {
    const Inked circle{{ovalOf(37, 38)}, 2};
    const Inked digit{strokes};
    EXPECT_GT(cosineOf(digitOfCell({circle, digit}), digitOfCell({digit})), 0.85);
  }
}

TEST(DigitFromImage, KeepsARoundZeroOnFaintRuling) {
  const Inked zero{{ovalOf(33, 36)}};
  const Inked ruling{{{{45, 0}, {45, 120}}}, 1, 170};
  EXPECT_GT(cosineOf(digitOfCell({ruling, zero}), digitOfCell({zero})), 0.8);
}

TEST(DigitFromImage, KeepsARoundZeroWithASlashOrADot) {
  for (const Stroke& mark : {Stroke{{66, 32}, {24, 88}}, Stroke{{45, 58}, {45, 62}}}) {
    const std::vector<Stroke> zero{ovalOf(30, 40), mark};
    EXPECT_GT(cosineOf(digitOfCell({{zero}}), digitFromStrokes(zero)), 0.9);
  }
}

}  // namespace
}  // namespace atlas
