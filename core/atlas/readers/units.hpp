// Whether a file's numbers are pixels from 0 to 1, pixels from 0 to 255, or neither.
#pragma once

#include "atlas/input/columns.hpp"
#include "atlas/input/origin.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

enum class Units : uint8_t { toOne, to255, features };

/// What the first rows of a file are like.
struct Sample {
  ColumnSurvey columns;
  bool whole = true;
  ColumnSurvey lengths;  ///< One column: each row's length.

  void add(const Datum& example);
  /// True for long rows of about one length, which no few columns make up. Those lose nothing at
  /// unit length, where a table would.
  bool looksLikeEmbeddings() const;
};

/// `origin` is that of the neuron that will get the rows. Throws if they cannot be in its units.
Units findUnits(DataSource::Kind kind, const Sample& sample, const Origin& origin);

/// Brings pixels to 0 to 1. Throws if the row is not in these units.
void convert(Datum& example, Units units);

}  // namespace atlas
