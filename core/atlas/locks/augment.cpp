#include "atlas/locks/augment.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace atlas::locks {
namespace {

float between(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}
float gain(Random& random, double most) { return std::exp(between(random, -most, most)); }

/// A grid of `cells` × `cells` uniform numbers, enlarged bilinearly.
std::vector<float> clouds(size_t cells, size_t side, Random& random) {
  std::vector<float> grid(cells * cells);
  for (float& value : grid) value = between(random, 0, 1);
  const auto place = [&](size_t pixel) {
    const float at = static_cast<float>(pixel * (cells - 1)) / static_cast<float>(side - 1);
    const size_t cell = std::min(static_cast<size_t>(at), cells - 2);
    return std::pair(cell, at - static_cast<float>(cell));
  };
  std::vector<float> out(side * side);
  for (size_t at = 0; at < out.size(); ++at) {
    const auto [row, down] = place(at / side);
    const auto [col, across] = place(at % side);
    const float* top = &grid[row * cells + col];
    out[at] = (1 - down) * (top[0] + across * (top[1] - top[0])) +
              down * (top[cells] + across * (top[cells + 1] - top[cells]));
  }
  return out;
}

/// Tints an oval, so that a sharp edge is no sign of a face.
void stain(Matrix& colours, size_t side, Random& random) {
  const auto length = static_cast<double>(side);
  const std::array<float, 2> centre{between(random, 0, length), between(random, 0, length)};
  const std::array<float, 2> radii{between(random, 0.05 * length, 0.4 * length),
                                   between(random, 0.05 * length, 0.4 * length)};
  const float shade = gain(random, 0.5);
  const std::array<float, 3> tint{gain(random, 0.4), gain(random, 0.4), gain(random, 0.4)};
  for (size_t y = 0, at = 0; y < side; ++y) {
    for (size_t x = 0; x < side; ++x, ++at) {
      const float u = (static_cast<float>(x) - centre[0]) / radii[0];
      const float v = (static_cast<float>(y) - centre[1]) / radii[1];
      if (u * u + v * v >= 1) continue;
      for (size_t c = 0; c < 3; ++c)
        colours[c][at] = std::min(1.0F, colours[c][at] * shade * tint[c]);
    }
  }
}

Matrix backdrop(size_t side, Random& random) {
  const std::vector<float> coarse = clouds(2 + random.below(11), side, random);
  const std::vector<float> fine = clouds(16, side, random);
  const float contrast = between(random, 0, 1);
  const float colourful = between(random, 0, 0.4);
  const float lift = between(random, 0, 0.4);
  const float grain = between(random, 0, 0.3);
  // Photographs mostly have dull backgrounds, and drawings vivid ones.
  const double vivid = random.below(2) == 0 ? 1.1 : 0;
  Matrix colours(3, side * side);
  for (size_t c = 0; c < 3; ++c) {
    const std::vector<float> tint = clouds(3, side, random);
    const float cast = gain(random, vivid);
    for (size_t at = 0; at < tint.size(); ++at) {
      const float tone =
          contrast * coarse[at] + colourful * (tint[at] - 0.5F) + lift + grain * (fine[at] - 0.5F);
      colours[c][at] = std::clamp(cast * tone, 0.0F, 1.0F);
    }
  }
  for (size_t left = random.below(7); left > 0; --left) stain(colours, side, random);
  return colours;
}

struct Dye {
  std::array<float, 3> gains;
  float grey = 0;  ///< The share of its hue that a colour loses first.

  static Dye any(Random& random) {
    const float shade = std::exp(between(random, -1.4, 1));
    const float warmth = gain(random, 0.2);
    return {{shade * warmth, shade, shade / warmth},
            std::clamp(between(random, -1.3, 1.3), 0.0F, 1.0F)};
  }
};

void repaint(Glimpse& samples, const Hierarchy& hierarchy, bool mirrored, Random& random) {
  const auto& freedoms = hierarchy.freedoms();
  const float shade = gain(random, 0.3);
  std::vector<Dye> dyes(freedoms.size(), {{shade, shade, shade}});
  for (size_t i = 0; i < dyes.size(); ++i) {
    if (freedoms[i].recolour) dyes[i] = Dye::any(random);
  }
  const size_t side = samples.side / kSamples;
  const bool replace = random.uniform() < 0.8;
  const Matrix behind = replace ? backdrop(side, random) : Matrix();
  for (size_t y = 0, at = 0; y < samples.side; ++y) {
    for (size_t x = 0; x < samples.side; ++x, ++at) {
      const uint8_t label = samples.labels[at];
      if (label == kIgnored) continue;
      const bool hidden = replace && freedoms[label].background;
      const float green = samples.colours[1][at];
      for (size_t c = 0; c < 3; ++c) {
        float& colour = samples.colours[c][at];
        colour = hidden ? behind[c][y / kSamples * side + x / kSamples]
                        : (colour + dyes[label].grey * (green - colour)) * dyes[label].gains[c];
      }
      if (mirrored) samples.labels[at] = freedoms[label].mirrored;
    }
  }
}

void relight(Glimpse& glimpse, Random& random) {
  std::vector<float> light = clouds(3, glimpse.side, random);
  for (float& value : light) value = std::exp(1.5F * (value - 0.5F));
  const float gamma = gain(random, 0.4);
  for (size_t c = 0; c < 3; ++c) {
    const float balance = gain(random, 0.15);
    for (size_t at = 0; at < light.size(); ++at) {
      float& colour = glimpse.colours[c][at];
      colour = std::pow(std::min(colour * balance * light[at], 1.0F), gamma);
    }
  }
  Ordeal{.noise = 0.01}.spoil(glimpse, random.next());
}

}  // namespace

Glimpse augment(const Scene& scene, const Hierarchy& hierarchy, bool quarterTurns, Random& random) {
  const bool mirrored = random.below(2) == 1;
  const double zoom = gain(random, 0.2);
  Warp warp{random.uniform(-0.3, 0.3), (mirrored ? -zoom : zoom) * gain(random, 0.15), zoom,
            random.uniform(-0.12, 0.12), random.uniform(-0.12, 0.12)};
  if (quarterTurns) warp.turn += static_cast<double>(random.below(4)) * std::numbers::pi / 2;
  Glimpse samples = scene.sample(warp);
  repaint(samples, hierarchy, mirrored, random);
  Glimpse glimpse = samples.reduced();
  relight(glimpse, random);
  return glimpse;
}

Glimpse symmetric(const Scene& scene, const Hierarchy& hierarchy, size_t symmetry) {
  const bool mirrored = symmetry >= 4;
  Glimpse glimpse =
      scene.sample({static_cast<double>(symmetry) * std::numbers::pi / 2, mirrored ? -1.0 : 1.0})
          .reduced();
  for (uint8_t& label : glimpse.labels) {
    if (mirrored && label != kIgnored) label = hierarchy.freedoms()[label].mirrored;
  }
  return glimpse;
}

}  // namespace atlas::locks
