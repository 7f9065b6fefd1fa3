#pragma once

#include "atlas/locks/scene.hpp"
#include "atlas/math/random.hpp"

namespace atlas::locks {

/// Another picture from the one example: moved, mirrored, recoloured and relit, and mostly on a
/// new background. With `quarterTurns` it stands on any of its four sides.
Glimpse augment(const Scene& scene, const Hierarchy& hierarchy, bool quarterTurns, Random& random);

/// The example just as it is, under one of a square's eight symmetries.
Glimpse symmetric(const Scene& scene, const Hierarchy& hierarchy, size_t symmetry);

}  // namespace atlas::locks
