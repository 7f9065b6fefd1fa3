#include "atlas/models/charts/novelty_threshold.hpp"

#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/memory/distance_stats.hpp"

namespace atlas {
namespace {

constexpr float kDoubtWeight = 12;
// The histogram has two thirds of the say after about this many examples.
constexpr float kExamplesToTrust = 32;
// Version 1 files hold the strangeness that this share of their stream exceeded.
constexpr float kStrangeShareInVersion1 = 0.045F;

float strangenessOfAnswer(float surprise, float probability) {
  return surprise + kDoubtWeight * (1 - probability);
}

}  // namespace

void NoveltyThreshold::observe(float surprise, float probability) {
  strangeness_.observe(strangenessOfAnswer(surprise, probability));
}

float NoveltyThreshold::familiarity(float surprise, float probability) const {
  if (strangeness_.count() == 0) return familiarityOf(surprise);
  return std::lerp(strangeness_.shareAbove(strangenessOfAnswer(surprise, probability)),
                   familiarityOf(surprise),
                   std::exp(-static_cast<float>(strangeness_.count()) / kExamplesToTrust));
}

void NoveltyThreshold::read(Reader& in) {
  if (in.version() > 1) return strangeness_.read(in);
  const uint64_t count = in.counter();
  const float limit = in.f32();
  if (count > 0) strangeness_ = Histogram::withQuantile(limit, kStrangeShareInVersion1, count);
}

}  // namespace atlas
