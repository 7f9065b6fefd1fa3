#pragma once

#include "atlas/input/patches.hpp"

namespace atlas {

/// A layer's prototypes laid out for the eye: on a grid, with similar ones as neighbours.
struct PrototypeMap {
  size_t columns;
  /// In reading order. Each is a 6×6 colour picture, stretched to run from 0 to 1.
  Matrix tiles;
};

PrototypeMap mapOf(ConstView prototypes);

}  // namespace atlas
