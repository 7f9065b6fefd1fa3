#include "atlas/locks/lock.hpp"

#include <algorithm>
#include <numbers>

#include "atlas/error.hpp"
#include "atlas/locks/sphere.hpp"
#include "atlas/math/decompositions.hpp"

namespace atlas::locks {
namespace {

constexpr size_t kHiddenUnits = 32;
constexpr float kLockRate = 1e-3F;
constexpr double kDegree = std::numbers::pi / 180;

}  // namespace

Lock::Lock(const Angles& start, double target, uint64_t seed, size_t dimensions) {
  if (!std::ranges::all_of(start, [](double angle) { return std::isfinite(angle); })) {
    fail("the parts' angles must be finite numbers");
  }
  if (std::isnan(target) || target < 0 || target > 180)
    fail("the target must be from 0 to 180 degrees, not ", target);
  if (dimensions < 2 || dimensions > 1024)
    fail("dimensions must be from 2 to 1024, not ", dimensions);

  Random random(seed);
  Matrix plane(2, dimensions);
  for (size_t i = 0; i < 2; ++i) std::ranges::generate(plane[i], [&] { return random.gaussian(); });
  orthonormalize(plane);
  whole_ = Matrix(plane.view().rowRange(0, 1));
  parts_ = Matrix(dimensions, start.size());
  for (size_t j = 0; j < start.size(); ++j) {
    const double angle = start[j] * kDegree;
    for (size_t i = 0; i < dimensions; ++i) {
      parts_[i][j] =
          static_cast<float>(std::cos(angle) * plane[0][i] + std::sin(angle) * plane[1][i]);
    }
  }
  target_ = Matrix(1, start.size());
  fill(target_, static_cast<float>(std::cos(target * kDegree)));
  hidden_ = Layer::drawn(kHiddenUnits, dimensions, random);
  output_ = Layer::drawn(dimensions, kHiddenUnits, random);
}

Angles Lock::step() {
  tape_.clear();
  Node& parts = tape_.constant(parts_);
  Node& push = affine(tape_, output_, tanh(tape_, affine(tape_, hidden_, parts)));
  Node& cosines = linear(tape_, tape_.constant(whole_), unit(tape_, add(tape_, parts, push)));
  squaredError(tape_, cosines, target_, 1.0F / 3);
  tape_.backward();
  adam_.step({&hidden_.weights, &hidden_.bias, &output_.weights, &output_.bias}, kLockRate);

  Angles angles{};
  double miss = 0;
  bool locked = true;
  for (size_t j = 0; j < angles.size(); ++j) {
    const double cosine = std::clamp(cosines.value[0][j], -1.0F, 1.0F);
    angles[j] = std::acos(cosine) / kDegree;
    miss += (cosine - target_[0][j]) / 3;
    locked &= std::abs(cosine - target_[0][j]) <= 0.05;
  }
  if (!brokenAt_ && (std::abs(miss) <= 0.02 || miss * miss_ < 0)) brokenAt_ = iteration_;
  lockedAt_ = locked ? std::optional(lockedAt_.value_or(iteration_)) : std::nullopt;
  miss_ = miss;
  ++iteration_;
  return angles;
}

}  // namespace atlas::locks
