// What a neuron remembers of its table's columns.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/math/rows.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

class Reader;
class Writer;

/// Of one column, the names of this many categories are kept. Any number can be learned.
constexpr size_t kMostCategoryNames = 256;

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

  /// "number", "category", or "empty" if it has had only gaps; or else its role.
  std::string_view kind() const;
  /// In the order of their bytes.
  std::vector<std::string> categoryNames() const;
  /// Returns its code. Throws if another category has that code.
  float addCategory(const std::string& text);
};

/// Where a table has each of a neuron's inputs.
struct ColumnMatch {
  Rows inputs;
  std::optional<size_t> label;
  Rows unknown;  ///< Columns that the neuron has never seen.
};

/// In the order of the first table, with its label and the columns that were left out.
struct TableColumns {
  std::vector<TableColumn> all;

  /// Inputs without names.
  static TableColumns numbered(size_t count) { return {std::vector<TableColumn>(count)}; }

  /// The places in `all` of a row's numbers.
  Rows inputs() const;
  bool named() const;
  /// False if it has neither names nor anything but inputs.
  bool hasLayout() const { return named() || inputs().size() < all.size(); }

  /// Finds the columns by name, or failing that by name in any case, among those not `taken`.
  /// Throws if an input is missing.
  ColumnMatch match(std::span<const std::string> names, std::span<const size_t> taken = {}) const;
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
