#include "atlas/pictures/blots.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace atlas {
namespace {

struct Pixel {
  size_t x;
  size_t y;
};

struct Blot {
  Box box;
  float mass = 0;
  std::vector<Pixel> pixels;  ///< With the faint ones around its outline.
};

Box around(const Box& a, const Box& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

size_t gapBetween(const Box& a, const Box& b) {
  const Box both = around(a, b);
  return std::max(both.width() - std::min(both.width(), a.width() + b.width()),
                  both.height() - std::min(both.height(), a.height() + b.height()));
}

/// Takes the blot at `start` out of `rest`.
Blot lift(View rest, Pixel start) {
  Blot blot{{start.x, start.y, start.x + 1, start.y + 1}, 0, {}};
  std::vector<Pixel> open;
  const auto take = [&](size_t x, size_t y) {
    if (x >= rest.cols() || y >= rest.rows() || rest[y][x] == 0) return;
    blot.pixels.push_back({x, y});
    blot.mass += rest[y][x];
    if (std::exchange(rest[y][x], 0.0F) <= kStrokeInk) return;
    open.push_back({x, y});
    blot.box = around(blot.box, {x, y, x + 1, y + 1});
  };
  take(start.x, start.y);
  while (!open.empty()) {
    const Pixel at = open.back();
    open.pop_back();
    // Before the first pixel is the largest number, which `take` refuses.
    for (const size_t y : {at.y - 1, at.y, at.y + 1}) {
      for (const size_t x : {at.x - 1, at.x, at.x + 1}) take(x, y);
    }
  }
  return blot;
}

/// Takes all strokes out of `ink`, the heaviest first.
std::vector<Blot> liftAll(View ink) {
  std::vector<Blot> blots;
  for (size_t y = 0; y < ink.rows(); ++y) {
    for (size_t x = 0; x < ink.cols(); ++x) {
      if (ink[y][x] > kStrokeInk) blots.push_back(lift(ink, {x, y}));
    }
  }
  std::ranges::stable_sort(blots, std::greater(), &Blot::mass);
  return blots;
}

/// The heavier a blot, the further off it may lie. A speck must nearly touch.
bool belongs(const Blot& blot, const Box& box, float mass) {
  const float reach = std::min(4 * blot.mass / mass, 0.6F);
  return static_cast<float>(gapBetween(blot.box, box)) <= reach * static_cast<float>(box.side()) &&
         blot.mass > 0.01F * mass;
}

}  // namespace

double penWidth(ConstView ink) {
  double area = 0;
  double outline = 0;
  for (size_t y = 1; y < ink.rows(); ++y) {
    for (size_t x = 1; x < ink.cols(); ++x) {
      area += ink[y][x];
      outline += std::hypot(ink[y][x] - ink[y - 1][x], ink[y][x] - ink[y][x - 1]);
    }
  }
  return outline > 0 ? 2 * area / outline : 0;
}

void dropScraps(View ink) {
  Matrix rest(ink);
  const std::vector<Blot> blots = liftAll(rest);
  const auto across = static_cast<size_t>(kMarginShare * static_cast<double>(ink.cols()));
  const auto down = static_cast<size_t>(kMarginShare * static_cast<double>(ink.rows()));
  const auto inMargin = [&](const Blot& blot) {
    return std::ranges::all_of(blot.pixels, [&](Pixel at) {
      return ink[at.y][at.x] <= kStrokeInk || at.x < across || at.y < down ||
             at.x >= ink.cols() - across || at.y >= ink.rows() - down;
    });
  };
  const auto atEdge = [&](const Box& box) {
    return box.left == 0 || box.top == 0 || box.right == ink.cols() || box.bottom == ink.rows();
  };
  const auto digit = std::ranges::find_if_not(blots, inMargin);
  if (digit == blots.end() || atEdge(digit->box) || 4 * digit->box.height() < ink.rows()) return;
  for (const Blot& blot : blots) {
    const Box& box = blot.box;
    const bool corner = 2 * box.width() > across && box.height() > down &&
                        blot.mass < 0.6F * static_cast<float>(box.width() * box.height());
    // The bar of a 5 may reach the edge, but it stays near the 5.
    const bool stray = atEdge(box) && 8 * gapBetween(box, digit->box) > digit->box.side();
    if (!(corner || stray) || !inMargin(blot)) continue;
    for (const auto [x, y] : blot.pixels) ink[y][x] = 0;
  }
}

bool dropBlotsWithin(View ink, const std::function<bool(size_t, size_t)>& within) {
  Matrix rest(ink);
  bool anyLeft = false;
  for (const Blot& blot : liftAll(rest)) {
    if (std::ranges::all_of(blot.pixels, [&](Pixel at) { return within(at.x, at.y); })) {
      for (const auto [x, y] : blot.pixels) ink[y][x] = 0;
    } else {
      anyLeft = true;
    }
  }
  return anyLeft;
}

Box keepLargestBlot(View ink) {
  const Matrix all(ink);
  const std::vector<Blot> blots = liftAll(ink);
  const Blot& largest = *std::ranges::max_element(
      blots, {}, [](const Blot& blot) { return blot.box.width() * blot.box.height(); });
  fill(ink, 0);
  for (const auto [x, y] : largest.pixels) ink[y][x] = all[y][x];
  return largest.box;
}

Box keepMainBlots(View ink) {
  constexpr size_t kMostBlots = 200;
  const Matrix all(ink);
  std::vector<Blot> blots = liftAll(ink);
  blots.resize(std::min(blots.size(), kMostBlots));

  fill(ink, 0);
  Box box = blots.front().box;
  const float mass = blots.front().mass;
  for (auto next = blots.begin(); next != blots.end();) {
    box = around(box, next->box);
    for (const auto [x, y] : next->pixels) ink[y][x] = all[y][x];
    blots.erase(next);
    next = std::ranges::find_if(blots, [&](const Blot& blot) { return belongs(blot, box, mass); });
  }
  return box;
}

}  // namespace atlas
