#pragma once

#include "atlas/math/kernels.hpp"

namespace atlas {

/// A level such that the `odds` up to it add up to `most` at most. It says which classes are
/// unlikely enough, all together, to be guessed.
inline float cutForTail(ConstRow odds, float most) {
  // It ends at the latest once the cut is under `most` over the number of classes.
  float cut = most;
  while (sumUpTo(odds, cut) > most) cut *= 0.6F;
  return cut;
}

}  // namespace atlas
