// Delimited text, cut into records of cells (RFC 4180, with any line ending).
#pragma once

#include <vector>

#include "atlas/readers/input.hpp"

namespace atlas {

constexpr size_t kMostLineBytes = 16'000'000;

struct Record {
  /// Without the quotes and spaces around them, and without empty ones at the end.
  std::vector<std::string_view> cells;
  size_t width = 0;  ///< With those empty ones.
  uint64_t line = 0;
  bool unclosedQuote = false;

  /// Empty past the end.
  std::string_view operator[](size_t col) const { return col < cells.size() ? cells[col] : ""; }
};

/// Blank lines are passed over. Cells stay valid until the next call.
class Records {
 public:
  // In place of a delimiter: a record is one cell, which may be in quotes, or a line as it stands.
  static constexpr char kOneColumn = '\0';
  static constexpr char kPlainLines = '\1';

  /// Throws unless the file starts as UTF-8 text.
  explicit Records(Input input);

  /// Whether its start has more letters than digits.
  bool startsWithWords();

  /// Up to a thousand records from the start, without moving on. A space as the delimiter stands
  /// for any run of them.
  std::vector<Record> head(char delimiter);
  /// Waits for a live pipe to add to its `head`. False if it never will. Throws if that is for a
  /// quote that is not closed.
  bool awaitLongerHead();
  /// False if `next` would have to wait for a live pipe.
  bool ready(bool blanks = false);
  /// False at the end. With `blanks`, it passes over no line.
  bool next(char delimiter, Record& record, bool blanks = false);
  double share() const { return input_.share(); }

 private:
  /// In a live pipe it waits only for the end of a line past the first `seen` bytes.
  std::string_view peekLines(size_t size, size_t seen = 0);

  Input input_;
  bool ended_ = false;  ///< Whether the text last peeked at reaches the end.
  size_t headBytes_ = 0;
  uint64_t openQuote_ = 0;  ///< The line at which the last head ended inside quotes, or 0.
  uint64_t line_ = 1;
  size_t reach_ = 1U << 12U;  ///< Enough bytes for the longest record so far.
};

}  // namespace atlas
