#pragma once

#include "atlas/input/column_roles.hpp"

namespace atlas {

/// What a table is read for, and where it comes from.
struct Reading {
  bool learning = false;
  /// The roles of the columns have just been chosen, so the user has not been told of them.
  bool newRoles = false;
  /// For a neuron that is no table's: it refuses gaps and categories.
  bool numbersOnly = false;
  bool open = false;   ///< See `Table::addsColumns`.
  char delimiter = 0;  ///< Of a file, or 0. Messages about a file name the command's options.
  Convention decimals = Convention::unknown;  ///< If the user has said.
};

/// Reads one column of one table, and notes in the column's form what a lesson shows of it.
class ColumnReader {
 public:
  ColumnReader(TableColumn column, const Reading& reading);

  /// With the new categories, and without counts.
  const TableColumn& column() const { return column_; }
  TableColumn& column() { return column_; }
  bool isNew() const { return numbers_ + texts_ == 0 && !column_.isOptional(); }
  /// Whether a plain number with a decimal point is just that number here.
  bool isPlain() const;
  /// Takes in what the table's first cells show. `ofTable` is the decimal mark of its other
  /// columns.
  void preview(const ColumnProfile& cells, Convention ofTable);
  /// Lets it find that its numbers are seconds since 1970, or unless it is `alone` a counter's.
  void watchNumbers(bool alone) {
    findsSeconds_ = true;
    findsCounter_ = !alone;
  }

  /// The rule for a column that counts the rows. `preview` and `read` apply these two themselves.
  void previewOrder(const ColumnProfile& cells);
  double unlessCounter(double number);

  /// A number, NaN, a category's code, or a date in seconds. Throws if the cell does not suit the
  /// column. The message leaves it to the caller to say where.
  double read(const Cell& cell);
  /// For a key that a row lacks. `sparseRow` is true if the row looks like a bag of words.
  double readAbsent(bool sparseRow);
  /// What the user should know of the cells so far. Mostly it is empty.
  std::string note() const;

 private:
  void judgeNew(const ColumnProfile& cells);
  bool takesText() const;
  bool takesUnit(const std::string& unit);
  double valueOf(const Cell& cell);
  std::optional<double> numberOf(const Cell& cell);
  double resolved(const Written& form, const Cell& cell);
  double dateOf(const Cell& cell);
  double codeOf(const std::string& written);
  std::string spellingOf(const std::string& text);
  std::string noteOnCategories() const;
  [[noreturn]] void refuse(const Cell& cell, std::string_view cause) const;

  TableColumn column_;
  Reading reading_;
  CopyOnWrite<std::map<float, std::string>> known_;  ///< The categories before this table.
  // Learned, or about to be.
  uint64_t numbers_;
  uint64_t texts_;
  uint64_t fractions_ = 0;
  bool flags_;
  bool findsSeconds_ = false;
  bool findsCounter_ = false;
  bool isCounting_ = false;  ///< This table's cells are a counter's.
  bool pastOne_ = false;     ///< This table has plain numbers above 1.
  Convention convention_ = Convention::unknown;
  std::map<std::string, uint64_t> counts_;  ///< Of the table's first few hundred categories.
  /// Named categories that are not ASCII, by their canonical texts. Filled when first needed.
  std::map<std::string, std::string> spellings_;
  uint64_t categoryCells_ = 0;
  std::string note_;
};

}  // namespace atlas
