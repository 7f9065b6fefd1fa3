// Finds straight lines of ink that are nearly level or nearly upright, and rubs them out.
#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A line is described as if it were level: an upright one lies in the transposed picture.
struct Line {
  /// What the line covers of one column. `bottom` is past the last row.
  struct Slice {
    int top;
    int bottom;
    bool met;  ///< Other ink meets the line here, so its rows are those of its neighbours.
  };

  bool upright = false;
  int first = 0;  ///< The column of the first slice.
  std::vector<Slice> slices;
  int thickness = 0;

  int length() const { return static_cast<int>(slices.size()); }
  int end() const { return first + length(); }
  /// The slice in this column, or the nearest one.
  const Slice& at(int column) const;
  double middleAt(int column) const { return (at(column).top + at(column).bottom) / 2.0; }
  double middle() const { return middleAt(first + length() / 2); }
};

/// A pixel of a picture, as a level or an upright line sees it. Outside the picture it is 0.
float pixelAt(ConstView image, bool upright, int column, int row);

/// The lines in ink from 0 to 1, a digit's own included.
std::vector<Line> linesIn(ConstView ink);

/// The marks without these lines. A stroke that crosses or touches one stays whole.
Matrix withoutLines(ConstView marks, const std::vector<Line>& lines);

/// Sets the pixels of a line to 1.
void drawLine(const Line& line, View ink);

}  // namespace atlas
