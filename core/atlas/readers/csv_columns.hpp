// Which of a table's columns are its inputs and its labels, and which are left out.
#pragma once

#include "atlas/input/column_roles.hpp"
#include "atlas/readers/csv_shape.hpp"

namespace atlas {

struct CsvColumns {
  /// What the neuron remembers, or is to remember.
  TableColumns layout;
  Rows places;           ///< Of each of those in the file.
  Rows categorical;      ///< As the user says.
  bool guessed = false;  ///< The layout is not the neuron's.
  std::optional<size_t> label;
  Rows vacant;                     ///< Left out, since they have no name and no contents.
  std::vector<std::string> notes;  ///< On those that the neuron does not know.
};

/// Adds one column of the first rows.
void addSample(const CsvShape& shape, size_t col, ColumnProfile& profile);

/// By the columns that the neuron remembers, or else by what they hold. Throws rather than guess
/// between two readings, and names the option that settles it.
CsvColumns findColumns(const CsvShape& shape, const ReadOptions& options);

}  // namespace atlas
