// Where the table is in a CSV file, and how it is written, judged by its first records.
#pragma once

#include <string>
#include <vector>

#include "atlas/readers/records.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

struct CsvShape {
  char delimiter = ',';
  /// One for each column, and empty ones if there is no header.
  std::vector<std::string> names;
  uint64_t headerLine = 0;  ///< Or 0.
  /// The first rows of data, at least one. They are valid until the file is read on.
  std::vector<Record> sample;

  /// Whether it is the header again, as in files that were joined end to end.
  bool repeatsHeader(const Record& record) const;
};

CsvShape findShape(Records& records, const ReadOptions& options);

}  // namespace atlas
