// What a neuron remembers of its table's columns.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/input/cell_forms.hpp"
#include "atlas/input/table.hpp"
#include "atlas/math/rows.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

class Reader;
class Writer;

/// Of one column, the names of this many categories are kept. Any number can be learned.
constexpr size_t kMostCategoryNames = 256;

/// What the lessons so far have shown of how to read a column. In each enum, later lessons and
/// merging only move on to a later value.
struct ColumnForm {
  /// Whether its cells only tell the order of the rows, as a counter's or a log's dates do.
  enum class Order : uint8_t { unknown, ofRows, ofRowsOverYears, none };
  /// What a key means that a row lacks: 0 once the column has shown itself to be sparse counts.
  enum class Absence : uint8_t { unknown, onlyOnes, onlyCounts, zero, gap };
  /// Whether 13.5% is 0.135 or 13.5 among its plain numbers.
  enum class Size : uint8_t { unknown, upToOne, pastOne };
  /// An input that is derived from a column of dates.
  enum class Part : uint8_t { none, weekday, hour, month };

  std::string unit{};
  bool isDate = false;
  /// For dates that come as numbers: 1 for seconds since 1970, 1000 for milliseconds, and so on.
  uint32_t perSecond = 0;
  /// Names or remarks, to judge by its first cells. Its texts are not kept, only their codes.
  bool isFreeText = false;
  bool roundsCategories = false;  ///< See `Cell::roundedText`.
  /// For a table that does not show its own.
  Convention convention = Convention::unknown;
  Order order = Order::unknown;
  uint64_t counted = 0;  ///< The highest number of a counter.
  Absence absence = Absence::unknown;
  Size size = Size::unknown;
  Part part = Part::none;
  size_t source = 0;  ///< Of a part: the place of its dates.
  /// If it was left out at first: its place in a row, which is after the inputs of that time.
  size_t joinedAt = 0;
};

struct TableColumn {
  /// The last three are left out because they cannot help.
  enum class Role : uint8_t { input, label, ignored, id, date, freeText };

  std::string name{};  ///< Empty in a table without a header.
  Role role = Role::input;
  bool numbersAreCategories = false;
  /// How many cells of each kind have been learned.
  uint64_t numbers = 0;
  uint64_t texts = 0;
  /// By their codes. The smallest are kept, whatever their order of arrival.
  CopyOnWrite<std::map<float, std::string>> categories{};
  ColumnForm form{};

  /// "number", "category", "date", "date part", "id" for a counter, or "empty" if it has had only
  /// gaps; or else its role.
  std::string_view kind() const;
  bool isPart() const { return form.part != ColumnForm::Part::none; }
  /// Whether its numbers have only counted the rows so far. They are learned and asked as gaps.
  bool countsRows() const { return form.order == ColumnForm::Order::ofRows && !form.isDate; }
  /// Whether a table may lack it, though it is an input.
  bool isOptional() const;
  /// Whether it has learned nothing but yes and no.
  bool holdsFlags() const;
  /// The name of the cell's category.
  std::string categoryOf(const Cell& cell) const;
  /// In the order of their bytes.
  std::vector<std::string> categoryNames() const;
  /// Returns its code. Throws if another category has that code.
  float addCategory(const std::string& text);
};

/// The place of a column that a table lacks.
constexpr size_t kAbsentColumn = SIZE_MAX;

/// Where a table has a neuron's columns.
struct ColumnMatch {
  Rows places;  ///< Of each one.
  Rows inputs;  ///< Of the inputs that it has.
  std::optional<size_t> label;
  Rows unknown;  ///< Columns that the neuron has never seen.
};

/// In the order of the first table, with its label and the columns that were left out. The parts of
/// dates come after them.
struct TableColumns {
  std::vector<TableColumn> all;

  /// Inputs without names.
  static TableColumns numbered(size_t count) { return {std::vector<TableColumn>(count)}; }

  /// The places in `all` of a row's numbers.
  Rows inputs() const;
  /// What each of those is called: its name, or its place if it has none.
  std::vector<std::string> inputNames() const;
  bool named() const;
  /// False if it has neither names nor anything but inputs.
  bool hasLayout() const { return named() || inputs().size() < all.size(); }

  /// Finds the columns by name, or failing that by name in any case and Unicode form, among those
  /// not `taken`. Throws if an input is missing, unless the table is `open`, as a dict is. Then
  /// case counts.
  ColumnMatch match(std::span<const std::string> names, std::span<const size_t> taken = {},
                    bool open = false) const;
  /// The same for a table of `width` columns without names. It may lack the label, the columns that
  /// were left out, or both. Where two of those fit, `labelled` decides.
  std::optional<ColumnMatch> matchByPosition(size_t width, bool labelled) const;
  /// Adds what the other knows of the same inputs, and returns the place in its rows of each of
  /// this one's. Throws unless they are the same.
  Rows merge(const TableColumns& other);

  void write(Writer& out) const;
  static TableColumns read(Reader& in);
};

/// For a message: by its name if it has one, and else by its number from 0.
std::string columnName(const std::string& name, size_t number);

}  // namespace atlas
