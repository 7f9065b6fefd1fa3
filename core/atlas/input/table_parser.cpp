#include "atlas/input/table_parser.hpp"

#include <algorithm>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/input/column_roles.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

Rows placesOf(std::span<const std::string> wanted, std::span<const std::string> names) {
  Rows places;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) fail("there is no column ", quotedCell(name));
    places.push_back(static_cast<size_t>(found - names.begin()));
  }
  return places;
}

TableColumn newColumnOf(const Table& table, size_t col) {
  const std::string& name = table.names[col];
  if (std::ranges::count(table.ignoreColumns, name) > 0) return {name, TableColumn::Role::ignored};
  if (std::ranges::count(table.categoryColumns, name) > 0) return {name};
  std::vector<Cell> cells;
  cells.reserve(table.rows.size());
  for (const std::vector<Cell>& row : table.rows) cells.push_back(row[col]);
  return {name, roleOf(name, cells)};
}

void checkWidths(const Table& table) {
  for (size_t row = 0; row < table.rows.size(); ++row) {
    if (table.rows[row].size() == table.names.size()) continue;
    failAtRow(row, " has ", table.rows[row].size(), " cells, expected ", table.names.size());
  }
}

/// Where the table has each input. A table to learn may add to the `columns`.
Rows placesOfInputs(const Table& table, TableColumns& columns, bool learning) {
  const Rows ignored = placesOf(table.ignoreColumns, table.names);
  const bool named = !std::ranges::all_of(table.names, &std::string::empty);
  if (!named && !columns.all.empty()) {
    const std::optional<ColumnMatch> match = columns.matchByPosition(table.names.size(), false);
    if (match && !match->label) return match->inputs;
    fail("a row has ", table.names.size(), " cells, but this neuron takes ",
         columns.inputs().size());
  }
  if (columns.named()) {
    ColumnMatch match = columns.match(table.names, ignored);
    for (const size_t col : learning ? match.unknown : Rows()) {
      if (!table.addsColumns) {
        fail(columnName(table.names[col], col), " is unknown: the first lesson sets the columns");
      }
      columns.all.push_back(newColumnOf(table, col));
      if (columns.all.back().role == TableColumn::Role::input) match.inputs.push_back(col);
    }
    return match.inputs;
  }
  if (!learning) fail("the neuron's columns have no names: give it rows without names");
  const TableColumns numbered = std::exchange(columns, {});
  for (size_t col = 0; col < table.names.size(); ++col)
    columns.all.push_back(newColumnOf(table, col));
  Rows places = columns.inputs();
  if (places.empty()) fail("no column is left to learn from");
  // Those that were learned by position keep their kinds.
  if (numbered.inputs().size() == places.size()) columns.merge(numbered);
  return places;
}

}  // namespace

TableParser::TableParser(TableColumns columns, bool learning)
    : columns_(std::move(columns)), inputs_(columns_.inputs()), learning_(learning) {
  for (const size_t place : inputs_) {
    TableColumn& column = columns_.all[place];
    tallies_.push_back({std::exchange(column.numbers, 0), std::exchange(column.texts, 0)});
  }
}

void TableParser::preview(size_t input, const Cell& cell) {
  if (!learning_ || cell.isGap()) return;
  Tally& tally = tallies_[input];
  ++(cell.isText() && !isDressedNumber(cell.text()) ? tally.texts : tally.numbers);
  tally.fractions += cell.isFraction() ? 1 : 0;
}

bool TableParser::takesText(size_t input) const {
  const auto [numbers, texts, fractions] = tallies_[input];
  // Measurements stay numbers, however many of them read "unknown".
  return columns_.all[inputs_[input]].numbersAreCategories ||
         (holdsCategories(texts, numbers) && 2 * fractions <= texts);
}

float TableParser::parse(size_t input, const Cell& cell) {
  if (cell.isGap()) return kGap;
  TableColumn& column = columns_.all[inputs_[input]];
  if (tallies_[input].numbers + tallies_[input].texts == 0) {
    if (!learning_) return kGap;  // Nothing has been learned to compare it with.
    preview(input, cell);
  }
  if (cell.isNumber() && !column.numbersAreCategories) {
    if (std::abs(cell.number()) <= kLargestInput) return static_cast<float>(cell.number());
    fail(cell.number(), " is larger than the limit of 1e12");
  }
  const std::string text = cell.text();
  if (!takesText(input)) {
    fail(quotedCell(text), " is not a plain number, in a column of numbers");
  }
  if (!isUtf8(text)) fail(quotedCell(text), " is not UTF-8 text: save the file as UTF-8");
  if (learning_) return column.addCategory(text);
  const float code = categoryCode(text);
  const auto known = column.categories->find(code);
  const bool impostor = known != column.categories->end() && known->second != text &&
                        column.categories->size() < kMostCategoryNames;
  return impostor ? kGap : code;
}

ParsedTable parseTable(const Table& table, const TableColumns& known, bool learning) {
  checkWidths(table);
  const Rows categorical = placesOf(table.categoryColumns, table.names);
  TableColumns columns = known;
  const Rows places = placesOfInputs(table, columns, learning);
  const Rows inputs = columns.inputs();
  for (size_t i = 0; i < places.size() && learning; ++i) {
    columns.all[inputs[i]].numbersAreCategories |= std::ranges::count(categorical, places[i]) > 0;
  }

  TableParser parser(std::move(columns), learning);
  for (const std::vector<Cell>& row : table.rows) {
    for (size_t i = 0; i < places.size(); ++i) parser.preview(i, row[places[i]]);
  }
  Matrix rows(table.rows.size(), places.size());
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (size_t i = 0; i < places.size(); ++i) {
      try {
        rows[row][i] = parser.parse(i, table.rows[row][places[i]]);
      } catch (const Error& error) {
        failAtRow(row, ", ", columnName(table.names[places[i]], places[i]), ": ", error.what());
      }
    }
  }
  return {std::move(rows), parser.columns()};
}

}  // namespace atlas
