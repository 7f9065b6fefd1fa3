#pragma once

#include <algorithm>
#include <cmath>

#include "atlas/model/answer.hpp"

namespace atlas {

/// Under this familiarity, an answer loses trust quickly.
constexpr float kFarOut = 0.01F;

/// Says whether the answer is familiar. Probabilities only compare the known classes, so for an
/// input that is likely none of them they move towards equal shares: a little at the limit of
/// familiarity, and more the stranger it is.
inline void judgeFamiliarity(Answer& answer, float leastFamiliarity, size_t classes) {
  constexpr float kMostTrust = 0.96F;
  answer.familiar = answer.familiarity >= leastFamiliarity;
  if (answer.familiar) return;
  const float trust =
      kMostTrust * std::pow(std::min(answer.familiarity / kFarOut, 1.0F) + 1e-6F, 0.125F);
  // A single class has no other to share with, so the rest goes to none.
  const float equal = 1 / static_cast<float>(std::max<size_t>(classes, 2));
  for (RankedClass& each : answer.ranking)
    each.probability = std::lerp(equal, each.probability, trust);
  answer.probability = std::lerp(equal, answer.probability, trust);
}

}  // namespace atlas
