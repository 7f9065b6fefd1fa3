#include "atlas/input/table_parser.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/input/row_survey.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

constexpr double kSecondsADay = 86400;
// With fewer columns, a row that lacks most of them is nothing special.
constexpr size_t kLeastSparseColumns = 12;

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
  ColumnProfile profile;
  for (const std::vector<Cell>& row : table.rows) profile.add(row[col]);
  return {name, profile.role(name)};
}

void checkWidths(const Table& table) {
  for (size_t row = 0; row < table.rows.size(); ++row) {
    if (table.rows[row].size() == table.names.size()) continue;
    failAtRow(row, " has ", table.rows[row].size(), " cells, expected ", table.names.size());
  }
}

/// Where the table has each column. A table to learn may add to the `columns`.
Rows placesIn(const Table& table, TableColumns& columns, Reading& reading) {
  const Rows ignored = placesOf(table.ignoreColumns, table.names);
  const bool named = !std::ranges::all_of(table.names, &std::string::empty) ||
                     (table.names.empty() && reading.open);
  if (!named && !columns.all.empty()) {
    const std::optional<ColumnMatch> match = columns.matchByPosition(table.names.size(), false);
    if (match && !match->label) return match->places;
    const auto given = [&](size_t place) { return !columns.all[place].isPart(); };
    fail("a row has ", table.names.size(), " cells, but this neuron takes ",
         std::ranges::count_if(columns.inputs(), given));
  }
  if (columns.named()) {
    ColumnMatch match = columns.match(table.names, ignored, reading.open);
    for (const size_t col : reading.learning ? match.unknown : Rows()) {
      if (!reading.open) {
        fail(columnName(table.names[col], col), " is unknown: the first lesson sets the columns");
      }
      TableColumn& added = columns.all.emplace_back(newColumnOf(table, col));
      if (added.role == TableColumn::Role::date) added.role = TableColumn::Role::input;
      match.places.push_back(col);
    }
    return match.places;
  }
  if (!reading.learning) fail("the neuron's columns have no names: give it rows without names");
  const TableColumns numbered = std::exchange(columns, {});
  for (size_t col = 0; col < table.names.size(); ++col)
    columns.all.push_back(newColumnOf(table, col));
  // Those that were learned by position keep their kinds.
  if (numbered.inputs().size() == columns.inputs().size()) columns.merge(numbered);
  reading.newRoles = true;
  return rowsBetween(0, table.names.size());
}

using Profiles = std::vector<std::pair<size_t, ColumnProfile>>;

/// Then they are learned all the same, since nothing else would be left.
bool allCountRows(const Profiles& profiles) {
  return std::ranges::all_of(profiles, [](const auto& each) {
    return each.second.numbers > 0 && each.second.order() == ColumnForm::Order::ofRows;
  });
}

/// Of a date in seconds since 1970. Dates in the order of the rows would teach that order, as a
/// counter does, so only those parts of them count that come round again.
double partOf(double seconds, ColumnForm::Part part, ColumnForm::Order order) {
  using Order = ColumnForm::Order;
  if (std::isnan(seconds)) return NAN;
  const double days = std::floor(seconds / kSecondsADay);
  const std::chrono::sys_days day{std::chrono::days(static_cast<int>(days))};
  switch (part) {
    case ColumnForm::Part::weekday:
      return std::chrono::weekday(day).iso_encoding();
    case ColumnForm::Part::hour:
      return (seconds - days * kSecondsADay) / 3600;
    case ColumnForm::Part::month:
      if (order == Order::ofRows) return NAN;
      return static_cast<unsigned>(std::chrono::year_month_day(day).month());
    default:
      return order == Order::ofRows || order == Order::ofRowsOverYears ? NAN : seconds;
  }
}

}  // namespace

TableParser::TableParser(const TableColumns& columns, Rows places, const Rows& categorical,
                         const Sample& sample, const Reading& reading)
    : places_(std::move(places)), reading_(reading) {
  readers_.reserve(columns.all.size());
  for (const TableColumn& column : columns.all) readers_.emplace_back(column, reading);
  inputs_ = columns.inputs();
  // Long rows are mostly embeddings or pixels, and what stands beside those only names them.
  const bool narrow = width() < kLeastLongRow && !reading.numbersOnly;
  const bool keepsAll =
      reading.newRoles && narrow && std::ranges::all_of(readers_, &ColumnReader::isNew);
  Profiles profiles;
  profiles.reserve(readers_.size());
  Convention ofTable = Convention::unknown;
  for (size_t i = 0; i < readers_.size(); ++i) {
    const bool present = places_[i] != kAbsentColumn;
    if (present && reading.learning && !reading.numbersOnly)
      takeIn(i, std::ranges::count(categorical, places_[i]) > 0, keepsAll, sample);
    const TableColumn& column = readers_[i].column();
    if (!present || column.role != TableColumn::Role::input) continue;
    const bool judged = readers_[i].isNew() && reading.learning;
    bringsColumns_ |= judged;
    ColumnProfile& profile = profiles.emplace_back(i, judged && narrow).second;
    sample(places_[i], profile);
    // Only a file has one decimal mark throughout. Versions such as 1.5 do not show it.
    if (ofTable == Convention::unknown && profile.words == 0 && !column.numbersAreCategories &&
        reading.delimiter != 0) {
      ofTable = profile.ofNumbers;
    }
  }
  if (inputs_.empty()) fail("no column is left to learn from");
  const bool nothingElse = width() == 1 || allCountRows(profiles);
  for (const auto& [i, profile] : profiles) {
    if (narrow) readers_[i].watchNumbers(nothingElse);
    readers_[i].preview(profile, ofTable);
  }
  if (reading.learning) addDateParts();
  values_.resize(readers_.size());
}

/// No lesson decides for good that a column cannot help: a later one may show that its cells
/// repeat.
void TableParser::takeIn(size_t index, bool declared, bool keepsAll, const Sample& sample) {
  using Role = TableColumn::Role;
  TableColumn& column = readers_[index].column();
  if (column.role == Role::label || column.role == Role::ignored) return;
  column.numbersAreCategories |= declared;
  if (column.role == Role::input) return;
  bool wanted = declared || (keepsAll && column.role != Role::id);
  if (!wanted && !reading_.newRoles && column.role != Role::date &&
      lowerCase(column.name) != "id") {
    ColumnProfile profile;
    sample(places_[index], profile);
    wanted = profile.repeats();
  }
  if (!wanted) return;
  if (column.role != Role::date && !declared)
    column.form.isFreeText = column.numbersAreCategories = true;
  column.role = Role::input;
  column.form.joinedAt = reading_.newRoles ? 0 : width();
  inputs_.insert(reading_.newRoles ? std::ranges::lower_bound(inputs_, index) : inputs_.end(),
                 index);
}

void TableParser::addDateParts() {
  using Part = ColumnForm::Part;
  constexpr auto kParts = std::to_array<std::pair<Part, std::string_view>>(
      {{Part::weekday, " (weekday)"}, {Part::hour, " (hour)"}, {Part::month, " (month)"}});
  for (size_t source = 0, count = readers_.size(); source < count; ++source) {
    const auto derived = [source](const ColumnReader& each) {
      return each.column().isPart() && each.column().form.source == source;
    };
    if (!readers_[source].column().form.isDate || std::ranges::any_of(readers_, derived)) continue;
    const std::string name = readers_[source].column().name;
    for (const auto& [part, ending] : kParts) {
      TableColumn column{name.empty() ? "" : name + std::string(ending)};
      column.form = {.part = part, .source = source};
      inputs_.push_back(readers_.size());
      places_.push_back(kAbsentColumn);
      readers_.emplace_back(std::move(column), reading_);
    }
  }
}

/// Whether the row is like a bag of words: few keys of many, with new ones still coming.
bool TableParser::isSparse(std::span<const Cell> cells) const {
  const auto given = static_cast<size_t>(std::ranges::count(cells, false, &Cell::isAbsent));
  if (bringsColumns_ && width() >= kLeastSparseColumns && 4 * given < width()) return true;
  const auto zero = [](auto& each) {
    return each.column().form.absence == ColumnForm::Absence::zero;
  };
  return 2 * static_cast<size_t>(std::ranges::count_if(readers_, zero)) > width();
}

bool TableParser::isPlain() const {
  return width() >= kLeastLongRow &&
         std::ranges::all_of(inputs_, [this](size_t i) { return readers_[i].isPlain(); });
}

void TableParser::parse(std::span<const Cell> cells, Row out) {
  const bool sparse = reading_.open && isSparse(cells);
  for (size_t input = 0; const size_t i : inputs_) {
    ColumnReader& reader = readers_[i];
    const ColumnForm& form = reader.column().form;
    if (!reader.column().isPart()) {
      const bool absent = places_[i] == kAbsentColumn || cells[places_[i]].isAbsent();
      try {
        values_[i] = absent ? reader.readAbsent(sparse) : reader.read(cells[places_[i]]);
      } catch (const Error& error) {
        fail(nameOf(i), ": ", error.what());
      }
    }
    const size_t source = reader.column().isPart() ? form.source : i;
    const ColumnForm& whole = readers_[source].column().form;
    out[input++] = static_cast<float>(whole.isDate ? partOf(values_[source], form.part, whole.order)
                                                   : values_[i]);
  }
}

TableColumns TableParser::columns() const {
  TableColumns columns;
  columns.all.reserve(readers_.size());
  for (const ColumnReader& reader : readers_) columns.all.push_back(reader.column());
  return columns;
}

std::string TableParser::nameOf(size_t index) const {
  return columnName(readers_[index].column().name,
                    places_[index] == kAbsentColumn ? index : places_[index]);
}

std::vector<std::string> TableParser::notes() const {
  constexpr auto kCauses = std::to_array<std::string_view>({"an index", "a date", "free text"});
  std::vector<std::string> notes;
  for (size_t i = 0; i < readers_.size(); ++i) {
    const TableColumn& column = readers_[i].column();
    if (column.role >= TableColumn::Role::id && reading_.newRoles) {
      const size_t cause =
          static_cast<size_t>(column.role) - static_cast<size_t>(TableColumn::Role::id);
      notes.push_back(messageOf(nameOf(i), " left out as ", kCauses[cause]));
    } else if (column.form.isFreeText && reading_.newRoles) {
      notes.push_back(nameOf(i) + " has no say until its cells repeat");
    } else if (column.form.isDate && places_[i] == kAbsentColumn && !reading_.open) {
      notes.push_back(nameOf(i) + " is missing, so its dates are gaps");
    } else if (const std::string note = readers_[i].note(); !note.empty()) {
      notes.push_back("in " + nameOf(i) + ", " + note);
    }
  }
  return notes;
}

ParsedTable parseTable(const Table& table, const TableColumns& known, bool learning) {
  checkWidths(table);
  const Rows categorical = placesOf(table.categoryColumns, table.names);
  TableColumns columns = known;
  Reading reading{.learning = learning, .open = table.addsColumns};
  Rows places = placesIn(table, columns, reading);
  const auto sample = [&table](size_t col, ColumnProfile& profile) {
    for (const std::vector<Cell>& row : table.rows) profile.add(row[col]);
  };
  TableParser parser(columns, std::move(places), categorical, sample, reading);
  Matrix rows(table.rows.size(), parser.width());
  for (size_t row = 0; row < rows.rows(); ++row) {
    try {
      parser.parse(table.rows[row], rows[row]);
    } catch (const Error& error) {
      failAtRow(row, ", ", error.what());
    }
  }
  if (!learning) return {std::move(rows), {}, {}};
  return {std::move(rows), parser.columns(), parser.notes()};
}

std::vector<std::string> findCounters(ConstView rows, CopyOnWrite<TableColumns>& columns) {
  if (rows.cols() >= kLeastLongRow) return {};
  const Rows places = columns->inputs();
  const auto eachNumber = [&](size_t col, const auto& take) {
    for (size_t row = 0; row < rows.rows(); ++row) {
      if (std::abs(rows[row][col]) <= kLargestInput) take(double{rows[row][col]});
    }
  };
  Profiles profiles;
  for (size_t col = 0; col < places.size(); ++col) {
    const TableColumn& column = columns->all[places[col]];
    const bool numbers = !column.numbersAreCategories && !column.form.isDate && !column.isPart();
    if (!numbers || column.form.order == ColumnForm::Order::none) continue;
    ColumnProfile& profile = profiles.emplace_back(col, false).second;
    eachNumber(col, [&](double number) { profile.add(number); });
  }
  const bool nothingElse =
      places.size() == 1 || (profiles.size() == places.size() && allCountRows(profiles));
  std::vector<std::string> notes;
  for (const auto& [col, profile] : profiles) {
    TableColumn& column = columns.edit().all[places[col]];
    ColumnReader reader(column, {.learning = true});
    reader.watchNumbers(nothingElse);
    reader.previewOrder(profile);
    eachNumber(col, [&](double number) { reader.unlessCounter(number); });
    column.form = reader.column().form;
    if (const std::string note = reader.note(); !note.empty())
      notes.push_back("in " + columnName(column.name, places[col]) + ", " + note);
  }
  return notes;
}

}  // namespace atlas
