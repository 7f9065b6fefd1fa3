// Which of a table's columns are its inputs and its labels, and which are left out.
#pragma once

#include "atlas/input/table.hpp"
#include "atlas/readers/csv_shape.hpp"

namespace atlas {

struct CsvColumns {
  /// What the neuron remembers, or is to remember.
  TableColumns layout;
  Rows inputs;  ///< In the neuron's order.
  std::optional<size_t> label;
  bool numberedLabels = false;
  Rows vacant;                     ///< Left out, since they have no name and no contents.
  std::vector<std::string> notes;  ///< On the others that were left out unasked.
};

/// By the columns that the neuron remembers, or else by what they hold. Throws rather than guess
/// between two readings, and names the option that settles it.
CsvColumns findColumns(const CsvShape& shape, const ReadOptions& options);

/// With either decimal mark, so it serves only to judge a column.
Cell looseCellIn(std::string_view text);

}  // namespace atlas
