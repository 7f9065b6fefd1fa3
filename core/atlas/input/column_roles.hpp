// What one table's cells show of a column.
#pragma once

#include <set>
#include <unordered_set>

#include "atlas/input/table_columns.hpp"

namespace atlas {

/// Fewer cells may rise one by one by chance, or be one example of each class.
constexpr size_t kLeastCounted = 13;

/// Whether a column of this name usually only names the rows.
bool namesTheRows(std::string_view name);
/// Whether it is what people type for no number, such as a dash. Among words it is a word.
bool isPlaceholder(std::string_view text);

class ColumnProfile {
 public:
  /// Unless it `tellsRepeats`, it is faster, and `role` and `repeats` mean nothing.
  explicit ColumnProfile(bool tellsRepeats = true) : tellsRepeats_(tellsRepeats) {}
  void add(const Cell& cell);

  /// An input, an id, a date or free text. Where the cells are too few to tell, it is an input.
  TableColumn::Role role(std::string_view name) const;
  /// Whether the cells are many, and have each come twice on average.
  bool repeats() const;
  /// The one unit of its quantities. Nothing if they are rather names, as "1st" and "2nd" are.
  std::optional<std::string> unit() const;
  /// For numbers that look like times since 1970, how many make a second. Otherwise 0.
  uint32_t perSecond() const;
  /// Whether it counts the rows or has their dates. Nothing if it has too few cells to tell.
  std::optional<ColumnForm::Order> order() const;
  /// By the mark that must separate thousands, as the point does in 7, 12.500 and 980.
  Convention conventionOfThousands() const;

  // Counts of cells. One that is not a gap is of one of the six kinds after `filled`.
  size_t filled = 0;
  size_t numbers = 0;
  size_t quantities = 0;
  size_t flags = 0;
  size_t dates = 0;
  size_t placeholders = 0;
  size_t words = 0;
  size_t fractions = 0;     ///< Among the `numbers`.
  size_t ambiguous = 0;     ///< Numbers or quantities.
  double least = HUGE_VAL;  ///< Of the numbers or the dates.
  double most = -HUGE_VAL;
  /// The first that a number or a quantity has shown, and the same for dates.
  Convention ofNumbers = Convention::unknown;
  Convention ofDates = Convention::unknown;

 private:
  void addNumber(const Cell& cell);
  void addValue(double value);
  void addForm(const Written& form, std::string_view text);

  bool tellsRepeats_;
  std::unordered_set<size_t> distinct_;  ///< Hashes.
  std::set<std::string> units_;
  size_t phrases_ = 0;
  size_t falls_ = 0;
  size_t stepsOfOne_ = 0;
  std::array<size_t, 2> fallsOfDates_{};  ///< By each convention.
  std::array<double, 2> lastDate_{-HUGE_VAL, -HUGE_VAL};
  bool hasSmallWhole_ = false;
  bool hasUngroupedThousands_ = false;
  bool hasPaddedFraction_ = false;
  bool hasFractionalQuantity_ = false;
  Convention ifThousands_ = Convention::unknown;
};

}  // namespace atlas
