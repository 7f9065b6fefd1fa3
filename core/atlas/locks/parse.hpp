#pragma once

#include "atlas/locks/machine.hpp"

namespace atlas::locks {

/// For each level, each pixel's class. A pixel's path is its classes from the finest level up.
using Maps = std::vector<std::vector<uint8_t>>;

struct Parse {
  Maps maps;
  std::vector<Matrix> column;       ///< The vectors of the picture as it was given.
  std::vector<float> disagreement;  ///< Of each pair of levels.
};

/// A machine with quarter-turns looks at all four and at their mirror images, and adds up its
/// heads' probabilities, so that a turned picture gets the same parse, turned.
Parse parse(Machine& machine, const Glimpse& glimpse, size_t rounds, Pass& pass);

/// Whether each class on a pixel's path is a part of the next. Nothing forces the heads to that.
bool onValidPath(const Hierarchy& hierarchy, const Maps& maps, size_t pixel);

struct Branch {
  size_t level;
  size_t label;
  size_t pixels = 0;
  Box box;
  std::vector<Branch> parts;
};

/// The wholes of the top level with their parts, from the pixels on valid paths.
std::vector<Branch> treeOf(const Hierarchy& hierarchy, const Maps& maps, size_t side);

/// Three rows from 0 to 1, in which like vectors have like colours: the islands of agreement.
Matrix islandsOf(ConstView vectors);

}  // namespace atlas::locks
