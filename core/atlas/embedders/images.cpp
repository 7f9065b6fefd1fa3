#include "atlas/embedders/images.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

/// The pixels that make one of a resized line, and their shares.
struct ResizeTaps {
  size_t first;
  std::vector<float> weights;
};

/// A triangle that widens as the picture shrinks, which is what the networks were trained with.
std::vector<ResizeTaps> triangleTaps(size_t from, size_t to) {
  const double step = static_cast<double>(from) / static_cast<double>(to);
  const double reach = std::max(step, 1.0);
  std::vector<ResizeTaps> all;
  for (size_t out = 0; out < to; ++out) {
    const double centre = (static_cast<double>(out) + 0.5) * step - 0.5;
    ResizeTaps taps{static_cast<size_t>(std::max(std::floor(centre - reach) + 1, 0.0)), {}};
    for (size_t in = taps.first; in < from && static_cast<double>(in) < centre + reach; ++in)
      taps.weights.push_back(
          static_cast<float>(reach - std::abs(static_cast<double>(in) - centre)));
    scale(taps.weights, 1 / std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0F),
          taps.weights);
    all.push_back(std::move(taps));
  }
  return all;
}

}  // namespace

// A network in 8 bits turns a difference in the last bit into one in the third digit. So every sum
// here has one order, and no product is fused with it, whatever the processor.
Embedding prepareImage(const Recipe& recipe, const PictureView& picture) {
  checkPicture(picture);
  const size_t from = std::min(picture.width, picture.height);
  const size_t side = recipe.side;
  const size_t corner = (picture.height - from) / 2 * picture.width + (picture.width - from) / 2;
  const std::vector<ResizeTaps> taps = triangleTaps(from, side);

  // The picture is lowered first, with the three planes of a line side by side. They hold how far a
  // pixel is below white, so that a transparent one is 0 whatever its colour.
  Matrix low(side, 3 * from);
  std::vector<float> line(3 * from);
  std::vector<float> share(3 * from);
  for (size_t y = 0, top = 0; y < from; ++y) {
    const uint8_t* pixel = &picture.rgba[4 * (corner + y * picture.width)];
    for (size_t x = 0; x < from; ++x, pixel += 4) {
      for (size_t c = 0; c < 3; ++c)
        line[c * from + x] = static_cast<float>((255 - pixel[c]) * pixel[3]);
    }
    while (top < side && taps[top].first + taps[top].weights.size() <= y) ++top;
    for (size_t out = top; out < side && taps[out].first <= y; ++out) {
      scale(share, taps[out].weights[y - taps[out].first], line);
      addScaled(low[out], 1, share);
    }
  }

  const auto extent = static_cast<int64_t>(side);
  NetworkPass pass{{1, 3, extent, extent}, {}, std::vector<float>(3 * side * side), {0}, {1}};
  float* next = pass.values.data();
  for (size_t c = 0; c < 3; ++c) {
    const float white = (1 - recipe.mean[c]) / recipe.deviation[c];
    const float factor = 1 / (255 * 255 * recipe.deviation[c]);
    for (size_t y = 0; y < side; ++y) {
      const float* const plane = &low[y][c * from];
      for (const auto& [first, weights] : taps)
        *next++ = white -
                  factor * std::inner_product(weights.begin(), weights.end(), plane + first, 0.0F);
    }
  }
  return {{std::move(pass)}, {1}};
}

}  // namespace atlas
