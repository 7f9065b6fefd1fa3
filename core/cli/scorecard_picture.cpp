// What `eval --png` draws.
#include <algorithm>
#include <cmath>

#include "canvas.hpp"
#include "scorecard.hpp"

namespace atlas::cli {
namespace {

constexpr int kPlotSide = 480;
constexpr int kPlotMargin = 56;
constexpr int kMostNameLetters = 24;
constexpr int kMatrixLeft = 2 * kPlotMargin + kPlotSide + kMostNameLetters * Canvas::kLetterWidth;
constexpr int kPlotBottom = kPlotMargin + kPlotSide;
constexpr Canvas::Colour kGridGrey{225, 225, 225};
constexpr Canvas::Colour kRightBlue{30, 90, 170};
constexpr Canvas::Colour kWrongRed{200, 50, 40};

int pixelsAlong(double share) { return static_cast<int>(std::lround(share * kPlotSide)); }

void drawCoverage(Canvas& canvas, std::span<const Graded> answers) {
  constexpr int kTicks = 5;
  const std::vector<CoveragePoint> curve = coverageCurve(answers, kPlotSide / 4);
  double worst = 1;
  for (const CoveragePoint& point : curve) worst = std::min(worst, point.precision);
  // The axis of precision spans whole percents from tick to tick.
  const int span = kTicks * std::max(1, static_cast<int>(std::ceil((1 - worst) * 100 / kTicks)));
  canvas.text(kPlotMargin, kPlotMargin / 2, "Precision of the likeliest answers");
  canvas.text(kPlotMargin, kPlotBottom + 30, "Coverage, their share of all rows");
  for (int tick = 0; tick <= kTicks; ++tick) {
    const int at = kPlotMargin + tick * kPlotSide / kTicks;
    canvas.box(at, kPlotMargin, 1, kPlotSide, kGridGrey);
    canvas.box(kPlotMargin, at, kPlotSide, 1, kGridGrey);
    const std::string across = std::to_string(100 * tick / kTicks) + '%';
    const std::string down = std::to_string(100 - span * tick / kTicks) + '%';
    canvas.text(at - Canvas::widthOf(across) / 2, kPlotBottom + 10, across);
    canvas.text(kPlotMargin - Canvas::widthOf(down) - 8, at - Canvas::kLetterHeight / 2, down);
  }
  const auto x = [&](size_t i) { return kPlotMargin + pixelsAlong(curve[i].coverage); };
  const auto y = [&](size_t i) {
    return kPlotMargin + pixelsAlong((1 - curve[i].precision) * 100 / span);
  };
  for (size_t i = 0; i < curve.size(); ++i) {
    const size_t before = i > 0 ? i - 1 : 0;
    canvas.line(x(before), y(before), x(i), y(i), kRightBlue);
  }
}

Canvas::Colour tinted(Canvas::Colour colour, double strength) {
  for (uint8_t& part : colour) part = static_cast<uint8_t>(std::lerp(255.0, part, strength));
  return colour;
}

void drawConfusion(Canvas& canvas, const Scorecard& card) {
  const std::vector<std::string> sorted = sortedLabels(card.labels());
  std::map<std::string, int> places;
  for (const std::string& label : sorted) places.emplace(label, places.size());
  const auto edge = [&](int place) { return place * kPlotSide / static_cast<int>(sorted.size()); };
  const int cell = std::max(edge(1), 1);

  std::map<std::pair<uint32_t, uint32_t>, uint64_t> counts;
  for (const Graded& each : card.answers()) {
    if (each.answer != Graded::kNoAnswer) ++counts[{each.truth, each.answer}];
  }
  const std::vector<ClassScore> classes = classScores(card.answers(), sorted.size());
  canvas.text(kMatrixLeft, kPlotMargin / 2, "A row for each true label, a column for each answer");
  canvas.box(kMatrixLeft - 1, kPlotMargin - 1, kPlotSide + 2, kPlotSide + 2, kGridGrey);
  canvas.box(kMatrixLeft, kPlotMargin, kPlotSide, kPlotSide, {255, 255, 255});
  for (const auto& [labels, count] : counts) {
    const auto [truth, answer] = labels;
    // The root lets a few mistakes show.
    const double strength = std::sqrt(shareOf(count, classes[truth].count));
    const int left = kMatrixLeft + edge(places[card.labels()[answer]]);
    const int top = kPlotMargin + edge(places[card.labels()[truth]]);
    canvas.box(left, top, cell, cell, tinted(truth == answer ? kRightBlue : kWrongRed, strength));
    const std::string text = std::to_string(count);
    if (Canvas::widthOf(text) > cell || cell <= Canvas::kLetterHeight) continue;
    canvas.text(left + (cell - Canvas::widthOf(text)) / 2 + 1,
                top + (cell - Canvas::kLetterHeight) / 2, text,
                strength > 0.6 ? Canvas::Colour{255, 255, 255} : Canvas::kInk);
  }
  if (cell <= Canvas::kLetterHeight) return;
  for (const auto& [label, place] : places) {
    const std::string name = label.substr(0, kMostNameLetters);
    const std::string start = label.substr(0, std::max(cell / Canvas::kLetterWidth - 1, 1));
    canvas.text(kMatrixLeft - Canvas::widthOf(name) - 8,
                kPlotMargin + edge(place) + (cell - Canvas::kLetterHeight) / 2, name);
    canvas.text(kMatrixLeft + edge(place) + (cell - Canvas::widthOf(start)) / 2, kPlotBottom + 10,
                start);
  }
}

}  // namespace

Picture pictureOf(const Scorecard& card) {
  Canvas canvas(kMatrixLeft + kPlotSide + kPlotMargin, kPlotBottom + kPlotMargin);
  drawCoverage(canvas, card.answers());
  drawConfusion(canvas, card);
  return canvas.picture();
}

}  // namespace atlas::cli
