// Which column holds the labels, if neither the user nor the neuron has said so.
#pragma once

#include <map>
#include <set>

#include "atlas/readers/csv_shape.hpp"

namespace atlas {

constexpr std::string_view kNameTheLabels = ": name the labels' column with --label-column";

/// What the first rows hold in one column.
struct ColumnContents {
  ColumnContents(const CsvShape& shape, size_t col);

  /// More words than slips of the hand would explain.
  bool text() const { return words > 0 && (values.empty() || (words > 2 && 4 * words > rows)); }
  /// True if the column's text repeats, as class labels do.
  bool classNames() const;
  /// Whole numbers with few gaps between them, or the same few again and again.
  bool classNumbers() const;
  bool mostlySame() const;

  size_t rows = 0;
  size_t words = 0;
  std::set<std::string_view> texts;
  bool whole = true;
  bool counting = true;             ///< 0, 1, 2… or 1, 2, 3…
  std::map<double, size_t> values;  ///< And how often each comes.
};

// Each chooses among the columns `candidates`, and throws if two are as likely.

std::optional<size_t> labelByName(const CsvShape& shape, const Rows& candidates);
/// The one column of repeating words, or else the end that holds class numbers.
size_t labelByContents(const CsvShape& shape, const Rows& candidates);

}  // namespace atlas
