// From answers whose true label came later, to the least probability that may count as sure.
#pragma once

#include <cstdint>
#include <span>

#include "atlas/input/batch.hpp"

namespace atlas {

/// An answer, and the lesson that followed it.
struct Outcome {
  enum class Route : uint8_t {
    asked,    ///< It was under the limit.
    checked,  ///< It was over the limit, and was drawn for a check.
    unasked,  ///< It was sure, and was taught all the same.
  };

  uint32_t row = 0;  ///< A hash.
  Label truth = 0;
  Label answer = 0;
  float score = 0;   ///< The answer's probability, or 0 if the row was not familiar.
  float chance = 1;  ///< Of a check: how likely it was to be drawn.
  Route route = Route::asked;

  bool wrong() const { return truth != answer; }
};

/// No answer with a lower score is sure, however good the others are.
constexpr float kLeastSureScore = 0.5F;
/// A limit that no score reaches.
constexpr float kNeverSure = 2;

/// The rows of traffic in which one mistake is allowed, but at least 20. It is the unit of all
/// amounts of evidence: a stricter precision needs more.
double rowsPerMistake(float precision);

// These take the oldest outcome first.

/// How many rows of traffic the outcomes stand for.
double trafficOf(std::span<const Outcome> outcomes);
/// The least score from which answers are, together, right as often as `precision` asks.
float limitFor(std::span<const Outcome> outcomes, float precision);
/// From 0 to 1: how far labels that have lately come for the first time outdate the outcomes.
float noveltyOf(std::span<const Outcome> outcomes);
/// Whether answers over the limit have gone wrong far too often, and from which outcome on.
std::optional<size_t> latestChange(std::span<const Outcome> outcomes, float precision);

}  // namespace atlas
