// Finds the paper in a photograph: a smooth region with four straight sides, which the picture's
// edge may cut. The inside of a printed or drawn box is such a region too.
#pragma once

#include <vector>

#include "atlas/pictures/picture.hpp"

namespace atlas {

struct Sheet {
  Box box;
  /// For each pixel of the box, how far it is from the nearest one off the sheet.
  Matrix depth;
};

/// What may be a sheet, the likeliest first. None if the paper fills the picture.
std::vector<Sheet> sheetsIn(const Colours& colours);

/// The sheet's box, with the paper continued over the desk.
Colours cutOut(const Colours& colours, const Sheet& sheet);

}  // namespace atlas
