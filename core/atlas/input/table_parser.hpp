#pragma once

#include "atlas/input/table.hpp"
#include "atlas/input/table_columns.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

/// Turns the cells of one table into the floats of a neuron's rows. Every front end uses it.
class TableParser {
 public:
  /// While `learning`, it takes note of new categories.
  TableParser(TableColumns columns, bool learning);

  /// Shows it cells that are about to be learned, so that it can tell a column of categories from
  /// one of numbers with a slip in it.
  void preview(size_t input, const Cell& cell);
  bool takesText(size_t input) const;
  /// Throws if the cell does not suit its column. The message leaves it to the caller to say where.
  float parse(size_t input, const Cell& cell);

  /// For the neuron to merge into its own: with the new categories, and without counts.
  const TableColumns& columns() const { return columns_; }

 private:
  struct Tally {
    uint64_t numbers = 0;
    uint64_t texts = 0;
    uint64_t fractions = 0;
  };

  TableColumns columns_;
  Rows inputs_;
  std::vector<Tally> tallies_;
  bool learning_;
};

struct ParsedTable {
  Matrix rows;
  TableColumns columns;  ///< As `TableParser::columns`.
};

/// The rows for a neuron with the `known` columns. If those have no names yet, a table to learn
/// gives them, and says which to leave out.
ParsedTable parseTable(const Table& table, const TableColumns& known, bool learning);

}  // namespace atlas
