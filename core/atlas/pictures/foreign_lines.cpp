#include "atlas/pictures/foreign_lines.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/pictures/blots.hpp"
#include "atlas/pictures/filters.hpp"
#include "atlas/pictures/ink.hpp"
#include "atlas/pictures/lines.hpp"

namespace atlas {
namespace {

// Rubbing out black lines may bring grey ones to light.
constexpr int kLinePasses = 2;
// What is left is dirt if it is fainter than this share of the lines, or lower than this share of
// the longest.
constexpr float kFaintestCore = 0.15F;
constexpr double kLowestCore = 0.15;
// A line that spans this share of all the ink is a suspect.
constexpr double kSuspectSpan = 0.8;
// A digit that spans this share of the picture was cropped to its ink.
constexpr double kCroppedSpan = 0.92;
// A line that is fewer pens long than this is a stroke, if it touches the digit.
constexpr int kLongestStroke = 13;
// Gaps within a digit, as shares of its size: to the bar of a 5, and to the stem of an open 4.
constexpr double kWidestLevelGap = 0.2;
constexpr double kWidestUprightGap = 0.4;
// A form's line is thinner than this share of the picture's shorter side, and a pixel for blur.
constexpr double kThickestRuling = 0.05;
// A closed box is wider than this share of its height. A boxy 0 is narrower.
constexpr double kNarrowestBox = 0.68;

/// Pixels along one axis. `end` is past the last.
struct Span {
  double first;
  double end;

  double size() const { return end - first; }
  double middle() const { return (first + end) / 2; }
  double gapTo(const Span& other) const {
    return std::max({0.0, other.first - end, first - other.end});
  }
};

/// A box as a line sees it.
struct Extent {
  Span along;
  Span across;

  Extent(const Box& box, const Line& line)
      : along{static_cast<double>(box.left), static_cast<double>(box.right)},
        across{static_cast<double>(box.top), static_cast<double>(box.bottom)} {
    if (line.upright) std::swap(along, across);
  }
};

Box boxOfInk(ConstView ink) {
  Box box{ink.cols(), ink.rows(), 0, 0};
  for (size_t y = 0; y < ink.rows(); ++y) {
    for (size_t x = 0; x < ink.cols(); ++x) {
      if (ink[y][x] <= kStrokeInk) continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
    }
  }
  return box.right == 0 ? Box{} : box;
}

/// How near to its end something must meet a line to make a corner with it.
double cornerReach(const Line& line) { return line.thickness + 0.08 * line.length() + 1; }

/// Whether `other` runs across `line` near this column of it.
bool meetsAt(const Line& line, int column, const Line& other) {
  const double row = line.middleAt(column);
  const double slack = line.thickness + 2;
  return other.upright != line.upright && row > other.first - slack && row < other.end() + slack &&
         std::abs(other.middleAt(static_cast<int>(row)) - column) < cornerReach(line);
}

bool endsOn(const Line& line, const Line& other) {
  return meetsAt(line, line.first, other) || meetsAt(line, line.end(), other);
}

Span acrossOf(const Line& line) {
  const Line::Slice& first = line.slices.front();
  const Line::Slice& last = line.slices.back();
  return {static_cast<double>(std::min(first.top, last.top)),
          static_cast<double>(std::max(first.bottom, last.bottom))};
}

/// Whether a line is as straight as a printed one, which a stroke by hand seldom is.
bool isPrinted(const Line& line) {
  const int from = line.first + line.length() / 10;
  const int to = line.end() - 1 - line.length() / 10;
  int astray = 0;
  for (int x = line.first; x < line.end(); ++x) {
    const double share = static_cast<double>(x - from) / (to - from);
    const double straight = std::lerp(line.middleAt(from), line.middleAt(to), share);
    astray += std::abs(line.middleAt(x) - straight) > 1 + 0.003 * line.length() ? 1 : 0;
  }
  return 10 * astray < line.length();
}

bool makeCorner(const Line& a, const Line& b) { return endsOn(a, b) && endsOn(b, a); }

class LineJudge {
 public:
  LineJudge(ConstView marks, ConstView ink)
      : marks_(marks), picture_{0, 0, marks.cols(), marks.rows()} {
    const std::vector<Line> lines = linesIn(ink);
    const Box inked = boxOfInk(ink);
    const auto isLong = [&](const Line& line) {
      return endsAtEdge(line) > 0 || liesOnEdge(line) ||
             line.length() > kSuspectSpan * Extent(inked, line).along.size();
    };
    for (const Line& line : lines) {
      // The side of a thick 0 passes for a line, but it bends.
      const bool thick = line.length() < kLongestStroke * line.thickness;
      const bool wholeEdge = liesOnEdge(line) && endsAtEdge(line) == 2;
      if (thick && !isPrinted(line) && !wholeEdge) continue;
      const auto carries = [&](const Line& other) { return isLong(other) && endsOn(line, other); };
      if (isLong(line) || isInCorner(line, lines) ||
          (inMargin(line) && (line.upright || std::ranges::any_of(lines, carries)))) {
        suspects_.push_back(line);
      }
    }
  }

  /// Nothing if the picture has only the lines of an empty form.
  std::optional<std::vector<Line>> foreignLines() {
    while (!suspects_.empty() && !findCore()) {
      if (isEmptyForm()) return std::nullopt;
      acquitMostCentral();
    }
    const std::vector<Line> all = suspects_;
    const auto isOwn = [&](const Line& line) { return isStroke(line, all); };
    for (auto own = suspects_.begin();
         (own = std::ranges::find_if(suspects_, isOwn)) != suspects_.end();) {
      drawLine(*own, rest_);
      core_ = rest_;
      box_ = keepMainBlots(core_);
      suspects_.erase(own);
    }
    return suspects_;
  }

 private:
  int endsAtEdge(const Line& line) const {
    return (line.first <= 1 ? 1 : 0) + (line.end() >= Extent(picture_, line).along.end - 1 ? 1 : 0);
  }

  bool liesOnEdge(const Line& line) const {
    const double last = Extent(picture_, line).across.end;
    const auto onEdge = [last](const Line::Slice& s) { return s.top == 0 || s.bottom == last; };
    return 2 * std::ranges::count_if(line.slices, onEdge) > line.length();
  }

  /// From 0 in the middle of the picture to 0.5 at its edge.
  double offCentre(const Line& line, double row) const {
    return std::abs(row / Extent(picture_, line).across.end - 0.5);
  }

  bool inMargin(const Line& line) const {
    return offCentre(line, line.middle()) > 0.5 - kMarginShare;
  }

  bool isInCorner(const Line& line, const std::vector<Line>& others) const {
    const auto joins = [&](const Line& other) {
      return inMargin(other) && makeCorner(line, other);
    };
    return inMargin(line) && std::ranges::any_of(others, joins);
  }

  /// Whether a line is no digit even with nothing else in the picture. With a corner it may be a 7.
  bool isBareEdge(const Line& line) const {
    return endsAtEdge(line) == 2 && (inMargin(line) || !line.upright) &&
           std::ranges::none_of(suspects_, [&](const Line& other) { return endsOn(line, other); });
  }

  bool isThin(const Line& line) const {
    const auto shorter = static_cast<double>(std::min(picture_.width(), picture_.height()));
    return line.thickness < kThickestRuling * shorter + 1;
  }

  /// Whether a line lies where a form's would: in the margin, or low down as an underline.
  bool liesAsRuling(const Line& line) const {
    if (line.upright) return liesOnEdge(line) || (inMargin(line) && suspects_.size() > 1);
    return inMargin(line) || line.middle() > 0.7 * static_cast<double>(picture_.height());
  }

  /// Whether the suspects are the four sides of a box, anywhere in the picture.
  bool isClosedBox() const {
    const auto turnsTwoCorners = [&](const Line& line) {
      return std::ranges::count_if(suspects_, [&](const Line& o) { return makeCorner(line, o); }) ==
             2;
    };
    if (suspects_.size() != 4 || !std::ranges::all_of(suspects_, turnsTwoCorners)) return false;
    double width = 0;
    double height = 0;
    for (const Line& line : suspects_) (line.upright ? height : width) += line.length();
    return width > kNarrowestBox * height;
  }

  /// For a picture without a core. A boxy digit that was cropped to its ink has a bolder pen.
  bool isEmptyForm() const {
    const auto all = [&](bool (LineJudge::*is)(const Line&) const) {
      return std::ranges::all_of(suspects_, [&](const Line& line) { return (this->*is)(line); });
    };
    if (core_.size() == 0 && all(&LineJudge::isBareEdge)) return true;
    // What is too low for a core may still be the bar of a boxy 8.
    const bool onlyDirt = core_.size() == 0 || 2 * box_.width() < picture_.width();
    return onlyDirt && all(&LineJudge::isThin) && (all(&LineJudge::liesAsRuling) || isClosedBox());
  }

  /// Whether the picture without the suspects holds something that may be part of a digit.
  bool findCore() {
    core_ = {};
    const Matrix rest = withoutLines(marks_, suspects_);
    const auto peakOf = [](ConstView marks) { return std::ranges::max(valuesOf(marks)); };
    if (peakOf(rest) < kFaintestCore * peakOf(marks_)) return false;
    std::optional<Matrix> ink = inkOf(rest);
    if (!ink) return false;
    rest_ = std::move(*ink);
    core_ = rest_;
    box_ = keepMainBlots(core_);
    pen_ = penWidth(core_);
    const int longest = std::ranges::max(suspects_, {}, &Line::length).length();
    const double least =
        kLowestCore * std::min<double>(longest, static_cast<double>(marks_.rows()));
    return static_cast<double>(box_.height()) > std::max(least, 4.0);
  }

  /// For a digit that is all straight lines: a 1, or a 7 with the lines that make its corners.
  void acquitMostCentral() {
    const auto remoteness = [&](const Line& line) {
      return offCentre(line, line.middle()) + (line.upright ? 0 : kMarginShare);
    };
    const auto central = std::ranges::min_element(suspects_, {}, remoteness);
    std::vector<Line> acquitted{std::move(*central)};
    suspects_.erase(central);
    for (size_t next = 0; next < acquitted.size(); ++next) {
      for (size_t i = suspects_.size(); i-- > 0;) {
        if (!makeCorner(acquitted[next], suspects_[i])) continue;
        acquitted.push_back(std::move(suspects_[i]));
        suspects_.erase(suspects_.begin() + static_cast<ptrdiff_t>(i));
      }
    }
  }

  /// The columns from the first to the last in which the core touches a line.
  std::optional<Span> contactWith(const Line& line) const {
    constexpr int kReach = 2;
    std::optional<Span> contact;
    for (int x = line.first - kReach; x < line.end() + kReach; ++x) {
      for (int y = line.at(x).top - kReach; y < line.at(x).bottom + kReach; ++y) {
        if (pixelAt(core_, line.upright, x, y) <= kStrokeInk) continue;
        contact = Span{contact ? contact->first : x, x + 1.0};
      }
    }
    return contact;
  }

  /// Whether a line has no free end, as a form's lines have none: they leave the picture or end
  /// on one another.
  bool isRuled(const Line& line, const std::vector<Line>& others) const {
    const auto boundAt = [&](int column) {
      return std::ranges::any_of(others, [&](const Line& o) { return meetsAt(line, column, o); });
    };
    const bool before = line.first <= 1 || boundAt(line.first);
    const bool after = line.end() >= Extent(picture_, line).along.end - 1 || boundAt(line.end());
    return (before && after) || liesOnEdge(line) || isInCorner(line, others);
  }

  /// How a line lies to the core.
  struct Bearing {
    Extent core;
    Span along;
    Span across;
    double overhang;  ///< How far the line reaches past the core, at the end where that is less.
    bool passesBy;
    bool ruled;
    bool cropped;  ///< Line and core span the picture.
    bool likePen;
    bool stubby;
  };

  Bearing bearingOf(const Line& line, const std::vector<Line>& others) const {
    const Extent core(box_, line);
    const Span along{static_cast<double>(line.first), static_cast<double>(line.end())};
    const Span across = acrossOf(line);
    const double overhang = std::min(core.along.first - along.first, along.end - core.along.end);
    const double both =
        std::max(core.across.end, across.end) - std::min(core.across.first, across.first);
    const bool likePen = line.thickness < 1.6 * pen_ && line.thickness > 0.6 * pen_;
    return {.core = core,
            .along = along,
            .across = across,
            .overhang = overhang,
            .passesBy = overhang > line.thickness / 2.0 + 0.03 * line.length(),
            .ruled = isRuled(line, others),
            .cropped = both > kCroppedSpan * Extent(picture_, line).across.size(),
            .likePen = likePen,
            .stubby = likePen && line.length() < kLongestStroke * line.thickness};
  }

  bool isStroke(const Line& line, const std::vector<Line>& others) const {
    const Bearing lie = bearingOf(line, others);
    const std::optional<Span> contact = contactWith(line);
    if (!contact) return isLooseStroke(line, lie);

    const double toEnd = std::min(contact->first - lie.along.first, lie.along.end - contact->end);
    const bool grazed = lie.ruled && lie.passesBy;
    if (lie.cropped || lie.stubby || (toEnd < cornerReach(line) && !grazed)) return true;
    const bool runsOn = lie.overhang > 0.12 * line.length();
    const bool crossesPicture = runsOn && endsAtEdge(line) == 2;
    const bool byHand = lie.likePen && !isPrinted(line) && !isInCorner(line, others);
    if (byHand && !crossesPicture) return true;
    // The stem of a 4 may run from edge to edge, and the foot of a 1 is shorter than the 1.
    if (line.upright) return !lie.ruled || !inMargin(line);
    const bool underline = runsOn && line.length() > 1.4 * static_cast<double>(box_.side());
    return !lie.ruled && !underline;
  }

  /// For a line that does not touch the core.
  bool isLooseStroke(const Line& line, const Bearing& lie) const {
    const Extent& core = lie.core;
    if (line.upright && offCentre(line, line.middle()) < offCentre(line, core.across.middle())) {
      return true;  // A 1, and the core is something beside it.
    }
    const auto size = static_cast<double>(box_.side());
    const double gap = std::max(lie.across.gapTo(core.across), lie.along.gapTo(core.along));
    if (lie.stubby && gap < line.thickness) return true;  // A segment of a display.
    if ((lie.ruled || (line.upright && inMargin(line))) && !lie.cropped) return false;
    if (line.upright && !inMargin(line)) {
      return gap < kWidestUprightGap * line.length() || size < 0.3 * line.length();
    }
    // The bar of a 5 may be the widest part of it, but not by much.
    const bool isBar =
        !line.upright && lie.across.middle() < core.across.first && line.length() < 1.5 * size;
    return gap < kWidestLevelGap * size && (!lie.passesBy || (isBar && !lie.ruled));
  }

  ConstView marks_;
  Box picture_;
  std::vector<Line> suspects_;
  Matrix rest_;  ///< The ink without the suspects.
  Matrix core_;  ///< Its main blots.
  Box box_;      ///< Around the core.
  double pen_ = 0;
};

}  // namespace

std::optional<Matrix> inkWithoutLines(Matrix marks, Matrix allInk) {
  std::optional<Matrix> ink = std::move(allInk);
  const float peak = std::ranges::max(valuesOf(marks));
  for (int pass = 0; ink && pass < kLinePasses; ++pass) {
    const std::optional<std::vector<Line>> foreign = LineJudge(marks, *ink).foreignLines();
    if (!foreign) return std::nullopt;
    if (foreign->empty()) break;
    marks = withoutLines(marks, *foreign);
    if (std::ranges::max(valuesOf(marks)) < kFaintestCore * peak) return std::nullopt;
    ink = inkOf(marks);
  }
  if (ink) dropScraps(*ink);
  return ink;
}

}  // namespace atlas
