#include "atlas/embedders/images.hpp"

#include <algorithm>
#include <cmath>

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
    scale(taps.weights, 1 / sumOf(taps.weights), taps.weights);
    all.push_back(std::move(taps));
  }
  return all;
}

}  // namespace

Embedding prepareImage(const Recipe& recipe, const PictureView& picture) {
  checkPicture(picture);
  const size_t from = std::min(picture.width, picture.height);
  const size_t side = recipe.side;
  const size_t corner = (picture.height - from) / 2 * picture.width + (picture.width - from) / 2;
  const std::vector<ResizeTaps> taps = triangleTaps(from, side);

  // Each line is narrowed first, to its three planes side by side. They hold how far a pixel is
  // below white, so that a transparent one is 0 whatever its colour.
  Matrix narrow(from, 3 * side);
  Matrix line(3, from);
  for (size_t y = 0; y < from; ++y) {
    const uint8_t* pixel = &picture.rgba[4 * (corner + y * picture.width)];
    for (size_t x = 0; x < from; ++x, pixel += 4) {
      for (size_t c = 0; c < 3; ++c) line[c][x] = static_cast<float>((255 - pixel[c]) * pixel[3]);
    }
    for (size_t col = 0; col < 3 * side; ++col) {
      const auto& [first, weights] = taps[col % side];
      narrow[y][col] = dot(weights, line[col / side].subspan(first, weights.size()));
    }
  }

  const auto extent = static_cast<int64_t>(side);
  NetworkPass pass{{1, 3, extent, extent}, {}, std::vector<float>(3 * side * side), {0}, {1}};
  for (size_t c = 0; c < 3; ++c) {
    for (size_t y = 0; y < side; ++y) {
      const Row out = std::span(pass.values).subspan((c * side + y) * side, side);
      std::ranges::fill(out, (1 - recipe.mean[c]) / recipe.deviation[c]);
      for (size_t in = taps[y].first; const float weight : taps[y].weights) {
        addScaled(out, -weight / (255 * 255 * recipe.deviation[c]),
                  narrow[in++].subspan(c * side, side));
      }
    }
  }
  return {{std::move(pass)}, {1}};
}

}  // namespace atlas
