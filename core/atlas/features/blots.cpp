#include "atlas/features/blots.hpp"

#include <algorithm>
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

/// The heavier a blot, the further off it may lie. A speck must nearly touch.
bool belongs(const Blot& blot, const Box& box, float mass) {
  const float reach = std::min(4 * blot.mass / mass, 0.6F);
  return static_cast<float>(gapBetween(blot.box, box)) <= reach * static_cast<float>(box.side()) &&
         blot.mass > 0.01F * mass;
}

/// The table beside the paper fills a whole edge of the picture. So may a stroke of a tightly cut
/// digit, but then no large blot stands clear of all edges.
void dropTable(std::vector<Blot>& blots, ConstView ink) {
  const auto clear = [&](const Blot& blot) {
    const Box& box = blot.box;
    return box.left > 0 && box.top > 0 && box.right < ink.cols() && box.bottom < ink.rows() &&
           6 * box.side() > std::max(ink.rows(), ink.cols());
  };
  if (std::ranges::none_of(blots, clear)) return;
  std::erase_if(blots, [&](const Blot& blot) {
    const auto fills = [&](size_t Pixel::* axis, size_t size, size_t length) {
      const auto most = std::max(std::ranges::count(blot.pixels, 0, axis),
                                 std::ranges::count(blot.pixels, size - 1, axis));
      return !clear(blot) && 10 * static_cast<size_t>(most) > 9 * length;
    };
    return fills(&Pixel::x, ink.cols(), ink.rows()) || fills(&Pixel::y, ink.rows(), ink.cols());
  });
}

}  // namespace

Box keepMainBlots(View ink) {
  constexpr size_t kMostBlots = 200;
  const Matrix all(ink);
  std::vector<Blot> blots;
  for (size_t y = 0; y < ink.rows(); ++y) {
    for (size_t x = 0; x < ink.cols(); ++x) {
      if (ink[y][x] > kStrokeInk) blots.push_back(lift(ink, {x, y}));
    }
  }
  dropTable(blots, ink);
  std::ranges::stable_sort(blots, std::greater(), &Blot::mass);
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
