#include "atlas/pictures/lines.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

constexpr float kLineInk = 0.25F;
constexpr double kSteepestLine = 0.14;  // Eight degrees.
constexpr int kSlopesEachWay = 10;
// A line is at least this share of the picture's shorter side, and this many times its thickness.
constexpr double kShortestLine = 0.14;
constexpr int kLeastSlenderness = 5;
constexpr int kLeastLinePixels = 7;
constexpr int kMostTraces = 24;

int rounded(double value) { return static_cast<int>(std::floor(value + 0.5)); }

int medianOf(const std::vector<float>& values) { return rounded(quantile(values, 0.5)); }

void setPixel(View image, bool upright, int column, int row, float value) {
  const auto x = static_cast<size_t>(upright ? row : column);
  const auto y = static_cast<size_t>(upright ? column : row);
  if (x < image.cols() && y < image.rows()) image[y][x] = value;
}

/// Finds level lines one by one, the longest first, by a Hough transform.
class LineFinder {
 public:
  explicit LineFinder(ConstView ink)
      : ink_(ink),
        unclaimed_(ink),
        width_(static_cast<int>(ink.cols())),
        height_(static_cast<int>(ink.rows())),
        shortest_(std::max(kLeastLinePixels, rounded(kShortestLine * std::min(width_, height_)))),
        stray_(rounded(0.012 * width_)),
        reach_(rounded(kSteepestLine * width_ / 2) + 1),
        votes_(2 * kSlopesEachWay + 1, height_ + 2 * reach_) {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (ink_[y][x] > kLineInk) vote(x, y, 1);
      }
    }
  }

  std::vector<Line> all() {
    std::vector<Line> lines;
    for (int traces = 0; traces < kMostTraces; ++traces) {
      const std::vector<float> votes = valuesOf(votes_);
      const auto best = std::ranges::max_element(votes);
      if (*best < 0.7F * static_cast<float>(shortest_)) break;
      const auto [slope, row] =
          std::div(static_cast<int>(best - votes.begin()), static_cast<int>(votes_.cols()));
      std::optional<Line> line = trace(slope, row - reach_);
      for (int x = 0; x < width_; ++x) claim(x, row - reach_ + riseAt(slope, x));
      if (!line) continue;
      for (int x = line->first; x < line->end(); ++x) {
        for (int y = line->at(x).top; y < line->at(x).bottom; ++y) claim(x, y);
      }
      lines.push_back(std::move(*line));
    }
    return lines;
  }

 private:
  int riseAt(int slope, int x) const {
    return rounded(kSteepestLine * (slope - kSlopesEachWay) / kSlopesEachWay * (x - width_ / 2.0));
  }

  void vote(int x, int y, float count) {
    for (int slope = 0; slope <= 2 * kSlopesEachWay; ++slope) {
      votes_[slope][y - riseAt(slope, x) + reach_] += count;
    }
  }

  static bool inked(ConstView ink, int x, int y) { return pixelAt(ink, false, x, y) > kLineInk; }

  void claim(int x, int y) {
    if (!inked(unclaimed_, x, y)) return;
    unclaimed_[y][x] = 0;
    vote(x, y, -1);
  }

  /// The run of ink in a column that is nearest to this row. A line by hand strays a little.
  std::optional<Line::Slice> sliceNear(int x, int row) const {
    for (int away = 0; away <= 2 * (stray_ + 1); ++away) {
      const int y = row + (away % 2 == 0 ? away / 2 : -(away + 1) / 2);
      if (!inked(ink_, x, y)) continue;
      Line::Slice slice{y, y + 1, false};
      while (inked(ink_, x, slice.top - 1)) --slice.top;
      while (inked(ink_, x, slice.bottom)) ++slice.bottom;
      return slice;
    }
    return std::nullopt;
  }

  /// The longest stretch of ink along a straight path, if it is a line that was not found before.
  std::optional<Line> trace(int slope, int row) const {
    const int widestGap = 1 + width_ / 50;
    Line best;
    Line line;
    for (int x = 0; x < width_; ++x) {
      const std::optional<Line::Slice> slice = sliceNear(x, row + riseAt(slope, x));
      if (!slice) continue;
      if (line.slices.empty() || x - line.end() > widestGap) line = {false, x, {}, 0};
      line.slices.resize(x - line.first + 1, *slice);
      if (line.length() > best.length()) best = line;
    }
    if (best.length() < shortest_ || !straighten(best)) return std::nullopt;
    int fresh = 0;
    for (int x = best.first; x < best.end(); ++x) {
      fresh += inked(unclaimed_, x, static_cast<int>(best.middleAt(x))) ? 1 : 0;
    }
    if (fresh < 0.7 * best.length()) return std::nullopt;
    return best;
  }

  /// Marks the slices that other ink makes thicker, and gives them the rows of those around them.
  /// False if too little of the line is left.
  bool straighten(Line& line) const {
    std::vector<float> heights;
    heights.reserve(line.slices.size());
    for (const Line::Slice& slice : line.slices) {
      heights.push_back(static_cast<float>(slice.bottom - slice.top));
    }
    line.thickness = rounded(quantile(heights, 0.4));
    if (line.length() < kLeastSlenderness * line.thickness) return false;

    // The picture's edge cuts a skewed line to a wedge, which is thicker at one end.
    const int third = line.length() / 3;
    const int before = medianOf({heights.begin(), heights.begin() + third});
    const int after = medianOf({heights.end() - third, heights.end()});
    std::vector<int> alone;
    for (int i = 0; i < line.length(); ++i) {
      Line::Slice& slice = line.slices[i];
      const bool cut = slice.top == 0 || slice.bottom == height_;
      const double wedge = before + (after - before) * (i - third / 2.0) / (line.length() - third);
      const bool isWedge = cut && std::abs(after - before) < kSteepestLine * line.length() / 2;
      slice.met = heights[i] > 1.15 * std::max<double>(line.thickness, isWedge ? wedge : 0) + 1;
      if (!slice.met) alone.push_back(i);
    }
    if (5 * alone.size() < 2 * line.slices.size()) return false;

    for (int i = 0; i < line.length(); ++i) {
      if (!line.slices[i].met) continue;
      const auto next = std::ranges::lower_bound(alone, i);
      const int left = next == alone.begin() ? *next : *(next - 1);
      const int right = next == alone.end() ? left : *next;
      const double share = left == right ? 0 : static_cast<double>(i - left) / (right - left);
      const auto between = [&](int Line::Slice::* edge) {
        return rounded(std::lerp(line.slices[left].*edge, line.slices[right].*edge, share));
      };
      line.slices[i] = {between(&Line::Slice::top), between(&Line::Slice::bottom), true};
    }
    return true;
  }

  ConstView ink_;
  Matrix unclaimed_;
  int width_;
  int height_;
  int shortest_;
  int stray_;
  int reach_;     ///< How far the steepest line rises from the middle column to the last.
  Matrix votes_;  ///< By slope, and by the row in the middle column.
};

/// Puts back what a stroke had in one column of a line that was rubbed out with this fringe.
void mendColumn(const Line& line, int x, int fringe, ConstView marks, ConstView rubbed, View out) {
  const Line::Slice& slice = line.at(x);
  const int above = slice.top - fringe - 1;
  const int below = slice.bottom + fringe;
  const auto left = [&](int column, int row) { return pixelAt(rubbed, line.upright, column, row); };
  for (int y = above + 1; y < below; ++y) {
    // A stroke that crosses goes on at both sides, perhaps at a slant.
    float stroke = 0;
    for (const double slant : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
      stroke = std::max(stroke, std::min(left(x - rounded(slant * (y - above)), above),
                                         left(x + rounded(slant * (below - y)), below)));
    }
    // One that only touches may lie partly under the line.
    if (y - above <= 2 * fringe) stroke = std::max(stroke, left(x, above));
    if (below - y <= 2 * fringe) stroke = std::max(stroke, left(x, below));
    const float mark = pixelAt(marks, line.upright, x, y);
    setPixel(out, line.upright, x, y,
             std::max(pixelAt(out, line.upright, x, y), std::min(mark, stroke)));
  }
}

}  // namespace

const Line::Slice& Line::at(int column) const {
  return slices[std::clamp(column - first, 0, length() - 1)];
}

float pixelAt(ConstView image, bool upright, int column, int row) {
  // Before the first pixel is the largest number.
  const auto x = static_cast<size_t>(upright ? row : column);
  const auto y = static_cast<size_t>(upright ? column : row);
  return x < image.cols() && y < image.rows() ? image[y][x] : 0;
}

std::vector<Line> linesIn(ConstView ink) {
  std::vector<Line> lines = LineFinder(ink).all();
  const Matrix turned = transposed(ink);
  for (Line& line : LineFinder(turned).all()) {
    line.upright = true;
    lines.push_back(std::move(line));
  }
  return lines;
}

Matrix withoutLines(ConstView marks, const std::vector<Line>& lines) {
  // A scanner blurs a black line, and its fringe can be as dark as pencil.
  const int fringe = std::max(marks.rows(), marks.cols()) < 200 ? 1 : 2;
  Matrix rubbed(marks);
  for (const Line& line : lines) {
    for (int x = line.first - fringe; x < line.end() + fringe; ++x) {
      for (int y = line.at(x).top - fringe; y < line.at(x).bottom + fringe; ++y) {
        setPixel(rubbed, line.upright, x, y, 0);
      }
    }
  }
  Matrix mended = rubbed;
  for (const Line& line : lines) {
    for (int x = line.first; x < line.end(); ++x)
      mendColumn(line, x, fringe, marks, rubbed, mended);
  }
  return mended;
}

void drawLine(const Line& line, View ink) {
  for (int x = line.first; x < line.end(); ++x) {
    for (int y = line.at(x).top; y < line.at(x).bottom; ++y) setPixel(ink, line.upright, x, y, 1);
  }
}

}  // namespace atlas
