// Delimited text, cut into records of cells (RFC 4180, with any line ending).
#pragma once

#include <vector>

#include "atlas/readers/input.hpp"

namespace atlas {

constexpr size_t kMostLineBytes = 16'000'000;

struct Record {
  /// Without the quotes and spaces around them, and without empty ones at the end.
  std::vector<std::string_view> cells;
  uint64_t line = 0;
  bool unclosedQuote = false;

  /// Empty past the end.
  std::string_view operator[](size_t col) const { return col < cells.size() ? cells[col] : ""; }
};

/// Blank lines are passed over. Cells stay valid until the next call.
class Records {
 public:
  /// Throws unless the file starts as UTF-8 text.
  explicit Records(Input input);

  /// Up to a thousand records from the start, without moving on. A space as the delimiter stands
  /// for any run of them.
  std::vector<Record> head(char delimiter);
  /// False at the end.
  bool next(char delimiter, Record& record);
  double share() const { return input_.share(); }

 private:
  std::string_view peekLines(size_t size);

  Input input_;
  bool ended_ = false;  ///< Whether the text last peeked at reaches the end.
  uint64_t line_ = 1;
  size_t reach_ = 1U << 12U;  ///< Enough bytes for the longest record so far.
};

}  // namespace atlas
