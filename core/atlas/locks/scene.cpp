#include "atlas/locks/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/math/random.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas::locks {
namespace {

size_t pixelAt(double position, size_t size) {
  return static_cast<size_t>(std::clamp(position, 0.0, static_cast<double>(size - 1)));
}

/// One axis of a scene: where its samples lie in the picture.
struct Axis {
  double start;
  double step;

  Axis(size_t first, size_t length, size_t samples)
      : start(static_cast<double>(first) - static_cast<double>(length) / 2),
        step(2 * static_cast<double>(length) / static_cast<double>(samples)) {}
  double at(size_t sample, double within) const {
    return start + (static_cast<double>(sample) + within) * step;
  }

  /// How often to enlarge a plane, so that a sample is about a pixel and sees no blocks.
  size_t zoomFor(size_t shrink) const {
    return static_cast<size_t>(
        std::clamp(std::round(static_cast<double>(shrink) / step), 1.0, 16.0));
  }

  /// The first and last pixel under a sample, in such a plane that starts at `origin`.
  std::pair<size_t, size_t> under(size_t sample, size_t origin, size_t shrink, size_t size) const {
    const auto zoom = static_cast<double>(zoomFor(shrink));
    const double inset = std::min(0.5, 0.499 / step / zoom);
    const auto pixel = [&](double within) {
      const double from = at(sample, within) - static_cast<double>(origin);
      return pixelAt(from * zoom / static_cast<double>(shrink), size);
    };
    return {pixel(inset), pixel(1 - inset)};
  }
};

uint8_t commonest(const std::array<uint8_t, kSamples * kSamples>& labels) {
  if (std::ranges::count(labels, labels[0]) == std::ssize(labels)) return labels[0];
  // The lowest of equals, so that turning a picture does not change the choice.
  return std::ranges::min(labels, {}, [&](uint8_t label) {
    return std::pair(-std::ranges::count(labels, label), label);
  });
}

}  // namespace

Glimpse Glimpse::reduced() const {
  Glimpse small(side / kSamples);
  for (size_t at = 0; at < small.labels.size(); ++at) {
    std::array<uint8_t, kSamples * kSamples> block{};
    const size_t corner = kSamples * (at / small.side * side + at % small.side);
    for (size_t i = 0; i < block.size(); ++i) {
      const size_t from = corner + i / kSamples * side + i % kSamples;
      block[i] = labels[from];
      for (size_t c = 0; c < 3; ++c)
        small.colours[c][at] += colours[c][from] * (1.0F / block.size());
    }
    small.labels[at] = commonest(block);
  }
  return small;
}

std::vector<size_t> originsIn(size_t symmetry, size_t side) {
  std::vector<size_t> origins(side * side);
  for (size_t at = 0; at < origins.size(); ++at) {
    size_t x = at % side;
    size_t y = at / side;
    for (size_t turn = 0; turn < symmetry % 4; ++turn) y = std::exchange(x, side - 1 - y);
    origins[at] = y * side + (symmetry < 4 ? x : side - 1 - x);
  }
  return origins;
}

Scene::Scene(const PictureView& picture, const std::optional<Box>& crop, size_t side)
    : width_(picture.width),
      height_(picture.height),
      window_(crop.value_or(Box{0, 0, width_, height_})),
      around_(2 * kSamples * side) {
  checkPicture(picture);
  if (window_.left >= window_.right || window_.top >= window_.bottom || window_.right > width_ ||
      window_.bottom > height_) {
    fail("the crop ", window_.left, ",", window_.top, ",", window_.width(), ",", window_.height(),
         " is empty or reaches outside the picture of ", width_, "×", height_, " pixels");
  }
  const Axis across(window_.left, window_.width(), around_.side);
  const Axis down(window_.top, window_.height(), around_.side);
  const Box part{pixelAt(across.start, width_), pixelAt(down.start, height_),
                 pixelAt(across.at(around_.side, 0), width_) + 1,
                 pixelAt(down.at(around_.side, 0), height_) + 1};
  Colours source = coloursOf(picture, part);
  for (Matrix& plane : source.planes) {
    plane = resampled(plane, plane.cols() * across.zoomFor(source.shrink),
                      plane.rows() * down.zoomFor(source.shrink));
  }
  for (size_t y = 0; y < around_.side; ++y) {
    const auto [top, bottom] = down.under(y, part.top, source.shrink, source.planes[0].rows());
    for (size_t x = 0; x < around_.side; ++x) {
      const auto [left, right] = across.under(x, part.left, source.shrink, source.planes[0].cols());
      for (size_t c = 0; c < 3; ++c) {
        float sum = 0;
        for (size_t row = top; row <= bottom; ++row) {
          for (size_t col = left; col <= right; ++col) sum += source.planes[c][row][col];
        }
        around_.colours[c][y * around_.side + x] =
            sum / static_cast<float>((bottom + 1 - top) * (right + 1 - left));
      }
    }
  }
}

void Scene::label(const Segmentation& segmentation, const Hierarchy& hierarchy) {
  if (segmentation.width != width_ || segmentation.height != height_) {
    fail("the segmentation has ", segmentation.width, "×", segmentation.height,
         " pixels, but the picture has ", width_, "×", height_);
  }
  if (segmentation.ids.size() != width_ * height_) {
    fail("the segmentation needs ", width_ * height_, " ids, not ", segmentation.ids.size());
  }
  // Also the ids that no sample hits, so that a wrong hierarchy never passes by luck.
  for (size_t i = 0; i < segmentation.ids.size(); ++i) {
    if (i == 0 || segmentation.ids[i] != segmentation.ids[i - 1])
      hierarchy.classOf(segmentation.ids[i]);
  }
  const Axis across(window_.left, window_.width(), around_.side);
  const Axis down(window_.top, window_.height(), around_.side);
  for (size_t at = 0; at < around_.labels.size(); ++at) {
    const size_t x = pixelAt(across.at(at % around_.side, 0.5), width_);
    const size_t y = pixelAt(down.at(at / around_.side, 0.5), height_);
    around_.labels[at] = hierarchy.classOf(segmentation.ids[y * width_ + x]);
  }
}

Glimpse Scene::sample(const Warp& warp) const {
  Glimpse seen(around_.side / 2);
  const auto side = static_cast<double>(seen.side);
  const double cosine = std::cos(warp.turn);
  const double sine = std::sin(warp.turn);
  for (size_t row = 0, at = 0; row < seen.side; ++row) {
    for (size_t col = 0; col < seen.side; ++col, ++at) {
      const double x = static_cast<double>(col) + 0.5 - side / 2;
      const double y = static_cast<double>(row) + 0.5 - side / 2;
      const size_t from =
          pixelAt(side * (1 + warp.y) + warp.height * (sine * x + cosine * y), around_.side) *
              around_.side +
          pixelAt(side * (1 + warp.x) + warp.width * (cosine * x - sine * y), around_.side);
      seen.labels[at] = around_.labels[from];
      for (size_t c = 0; c < 3; ++c) seen.colours[c][at] = around_.colours[c][from];
    }
  }
  return seen;
}

void Ordeal::check() const {
  if (!std::isfinite(degrees)) fail("the turn must be a finite number of degrees");
  for (const double share : {noise, cover, coverX, coverY}) {
    if (std::isnan(share) || share < 0 || share > 1)
      fail("noise and cover must be from 0 to 1, not ", share);
  }
}

Glimpse Ordeal::turned(const Scene& scene) const {
  check();
  return scene.sample({std::fmod(degrees, 360) * std::numbers::pi / 180});
}

Glimpse Ordeal::glimpseOf(const Scene& scene, uint64_t seed) const {
  Glimpse glimpse = turned(scene).reduced();
  spoil(glimpse, seed);
  return glimpse;
}

void Ordeal::spoil(Glimpse& glimpse, uint64_t seed) const {
  Random random(seed);
  const auto near = [&](size_t pixel, double centre) {
    return std::abs((static_cast<double>(pixel) + 0.5) / static_cast<double>(glimpse.side) -
                    centre) < cover / 2;
  };
  for (size_t at = 0; at < glimpse.labels.size(); ++at) {
    const bool covered = near(at % glimpse.side, coverX) && near(at / glimpse.side, coverY);
    for (size_t c = 0; c < 3; ++c) {
      float& colour = glimpse.colours[c][at];
      if (covered) colour = 0.5F;
      if (noise > 0)
        colour = std::clamp(colour + static_cast<float>(noise) * random.gaussian(), 0.0F, 1.0F);
    }
  }
}

}  // namespace atlas::locks
