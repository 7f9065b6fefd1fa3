#include "atlas/input/table_columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/input/table.hpp"

namespace atlas {
namespace {

/// For each of `columns`, its place among `names`. Columns of one name go by their order.
std::vector<std::optional<size_t>> placesByName(std::span<const TableColumn> columns,
                                                std::span<const std::string> names,
                                                std::vector<bool>& used) {
  std::vector<std::optional<size_t>> places(columns.size());
  // Nearly always they come as they did at first, and a stream asks for every row.
  if (std::ranges::equal(columns, names, {}, &TableColumn::name) &&
      std::ranges::count(used, true) == 0) {
    std::iota(places.begin(), places.end(), size_t{0});
    used.flip();
    return places;
  }
  for (const bool exactly : {true, false}) {
    const auto key = [&](const std::string& name) { return exactly ? name : lowerCase(name); };
    std::multimap<std::string, size_t> free;
    for (size_t col = 0; col < names.size(); ++col) {
      if (!used[col]) free.emplace(key(names[col]), col);
    }
    for (size_t i = 0; i < columns.size() && !free.empty(); ++i) {
      const auto found = free.lower_bound(key(columns[i].name));
      if (places[i] || found == free.end() || found->first != key(columns[i].name)) continue;
      places[i] = found->second;
      used[found->second] = true;
      free.erase(found);
    }
  }
  return places;
}

void mergeColumn(TableColumn& ours, const TableColumn& theirs, size_t number) {
  const bool disagree = ours.numbersAreCategories ? theirs.numbers > 0
                                                  : theirs.numbersAreCategories && ours.numbers > 0;
  if (disagree) fail(columnName(ours.name, number), " cannot be both numbers and categories");
  ours.numbersAreCategories |= theirs.numbersAreCategories;
  ours.numbers = addCounts(ours.numbers, theirs.numbers);
  ours.texts = addCounts(ours.texts, theirs.texts);
  if (ours.categories.sharesWith(theirs.categories)) return;
  for (const auto& [code, text] : *theirs.categories) ours.addCategory(text);
}

}  // namespace

std::string_view TableColumn::kind() const {
  constexpr auto kRoles =
      std::to_array<std::string_view>({"", "label", "ignored", "id", "date", "free text"});
  if (role != Role::input) return kRoles[static_cast<size_t>(role)];
  if (numbersAreCategories || holdsCategories(texts, numbers)) return "category";
  return numbers > 0 ? "number" : "empty";
}

std::vector<std::string> TableColumn::categoryNames() const {
  std::vector<std::string> names;
  for (const auto& [code, text] : *categories) names.push_back(text);
  std::ranges::sort(names);
  return names;
}

float TableColumn::addCategory(const std::string& text) {
  const float code = categoryCode(text);
  const bool full = categories->size() == kMostCategoryNames;
  if (const auto known = categories->find(code); known != categories->end()) {
    // Among very many categories, two that share a code cost next to nothing.
    if (known->second == text || full) return code;
    fail("the categories ", quotedCell(known->second), " and ", quotedCell(text),
         " happen to have the same code: rename one");
  }
  if (full && code > categories->rbegin()->first) return code;
  std::map<float, std::string>& names = categories.edit();
  names.emplace(code, text);
  if (full) names.erase(std::prev(names.end()));
  return code;
}

Rows TableColumns::inputs() const {
  return rowsWhere(all.size(),
                   [this](size_t i) { return all[i].role == TableColumn::Role::input; });
}

bool TableColumns::named() const {
  return std::ranges::any_of(all, [](const TableColumn& each) { return !each.name.empty(); });
}

ColumnMatch TableColumns::match(std::span<const std::string> names,
                                std::span<const size_t> taken) const {
  std::vector<bool> used(names.size());
  for (const size_t col : taken) used[col] = true;
  const std::vector<std::optional<size_t>> places = placesByName(all, names, used);
  ColumnMatch found{{}, {}, rowsWhere(names.size(), [&](size_t col) { return !used[col]; })};
  for (size_t i = 0; i < all.size(); ++i) {
    const std::optional<size_t> place = places[i];
    if (all[i].role == TableColumn::Role::label) found.label = place;
    if (all[i].role != TableColumn::Role::input) continue;
    if (!place) {
      const size_t other = found.unknown.empty() ? 0 : found.unknown.front();
      fail(columnName(all[i].name, i), " is missing",
           found.unknown.empty() ? "" : ", and " + columnName(names[other], other) + " is unknown");
    }
    found.inputs.push_back(*place);
  }
  return found;
}

std::optional<ColumnMatch> TableColumns::matchByPosition(size_t width, bool labelled) const {
  for (const bool withLabel : {labelled, !labelled}) {
    for (const bool withLeftOut : {true, false}) {
      ColumnMatch found;
      size_t col = 0;
      for (const TableColumn& column : all) {
        if (column.role == TableColumn::Role::input) {
          found.inputs.push_back(col++);
        } else if (column.role != TableColumn::Role::label) {
          col += withLeftOut ? 1 : 0;
        } else if (withLabel) {
          found.label = col++;
        }
      }
      if (col == width) return found;
    }
  }
  return std::nullopt;
}

Rows TableColumns::merge(const TableColumns& other) {
  const Rows theirs = other.inputs();
  Rows order = rowsBetween(0, theirs.size());
  if (other.all.empty()) return order;
  if (all.empty()) {
    all = other.all;
    return order;
  }
  if (inputs().size() != theirs.size()) {
    fail("the neuron has ", inputs().size(), " columns, not ", theirs.size());
  }
  if (named() && other.named()) {
    std::vector<std::string> names;
    names.reserve(theirs.size());
    for (const size_t place : theirs) names.push_back(other.all[place].name);
    order = TableColumns{pick(all, inputs())}.match(names).inputs;
  }
  // Only the layout differs, so the one that says more is kept.
  const bool takeTheirs = other.named() ? !named() : !hasLayout();
  const TableColumns added = takeTheirs ? std::exchange(*this, other) : other;
  const Rows to = inputs();
  const Rows from = added.inputs();
  for (size_t i = 0; i < to.size(); ++i) mergeColumn(all[to[i]], added.all[from[order[i]]], to[i]);
  return order;
}

void TableColumns::write(Writer& out) const {
  out.u32(all.size());
  for (const TableColumn& column : all) {
    out.text(column.name);
    out.u8(static_cast<uint8_t>(column.role));
    out.u8(column.numbersAreCategories ? 1 : 0);
    out.u64(column.numbers);
    out.u64(column.texts);
    out.u32(column.categories->size());
    for (const auto& [code, text] : *column.categories) out.text(text);
  }
}

TableColumns TableColumns::read(Reader& in) {
  TableColumns columns;
  for (size_t left = in.count(); left > 0; --left) {
    TableColumn& column = columns.all.emplace_back();
    column.name = in.text();
    column.role = static_cast<TableColumn::Role>(in.u8(5));
    column.numbersAreCategories = in.u8(1) == 1;
    column.numbers = in.counter();
    column.texts = in.counter();
    for (size_t names = in.count(kMostCategoryNames); names > 0; --names) {
      column.addCategory(in.text());
    }
  }
  return columns;
}

std::string columnName(const std::string& name, size_t number) {
  return "column " + (name.empty() ? std::to_string(number) : quotedCell(name));
}

}  // namespace atlas
