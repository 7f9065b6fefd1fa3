#include "atlas/input/table_columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/cell_text.hpp"

namespace atlas {
namespace {

/// For each of `columns`, its place among `names`. Columns of one name go by their order.
Rows placesByName(std::span<const TableColumn> columns, std::span<const std::string> names,
                  std::vector<bool>& used, bool anyCase) {
  Rows places(columns.size(), kAbsentColumn);
  // Nearly always they come as they did at first, and a stream asks for every row.
  if (std::ranges::equal(columns, names, {}, &TableColumn::name) &&
      std::ranges::count(used, true) == 0) {
    used.flip();
    return rowsBetween(0, places.size());
  }
  for (const bool exactly : {true, !anyCase}) {
    const auto key = [&](const std::string& name) {
      return exactly ? name : lowerCase(canonicalText(name));
    };
    std::multimap<std::string, size_t> free;
    for (size_t col = 0; col < names.size(); ++col) {
      if (!used[col]) free.emplace(key(names[col]), col);
    }
    for (size_t i = 0; i < columns.size() && !free.empty(); ++i) {
      const auto found = free.lower_bound(key(columns[i].name));
      if (places[i] != kAbsentColumn || columns[i].isPart()) continue;
      if (found == free.end() || found->first != key(columns[i].name)) continue;
      places[i] = found->second;
      used[found->second] = true;
      free.erase(found);
    }
  }
  return places;
}

/// What a table without names may lack. Each includes the one before.
enum class Lacking : uint8_t { nothing, leftOut, optional };

bool isPresent(const TableColumn& column, Lacking lacking, bool withLabel) {
  if (column.role == TableColumn::Role::label) return withLabel;
  if (column.role != TableColumn::Role::input) return lacking == Lacking::nothing;
  return !column.isPart() && (lacking != Lacking::optional || !column.isOptional());
}

/// Whether the same cell would be another float in the second, judged by what the first is.
bool readsOtherwise(const TableColumn& one, const TableColumn& other) {
  const ColumnForm& ours = one.form;
  const ColumnForm& theirs = other.form;
  if (one.numbersAreCategories) return other.numbers > 0;
  if (one.holdsFlags()) return other.numbers > 0 && other.texts == 0;
  if (ours.isDate) return !theirs.isDate && other.numbers + other.texts > 0;
  if (ours.unit == "%" && theirs.unit.empty()) return theirs.size == ColumnForm::Size::pastOne;
  return !ours.unit.empty() && !theirs.unit.empty() && ours.unit != theirs.unit;
}

void mergeForm(ColumnForm& ours, const ColumnForm& theirs) {
  const auto raise = [&](auto... field) {
    ((ours.*field = std::max(ours.*field, theirs.*field)), ...);
  };
  raise(&ColumnForm::unit, &ColumnForm::isDate, &ColumnForm::perSecond, &ColumnForm::isFreeText,
        &ColumnForm::roundsCategories, &ColumnForm::order, &ColumnForm::counted,
        &ColumnForm::absence, &ColumnForm::size);
  if (ours.order == ColumnForm::Order::none) ours.counted = 0;
  if (theirs.convention != Convention::unknown) ours.convention = theirs.convention;
}

void writeForm(const ColumnForm& form, Writer& out) {
  const auto bytes = [&](auto... field) { (out.u8(static_cast<uint8_t>(field)), ...); };
  out.text(form.unit);
  bytes(form.isDate, form.isFreeText, form.roundsCategories, form.convention, form.order,
        form.absence, form.size, form.part);
  out.u32(form.source);
  out.u32(form.joinedAt);
  out.u32(form.perSecond);
  out.u64(form.counted);
}

ColumnForm readForm(Reader& in) {
  ColumnForm form{in.text()};
  for (bool* flag : {&form.isDate, &form.isFreeText, &form.roundsCategories}) *flag = in.u8(1) == 1;
  form.convention = static_cast<Convention>(in.u8(2));
  form.order = static_cast<ColumnForm::Order>(in.u8(3));
  form.absence = static_cast<ColumnForm::Absence>(in.u8(4));
  form.size = static_cast<ColumnForm::Size>(in.u8(2));
  form.part = static_cast<ColumnForm::Part>(in.u8(3));
  form.source = in.u32();
  form.joinedAt = in.u32();
  form.perSecond = in.u32();
  form.counted = in.counter();
  return form;
}

void mergeColumn(TableColumn& ours, const TableColumn& theirs, size_t number) {
  if (readsOtherwise(ours, theirs) || readsOtherwise(theirs, ours)) {
    fail(columnName(ours.name, number),
         " cannot be both numbers and categories, or have two units");
  }
  mergeForm(ours.form, theirs.form);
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
  if (isPart()) return "date part";
  if (form.isDate) return "date";
  if (numbersAreCategories || holdsCategories(texts, numbers)) return "category";
  if (form.order == ColumnForm::Order::ofRows) return "id";
  return numbers > 0 ? "number" : "empty";
}

bool TableColumn::isOptional() const {
  return form.isDate || form.isFreeText || form.order == ColumnForm::Order::ofRows;
}

bool TableColumn::holdsFlags() const {
  const auto flag = [](const auto& each) { return each.second == "yes" || each.second == "no"; };
  return texts > 0 && numbers == 0 && !categories->empty() &&
         std::ranges::all_of(*categories, flag);
}

std::string TableColumn::categoryOf(const Cell& cell) const {
  if (form.roundsCategories) return cell.roundedText();
  std::string text = cell.text();
  if (!cell.written().empty() || categories->contains(categoryCode(text))) return text;
  // A program that has made a number of "01234" means that category.
  for (const auto& [code, known] : *categories) {
    if (known.starts_with('0') && numberIn(known, '.') == cell.number()) return known;
  }
  return text;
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
  Rows places = rowsWhere(all.size(), [this](size_t i) {
    return all[i].role == TableColumn::Role::input && all[i].form.joinedAt == 0;
  });
  Rows late = rowsWhere(all.size(), [this](size_t i) { return all[i].form.joinedAt > 0; });
  std::ranges::stable_sort(late, {}, [this](size_t i) { return all[i].form.joinedAt; });
  for (const size_t i : late) {
    const size_t at = std::min(all[i].form.joinedAt, places.size());
    places.insert(places.begin() + static_cast<ptrdiff_t>(at), i);
  }
  return places;
}

std::vector<std::string> TableColumns::inputNames() const {
  std::vector<std::string> names;
  for (const size_t place : inputs())
    names.push_back(all[place].name.empty() ? std::to_string(place) : all[place].name);
  return names;
}

bool TableColumns::named() const {
  return std::ranges::any_of(all, [](const TableColumn& each) { return !each.name.empty(); });
}

ColumnMatch TableColumns::match(std::span<const std::string> names, std::span<const size_t> taken,
                                bool open) const {
  std::vector<bool> used(names.size());
  for (const size_t col : taken) used[col] = true;
  ColumnMatch found{placesByName(all, names, used, !open), {}, {}, {}};
  found.unknown = rowsWhere(names.size(), [&](size_t col) { return !used[col]; });
  for (size_t i = 0; i < all.size(); ++i) {
    const TableColumn& column = all[i];
    const bool present = found.places[i] != kAbsentColumn;
    if (column.role == TableColumn::Role::label && present) found.label = found.places[i];
    if (column.role != TableColumn::Role::input || column.isPart()) continue;
    if (present) {
      found.inputs.push_back(found.places[i]);
    } else if (!open && !column.isOptional() && column.form.absence != ColumnForm::Absence::zero) {
      const size_t other = found.unknown.empty() ? 0 : found.unknown.front();
      fail(columnName(column.name, i), " is missing",
           found.unknown.empty() ? "" : ", and " + columnName(names[other], other) + " is unknown");
    }
  }
  return found;
}

std::optional<ColumnMatch> TableColumns::matchByPosition(size_t width, bool labelled) const {
  for (const bool withLabel : {labelled, !labelled}) {
    for (const Lacking lacking : {Lacking::nothing, Lacking::leftOut, Lacking::optional}) {
      ColumnMatch found;
      size_t col = 0;
      for (const TableColumn& column : all) {
        const bool present = isPresent(column, lacking, withLabel);
        if (present && column.role == TableColumn::Role::input) found.inputs.push_back(col);
        if (present && column.role == TableColumn::Role::label) found.label = col;
        found.places.push_back(present ? col++ : kAbsentColumn);
      }
      if (col == width && !found.inputs.empty()) return found;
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
    TableColumns needed;
    for (const size_t place : inputs()) needed.all.push_back({all[place].name});
    order = needed.match(names).inputs;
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
    writeForm(column.form, out);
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
    column.form = in.version() > 2 ? readForm(in)
                                   : ColumnForm{.roundsCategories = column.numbersAreCategories,
                                                .order = ColumnForm::Order::none,
                                                .absence = ColumnForm::Absence::gap};
    Reader::require(column.form.source < columns.all.size() &&
                    (column.form.joinedAt == 0 || column.role == TableColumn::Role::input));
  }
  return columns;
}

std::string columnName(const std::string& name, size_t number) {
  return "column " + (name.empty() ? std::to_string(number) : quotedCell(name));
}

}  // namespace atlas
