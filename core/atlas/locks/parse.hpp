#pragma once

#include "atlas/locks/machine.hpp"

namespace atlas::locks {

/// For each level, each pixel's class. A pixel's path is its classes from the finest level up.
using Maps = std::vector<std::vector<uint8_t>>;

struct Parse {
  Maps maps;
  /// The pixels at which the levels' own answers were a path already.
  size_t validPaths = 0;
  // These two are the small encoder's.
  std::vector<Matrix> column{};       ///< The vectors of the picture as it was given.
  std::vector<float> disagreement{};  ///< Of each pair of levels.
};

/// Each pixel gets the likeliest path through the hierarchy, so a parse is always a tree. With
/// quarter-turns, the small encoder looks at all four and at their mirror images and adds up its
/// heads' probabilities, so that a turned picture gets the same parse, turned.
Parse parse(Machine& machine, const Sight& sight, size_t rounds, Pass& pass);

/// From each pixel's finest class.
Maps mapsOf(const Hierarchy& hierarchy, const std::vector<uint8_t>& finest);

struct Branch {
  size_t level;
  size_t label;
  size_t pixels = 0;
  Box box;
  std::vector<Branch> parts;
};

/// The wholes of the top level with their parts.
std::vector<Branch> treeOf(const Maps& maps, size_t side);

/// Three rows from 0 to 1, in which like vectors have like colours: the islands of agreement.
Matrix islandsOf(ConstView vectors);

}  // namespace atlas::locks
