#pragma once

#include <functional>

#include "atlas/input/column_reader.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

/// Turns the cells of one table into the floats of a neuron's rows. Every interface uses it, so
/// this is the one place that decides what a column is.
class TableParser {
 public:
  /// Adds the first cells of one of the table's columns to a profile.
  using Sample = std::function<void(size_t col, ColumnProfile& profile)>;

  /// `places` has each column's place in the table, and `categorical` the places of those whose
  /// cells the caller has declared to be categories.
  TableParser(const TableColumns& columns, Rows places, const Rows& categorical,
              const Sample& sample, const Reading& reading);

  /// The floats of a row. A lesson may have more than the neuron so far.
  size_t width() const { return inputs_.size(); }
  /// Whether a row of plain numbers with decimal points needs no `parse`.
  bool isPlain() const;
  /// Throws if a cell does not suit its column. The message leaves it to the caller to name the
  /// row.
  void parse(std::span<const Cell> cells, Row out);
  /// For the neuron to merge into its own: with the new categories, and without counts.
  TableColumns columns() const;
  /// What it has left out or doubts, in words for the user.
  std::vector<std::string> notes() const;

 private:
  void takeIn(size_t index, bool declared, bool keepsAll, const Sample& sample);
  void addDateParts();
  bool isSparse(std::span<const Cell> cells) const;
  std::string nameOf(size_t index) const;

  std::vector<ColumnReader> readers_;  ///< One for each column.
  Rows places_;
  Rows inputs_;
  Reading reading_;
  bool bringsColumns_ = false;
  std::vector<double> values_;  ///< Of the latest row, by column.
};

struct ParsedTable {
  Matrix rows;
  /// As `TableParser` has them, and only for a lesson.
  TableColumns columns;
  std::vector<std::string> notes;
};

/// The rows for a neuron with the `known` columns. If those have no names yet, a table to learn
/// gives them, and says which to leave out.
ParsedTable parseTable(const Table& table, const TableColumns& known, bool learning);

/// For a lesson of floats, which need no parsing. By the parser's rule, it marks the columns that
/// count the rows, and those that have ceased to. Returns the notes for the user.
std::vector<std::string> findCounters(ConstView rows, CopyOnWrite<TableColumns>& columns);

}  // namespace atlas
