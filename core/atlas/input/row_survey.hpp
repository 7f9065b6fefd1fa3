#pragma once

#include "atlas/input/columns.hpp"

namespace atlas {

/// Shorter rows are not taken for pictures or embeddings.
constexpr size_t kLeastLongRow = 64;
/// The brightest pixel, allowing for rounding.
constexpr float kAboutOne = 1.001F;

bool allWhole(ConstRow row);

/// What some first rows are like, which tells what kind of input they are.
struct RowSurvey {
  /// Rows with a gap or a category. The other fields leave them out.
  uint64_t irregular = 0;
  ColumnSurvey columns;
  bool whole = true;
  std::vector<float> lengths;  ///< Of the rows that are not all 0.

  void add(ConstRow row);
  /// Too many to be slips in a file of pictures or embeddings.
  bool oftenIrregular() const { return 10 * irregular > columns.rows(); }
  /// Whether the numbers run from 0 to 1, or as pixels do up to 255.
  bool hasPixelRange() const;
  /// True for square pictures in that range.
  bool looksLikePixels() const;
  /// True for long rows of about one length, which no few columns make up. Those lose nothing at
  /// unit length, where a table would.
  bool looksLikeEmbeddings() const;
};

}  // namespace atlas
