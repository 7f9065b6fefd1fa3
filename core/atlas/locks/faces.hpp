#pragma once

#include "atlas/pictures/picture.hpp"

namespace atlas::locks {

constexpr size_t kFaceSide = 96;

struct Face {
  std::vector<uint8_t> rgba;
  Segmentation segmentation;  ///< Exact, in the ids of `Hierarchy::faces`.

  PictureView picture() const { return {rgba, kFaceSide, kFaceSide}; }
};

/// A drawn face. Its pose, size, shape, hair, colours, light and background all follow from the
/// seed. Face 0 is the plain, upright one from the middle of every range, to learn from.
Face generateFace(uint64_t seed);

}  // namespace atlas::locks
