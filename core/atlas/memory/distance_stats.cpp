#include "atlas/memory/distance_stats.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

constexpr float kLongestMemory = 512;
// With fewer examples the running mean is too noisy for its minimum to mean anything.
constexpr uint64_t kSteadyCount = 256;
// A few examples, or equal ones, do not show how much a class really varies.
constexpr float kLeastDeviation = 0.25F;
// A repeated example lies at distance 0, whose logarithm would outweigh all the others.
constexpr float kMostLogDrop = 2;

float logOf(float distance) { return std::log(std::max(distance, 1e-30F)); }

}  // namespace

void DistanceStats::observe(float distance) {
  float value = logOf(distance);
  if (count_ > 0) value = std::max(value, recent_.mean - kMostLogDrop);
  // About the latest third of the examples count.
  const float share = std::max(3 / (static_cast<float>(count_++) + 3), 1 / kLongestMemory);
  const float gap = value - recent_.mean;
  recent_ = {recent_.mean + share * gap, (1 - share) * (recent_.variance + share * gap * gap)};
  if (count_ <= kSteadyCount || recent_.mean < best_.mean) best_ = recent_;
}

void DistanceStats::merge(const DistanceStats& other) {
  const uint64_t both = addCounts(count_, other.count_);
  if (other.count_ > count_) *this = other;
  count_ = both;
}

float DistanceStats::surprise(float distance) const {
  return (logOf(distance) - best_.mean) / std::max(std::sqrt(best_.variance), kLeastDeviation);
}

void DistanceStats::write(Writer& out) const {
  out.u64(count_);
  for (const float value : {recent_.mean, recent_.variance, best_.mean, best_.variance})
    out.f32(value);
}

void DistanceStats::read(Reader& in) {
  count_ = in.u64();
  for (float* value : {&recent_.mean, &recent_.variance, &best_.mean, &best_.variance})
    *value = in.f32();
  Reader::require(recent_.variance >= 0 && best_.variance >= 0);
}

float familiarityOf(float surprise) {
  return std::erfc(surprise / std::numbers::sqrt2_v<float>) / 2;
}

}  // namespace atlas
