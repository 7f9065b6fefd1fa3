// Which of a table's columns are its numbers, its labels and its index.
#pragma once

#include <span>

#include "atlas/readers/csv_shape.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

struct CsvColumns {
  std::vector<size_t> inputs;
  std::optional<size_t> label;
  bool numberedLabels = false;
  std::vector<size_t> indices;  ///< Left out, since they only name the rows.
  std::vector<size_t> vacant;   ///< Left out, since they have no name and no contents.
};

/// Throws rather than guess between two readings, and names the option that settles it.
CsvColumns findColumns(const CsvShape& shape, const ReadOptions& options);

/// For a message: by its name if it has one, and else by its number from 0.
std::string columnName(std::span<const std::string> names, size_t col);

}  // namespace atlas
