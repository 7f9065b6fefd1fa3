// Which of a CSV file's first records names the columns.
#pragma once

#include "atlas/readers/cells.hpp"
#include "atlas/readers/records.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

/// The first records of a file, and what most of them are like.
struct CsvHead {
  explicit CsvHead(std::vector<Record> first);

  std::vector<Record> records;
  size_t width = 0;      ///< The most usual one.
  size_t usedWidth = 0;  ///< Without the columns at the end that are always empty.
  Rows numeric;          ///< The columns that mostly hold numbers.
};

size_t numbersIn(const Record& record);
size_t filledIn(const Record& record);
/// Whether it is neither a number nor a gap.
inline bool isWord(std::string_view cell) { return !numberIn(cell) && !isMissing(cell); }

/// Its place among the records. Throws if the first row could be either, and names the option that
/// settles it.
std::optional<size_t> findHeader(const CsvHead& head, const ReadOptions& options);

}  // namespace atlas
