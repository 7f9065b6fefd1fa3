#include "atlas/pictures/ink.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

// Below this many pixels a picture is a scan of the digit alone: too small for shadows or ruling.
constexpr size_t kLeastScene = 48;
constexpr float kFaintestInk = 0.025F;
constexpr float kClearInk = 0.5F;
// Noise alone reaches about five deviations somewhere in a picture.
constexpr float kLeastDeviations = 7;
// A digit meets the picture's edge in fewer places than this. Ruling and grain meet it in more.
constexpr size_t kClutterCrossings = 10;

size_t sideOf(ConstView image) { return std::max(image.rows(), image.cols()); }

std::ranges::minmax_result<float> rangeOf(ConstView image) {
  return std::ranges::minmax(valuesOf(image));
}

/// Grey, unless ink and ground differ in colour far more than in brightness.
Matrix clearestPlane(const Colours& colours) {
  const auto contrast = [](ConstView plane) {
    const auto [low, high] = rangeOf(plane);
    return high - low;
  };
  Matrix best = colours.grey();
  float most = 2.5F * contrast(best);
  for (const Matrix& plane : colours.planes) {
    if (const float own = contrast(plane); own > most) std::tie(best, most) = std::pair(plane, own);
  }
  return best;
}

/// The deviation of the noise, from the smoothest places: edges of ink must not count.
float noiseOf(ConstView image, size_t gap) {
  std::vector<float> twists;
  for (size_t y = gap; y < image.rows(); ++y) {
    for (size_t x = gap; x < image.cols(); ++x) {
      twists.push_back(
          std::abs(image[y][x] - image[y][x - gap] - image[y - gap][x] + image[y - gap][x - gap]));
    }
  }
  // A twist has twice the deviation, and 30% of a Gaussian lies within 0.385 of one.
  return twists.empty() ? 0 : quantile(std::move(twists), 0.3) / (2 * 0.385F);
}

/// The pixels along the edge, in order.
std::vector<float> rimOf(ConstView image) {
  const size_t right = image.cols() - 1;
  const size_t bottom = image.rows() - 1;
  std::vector<float> rim(image[0].begin(), image[0].end());
  for (size_t y = 1; y <= bottom; ++y) rim.push_back(image[y][right]);
  for (size_t x = right; x > 0; --x) rim.push_back(image[bottom][x - 1]);
  for (size_t y = bottom; y > 1; --y) rim.push_back(image[y - 1][0]);
  return rim;
}

float shareWhere(const std::vector<float>& values, const auto& holds) {
  return static_cast<float>(std::ranges::count_if(values, holds)) /
         static_cast<float>(values.size());
}

std::vector<float> cornersOf(ConstView image) {
  const ConstRow bottom = image[image.rows() - 1];
  return {image[0].front(), image[0].back(), bottom.front(), bottom.back()};
}

/// Whether the ground is the light tone. A thick brush may cover half the picture, so the edge and
/// the corners have a say, unless they are a box with the other tone all round its inside.
bool isGroundLight(ConstView image, const auto& light) {
  const float share = shareWhere(valuesOf(image), light);
  const float votes = share + shareWhere(rimOf(image), light) + shareWhere(cornersOf(image), light);
  const bool lightOutside = votes > 1.5F;
  const auto other = [&](float tone) { return light(tone) != lightOutside; };
  const size_t inset = std::min(image.rows(), image.cols()) / 7;
  const ConstView inside =
      partOf(image, {inset, inset, image.cols() - inset, image.rows() - inset});
  const bool boxed = shareWhere(rimOf(inside), other) > 0.8F &&
                     shareWhere(cornersOf(inside), other) == 1 &&
                     shareWhere(valuesOf(inside), other) > 0.6F &&
                     shareWhere(rimOf(image), other) < 0.5F && inset > 1;
  return lightOutside != boxed;
}

/// The tone of the ground if it is one tone, as in a drawing or a good scan.
std::optional<float> plainGround(ConstView image, float noise) {
  std::vector<float> tones = valuesOf(image);
  const auto [low, high] = std::ranges::minmax(tones);
  const auto light = [middle = (low + high) / 2](float tone) { return tone >= middle; };
  const bool lightGround = isGroundLight(image, light);
  std::erase_if(tones, [&](float tone) { return light(tone) != lightGround; });
  if (tones.empty()) return low;

  const float ground = quantile(tones, 0.5);
  const float slack = 0.02F * (high - low) + 2 * noise;
  const bool even =
      shareWhere(tones, [=](float t) { return std::abs(t - ground) <= slack; }) > 0.7F;
  const bool extreme =
      std::abs(ground - (lightGround ? high : low)) <= (high - low) / 4 + 5 * noise;
  return sideOf(image) < kLeastScene || (even && extreme) ? std::optional(ground) : std::nullopt;
}

/// Whether the marks are darker than what surrounds them. A median follows shadows, not strokes.
bool darkMarks(ConstView image) {
  constexpr size_t kCells = 20;
  constexpr size_t kReach = 3;
  const Matrix coarse = resampled(image, kCells, kCells);
  Matrix around(kCells, kCells);
  for (size_t y = 0; y < kCells; ++y) {
    for (size_t x = 0; x < kCells; ++x) {
      // Centred even at the edge, where a lopsided window would mistake a slope for a mark.
      const size_t down = std::min({kReach, y, kCells - 1 - y});
      const size_t across = std::min({kReach, x, kCells - 1 - x});
      const ConstView window =
          coarse.view().rowRange(y - down, 2 * down + 1).colRange(x - across, 2 * across + 1);
      around[y][x] = quantile(valuesOf(window), 0.5);
    }
  }
  around = resampled(around, image.cols(), image.rows());
  double skew = 0;
  for (size_t y = 0; y < image.rows(); ++y) {
    for (size_t x = 0; x < image.cols(); ++x) {
      const double gap = image[y][x] - around[y][x];
      skew += gap * gap * gap;
    }
  }
  return skew <= 0;
}

/// How far each pixel stands out from the ground, toward the ink's side.
Matrix marksOfPlane(Matrix image) {
  const size_t smoothing = sideOf(image) < kLeastScene ? 0 : 1;
  Matrix smooth = blurred(image, smoothing);
  const float noise = noiseOf(smooth, 2 * smoothing + 1);
  std::optional<float> plain = plainGround(smooth, noise);
  const auto [low, high] = rangeOf(smooth);
  const bool dark = plain ? 2 * *plain >= low + high : darkMarks(smooth);
  if (!dark) {
    for (Matrix* each : {&image, &smooth}) changeEach(*each, [](float tone) { return 1 - tone; });
    if (plain) plain = 1 - *plain;
  }

  // What is too wide for a stroke is a shadow, unless it is as dark as ink on a plain ground.
  // Smoothing spreads light over the edge of a shadow, which would leave a line there.
  Matrix ground = eroded(closed(smooth, sideOf(image) / 8), smoothing);
  if (plain) {
    const float darkest = dark ? low : 1 - high;
    const bool blot = rangeOf(ground).min - darkest < (*plain - darkest) / 4;
    if (blot || smoothing == 0) fill(ground, *plain);
  }
  const float brightest = rangeOf(ground).max;
  for (size_t y = 0; y < image.rows(); ++y) {
    for (size_t x = 0; x < image.cols(); ++x) {
      // Less light means less contrast, for dark ink.
      const float light = dark && brightest > 0 ? std::max(ground[y][x] / brightest, 0.4F) : 1;
      image[y][x] = (ground[y][x] - image[y][x]) / light;
    }
  }
  if (smoothing > 0) {
    // The closing rests on the noise's peaks, a little above the ground.
    const float offset = quantile(valuesOf(image), 0.25) + 0.67F * noiseOf(image, 2);
    changeEach(image, [offset](float mark) { return mark - offset; });
  }
  return image;
}

/// The strongest level that marks reach in many separate places along the edge.
float clutterOf(ConstView marks, float peak) {
  if (sideOf(marks) < kLeastScene) return 0;
  constexpr int kLevels = 40;
  const std::vector<float> rim = rimOf(marks);
  for (int step = kLevels; step > 0; --step) {
    const float level = peak * static_cast<float>(step) / kLevels;
    size_t crossings = 0;
    bool inside = false;
    for (const float mark : rim) {
      crossings += !inside && mark > level ? 1 : 0;
      inside = mark > (inside ? level / 2 : level);
    }
    if (crossings >= kClutterCrossings) return level;
  }
  return 0;
}

struct Marks {
  Matrix strength;
  float peak = 0;
  float noise = 0;
  float clutter = 0;

  Marks(ConstView marks, size_t radius)
      : strength(blurred(marks, radius)),
        peak(rangeOf(strength).max),
        noise(noiseOf(strength, 2 * radius + 2)),
        clutter(clutterOf(strength, peak)) {}

  /// The share of the peak that is not ink's alone.
  float doubt() const { return peak > 0 ? std::max(clutter, 3 * noise) / peak : 1; }
};

}  // namespace

Matrix marksOf(const Colours& colours) { return marksOfPlane(clearestPlane(colours)); }

std::optional<Matrix> inkOf(ConstView marks) {
  Marks best(marks, 0);
  if (best.peak < kFaintestInk) return std::nullopt;
  // Where nothing is darker than the ruling, a little blur leaves even its crossings weaker than
  // twice its lines. A pen is wider.
  if (best.clutter > 0.9F * best.peak) {
    if (const Marks soft(marks, 1); soft.peak < 2 * soft.clutter && soft.noise < soft.peak / 50)
      return std::nullopt;
  }
  // Noise and ruling are finer than a pen's line, so some blur hurts them more.
  for (size_t radius = 1; radius <= std::min<size_t>(3, sideOf(marks) / 40); ++radius) {
    if (best.doubt() < 0.15F) break;
    if (Marks next(marks, radius); next.doubt() < 0.9F * best.doubt()) best = std::move(next);
  }
  // In a tiny scan full of strokes no place is smooth, and the strokes would pass for noise.
  const float inTinyScan = best.peak > kClearInk ? 0 : 4;
  const float deviations = sideOf(marks) < kLeastScene ? inTinyScan : kLeastDeviations;
  if (best.peak < std::max({kFaintestInk / 2, deviations * best.noise, 1.6F * best.clutter})) {
    return std::nullopt;
  }

  // Full ink is what the strong marks usually reach, since one blot may be far above the line.
  const float floor = std::min(std::max(best.clutter, 2 * best.noise), best.peak / 2);
  std::vector<float> strong = valuesOf(best.strength);
  std::erase_if(strong, [&](float mark) { return mark < floor + (best.peak - floor) / 3; });
  const float full = quantile(std::move(strong), 0.7);
  changeEach(best.strength,
             [=](float mark) { return std::clamp((mark - floor) / (full - floor), 0.0F, 1.0F); });
  return std::move(best.strength);
}

}  // namespace atlas
