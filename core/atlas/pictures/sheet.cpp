#include "atlas/pictures/sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

// Sheets are looked for at this size, where noise and fine ruling have faded.
constexpr size_t kSearchSide = 128;
constexpr size_t kLeastSearchSide = 48;
// The steps in colour that may bound a sheet. The largest passes over shadows and ruling, and
// the smallest finds white paper on a pale desk.
constexpr std::array kEdgeSteps{0.25F, 0.11F, 0.045F};
constexpr double kLeastSheetShare = 0.04;
// One of several regions, and no larger than this, is a cell of squared paper.
constexpr double kLargestCellShare = 0.15;
// A sheet that leaves less of the picture has nothing to cut off.
constexpr double kLeastDeskShare = 0.004;
// Shares of a region's convex hull: what is smooth, and what its four sides enclose.
constexpr double kLeastSmooth = 0.4;
constexpr double kLeastFourSided = 0.92;

using Polygon = std::vector<Point>;

/// The largest change of any colour across each pixel.
Matrix stepsOf(const std::array<Matrix, 3>& planes) {
  Matrix steps(planes[0].rows(), planes[0].cols());
  for (const Matrix& plane : planes) {
    for (size_t y = 0; y < steps.rows(); ++y) {
      const ConstRow above = plane[y - std::min<size_t>(y, 1)];
      const ConstRow row = plane[y];
      const ConstRow below = plane[std::min(y + 1, steps.rows() - 1)];
      for (size_t x = 0; x < row.size(); ++x) {
        const auto [low, high] =
            std::minmax({above[x], below[x], row[x], row[x - std::min<size_t>(x, 1)],
                         row[std::min(x + 1, row.size() - 1)]});
        steps[y][x] = std::max(steps[y][x], high - low);
      }
    }
  }
  return steps;
}

/// Twice the area of a triangle, with the sign of its turn.
double turnOf(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double areaOf(const Polygon& polygon) {
  double area = 0;
  for (size_t i = 2; i < polygon.size(); ++i)
    area += turnOf(polygon[0], polygon[i - 1], polygon[i]);
  return area / 2;
}

/// Of points in the order of their rows, by Andrew's monotone chain.
Polygon hullOf(Polygon points) {
  Polygon hull;
  for (int side = 0; side < 2; ++side) {
    const size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 && turnOf(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// Drops the corners that matter least.
Polygon simplified(Polygon polygon, size_t corners) {
  while (polygon.size() > corners) {
    const size_t count = polygon.size();
    const auto loss = [&](size_t i) {
      return turnOf(polygon[(i + count - 1) % count], polygon[i], polygon[(i + 1) % count]);
    };
    size_t least = 0;
    for (size_t i = 1; i < count; ++i) least = loss(i) < loss(least) ? i : least;
    polygon.erase(polygon.begin() + static_cast<ptrdiff_t>(least));
  }
  return polygon;
}

struct SmoothRegion {
  Polygon hull;
  double area = 0;
  double light = 0;  ///< Summed over the pixels: paper is large and bright.
};

/// Takes the region around a pixel out of `steps`.
SmoothRegion liftRegion(View steps, ConstView grey, float edge, size_t startX, size_t startY) {
  SmoothRegion region;
  std::vector<std::pair<size_t, size_t>> spans(steps.rows(), {steps.cols(), 0});
  std::vector<std::pair<size_t, size_t>> open;
  const auto take = [&](size_t x, size_t y) {
    if (x >= steps.cols() || y >= steps.rows() || steps[y][x] >= edge) return;
    steps[y][x] = edge;
    open.emplace_back(x, y);
    spans[y] = {std::min(spans[y].first, x), std::max(spans[y].second, x + 1)};
    region.area += 1;
    region.light += grey[y][x];
  };
  take(startX, startY);
  while (!open.empty()) {
    const auto [x, y] = open.back();
    open.pop_back();
    for (const size_t beside : {x - 1, x + 1}) take(beside, y);
    for (const size_t beside : {y - 1, y + 1}) take(x, beside);
  }
  if (region.area < kLeastSheetShare * static_cast<double>(steps.rows() * steps.cols())) return {};

  Polygon corners;
  for (size_t y = 0; y <= spans.size(); ++y) {
    const auto above = spans[y - std::min<size_t>(y, 1)];
    const auto below = spans[std::min(y, spans.size() - 1)];
    const size_t left = std::min(above.first, below.first);
    const size_t right = std::max(above.second, below.second);
    if (left >= right) continue;
    for (const size_t x : {left, right}) {
      corners.push_back({static_cast<double>(x), static_cast<double>(y)});
    }
  }
  region.hull = hullOf(std::move(corners));
  return region;
}

bool isSheetShaped(const SmoothRegion& region, double width, double height) {
  const Polygon& hull = region.hull;
  const double area = areaOf(hull);
  // Each edge of the picture may cut off a corner, which makes one more.
  size_t corners = 4;
  for (size_t i = 0; i < hull.size(); ++i) {
    const Point a = hull[i];
    const Point b = hull[(i + 1) % hull.size()];
    const bool onSide = a.x == b.x && (a.x == 0 || a.x == width);
    corners += onSide || (a.y == b.y && (a.y == 0 || a.y == height)) ? 1 : 0;
  }
  return area < (1 - kLeastDeskShare) * width * height && region.area > kLeastSmooth * area &&
         areaOf(simplified(hull, corners)) > kLeastFourSided * area;
}

/// The likeliest region that steps of this size bound.
std::optional<Polygon> outlineAt(Matrix steps, ConstView grey, float edge) {
  const auto width = static_cast<double>(steps.cols());
  const auto height = static_cast<double>(steps.rows());
  SmoothRegion best;
  int candidates = 0;
  for (size_t y = 0; y < steps.rows(); ++y) {
    for (size_t x = 0; x < steps.cols(); ++x) {
      if (steps[y][x] >= edge) continue;
      SmoothRegion region = liftRegion(steps, grey, edge, x, y);
      if (region.hull.empty() || !isSheetShaped(region, width, height)) continue;
      ++candidates;
      if (region.light > best.light) best = std::move(region);
    }
  }
  if ((candidates > 1 && best.area < kLargestCellShare * width * height) || best.hull.empty())
    return std::nullopt;
  return best.hull;
}

/// The pixels of a picture of this size that lie inside a convex outline.
Sheet sheetInside(const Polygon& outline, size_t width, size_t height) {
  Matrix inside(height, width);
  Box box{width, height, 0, 0};
  for (size_t y = 0; y < height; ++y) {
    const double row = static_cast<double>(y) + 0.5;
    auto left = static_cast<double>(width);
    double right = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
      const Point a = outline[i];
      const Point b = outline[(i + 1) % outline.size()];
      if ((a.y <= row) == (b.y <= row)) continue;
      const double x = a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    const auto first = static_cast<size_t>(std::lround(left));
    const size_t end = std::min(static_cast<size_t>(std::lround(right)), width);
    if (first >= end) continue;
    std::ranges::fill(inside[y].subspan(first, end - first), 1.0F);
    box = {std::min(box.left, first), std::min(box.top, y), std::max(box.right, end), y + 1};
  }
  const Matrix depth = distancesTo(inside, 0.5F, false);
  return {box, Matrix(partOf(depth, box))};
}

}  // namespace

std::vector<Sheet> sheetsIn(const Colours& colours) {
  const size_t width = colours.planes[0].cols();
  const size_t height = colours.planes[0].rows();
  const size_t side = std::max({width, height, kSearchSide});
  const size_t cols = width * kSearchSide / side;
  const size_t rows = height * kSearchSide / side;
  if (std::min(cols, rows) < kLeastSearchSide / 2 || std::max(cols, rows) < kLeastSearchSide) {
    return {};
  }
  Colours small;
  for (size_t c = 0; c < 3; ++c) small.planes[c] = resampled(colours.planes[c], cols, rows);
  const Matrix steps = stepsOf(small.planes);
  const Matrix grey = small.grey();
  const float usualStep = quantile(valuesOf(steps), 0.3);

  std::vector<Sheet> sheets;
  for (const float edge : kEdgeSteps) {
    if (edge < 2 * usualStep) break;  // Noise would bound regions.
    std::optional<Polygon> outline = outlineAt(steps, grey, edge);
    if (!outline) continue;
    for (Point& corner : *outline) {
      corner = {corner.x * static_cast<double>(width) / static_cast<double>(cols),
                corner.y * static_cast<double>(height) / static_cast<double>(rows)};
    }
    sheets.push_back(sheetInside(*outline, width, height));
  }
  return sheets;
}

Colours cutOut(const Colours& colours, const Sheet& sheet) {
  Colours cut{{}, colours.shrink};
  for (size_t c = 0; c < 3; ++c) cut.planes[c] = Matrix(partOf(colours.planes[c], sheet.box));
  // The paper spreads outward a pixel at a time, which carries its ruling to the edge too.
  Matrix paper = sheet.depth;
  std::vector<std::pair<size_t, size_t>> reached;
  for (size_t y = 0; y < paper.rows(); ++y) {
    for (size_t x = 0; x < paper.cols(); ++x) {
      if (paper[y][x] > 0 && paper[y][x] < 2) reached.emplace_back(x, y);
    }
  }
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto [x, y] = reached[next];
    for (const auto& [toX, toY] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (toX >= paper.cols() || toY >= paper.rows() || paper[toY][toX] > 0) continue;
      paper[toY][toX] = 1;
      for (Matrix& plane : cut.planes) plane[toY][toX] = plane[y][x];
      reached.emplace_back(toX, toY);
    }
  }
  return cut;
}

}  // namespace atlas
