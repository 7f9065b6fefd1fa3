#include "atlas/locks/sight.hpp"

#include <cmath>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas::locks {
namespace {

constexpr size_t kPatchSide = 14;
constexpr size_t kGlanceAlong = 8;
constexpr size_t kTurns = 4;
/// In cosines. Most pictures come upright, so a doubtful one stays as it is.
constexpr float kLeadToTurn = 0.2F;

void appendTurned(NetworkInput& input, const Glimpse& samples, size_t turn) {
  const std::vector<size_t> origins = originsIn(turn, input.side);
  for (size_t c = 0; c < 3; ++c) {
    const ConstView plane(samples.colours[c].data(), samples.side, samples.side);
    const std::vector<float> sized = valuesOf(resampled(plane, input.side, input.side));
    for (const size_t at : origins) input.values.push_back(sized[at]);
  }
}

}  // namespace

Sight::Sight(Glimpse samples, ConstRow upright)
    : glimpse_(samples.reduced()),
      stage_(upright.empty() ? Stage::looking : Stage::glancing),
      samples_(std::move(samples)),
      upright_(upright.begin(), upright.end()) {}

std::optional<NetworkInput> Sight::wanted() const {
  if (stage_ == Stage::done) return std::nullopt;
  const bool glancing = stage_ == Stage::glancing;
  NetworkInput input{
      glancing ? kTurns : 1, kPatchSide * (glancing ? kGlanceAlong : kPatchesAlong), {}};
  for (size_t i = 0; i < input.pictures; ++i) appendTurned(input, samples_, turn_ + i);
  return input;
}

void Sight::take(ConstRow features) {
  const bool glancing = stage_ == Stage::glancing;
  const size_t patches =
      glancing ? kTurns * kGlanceAlong * kGlanceAlong : kPatchesAlong * kPatchesAlong;
  if (features.size() != kFeatures * patches || !allWithin(features, 2))
    fail("the network did not give features for each patch");
  if (glancing) return takeGlances(features);
  const std::vector<size_t> origins = originsIn(turn_, kPatchesAlong);
  patches_.reshape(kFeatures, patches);
  for (size_t i = 0; i < kFeatures; ++i) {
    for (size_t at = 0; at < patches; ++at) patches_[i][origins[at]] = features[i * patches + at];
  }
  samples_ = Glimpse();
  stage_ = Stage::done;
}

void Sight::takeGlances(ConstRow features) {
  constexpr size_t kEach = kGlanceAlong * kGlanceAlong;
  bearings_ = Matrix(kTurns, kFeatures);
  std::vector<float> mean(kFeatures);
  for (size_t turn = 0; turn < kTurns; ++turn) {
    for (size_t i = 0; i < kFeatures; ++i)
      bearings_[turn][i] = sumOf(features.subspan((turn * kFeatures + i) * kEach, kEach));
    addScaled(mean, 1.0F / kTurns, bearings_[turn]);
  }
  float best = -1;
  for (size_t turn = 0; turn < kTurns; ++turn) {
    const Row own = bearings_[turn];
    scale(own, 1 / std::sqrt(subtractAndSquare(own, mean) + 1e-6F), own);
    const float match = dot(own, upright_) + (turn == 0 ? kLeadToTurn : 0);
    if (match <= best) continue;
    best = match;
    turn_ = turn;
  }
  stage_ = Stage::looking;
}

}  // namespace atlas::locks
