// Operations on fields of unit vectors, one column a pixel, each with its gradient. Zero, equal and
// opposite vectors all give finite values.
#pragma once

#include "atlas/locks/tape.hpp"

namespace atlas::locks {

/// v / √(‖v‖² + 10⁻⁸). In place, so nothing may have used v yet.
Node& unit(Tape& tape, Node& v);

/// The pixels of a square picture that a pixel may attend to.
struct Disc {
  size_t side;
  int radius;
  size_t neighbours;  ///< The most similar, k of them.
};

/// unit(v + Σ exp(4 · (v·q − 1)) · q) over the chosen neighbours q. The choice has no gradient.
Node& attend(Tape& tape, Node& v, const Disc& disc);

/// (vote · whole) · whole.
Node& project(Tape& tape, Node& vote, Node& whole);

/// The slurp update: goes the share t of the way from v to `goal`, along the sphere.
Node& slerp(Tape& tape, Node& v, const Node& goal, float t);

}  // namespace atlas::locks
