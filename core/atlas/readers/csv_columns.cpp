#include "atlas/readers/csv_columns.hpp"

#include <algorithm>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_labels.hpp"

namespace atlas {
namespace {

using ColumnRole = TableColumn::Role;

Rows findEach(std::span<const std::string> wanted, std::span<const std::string> names) {
  Rows found;
  for (const std::string& name : wanted) found.push_back(findColumn(name, names));
  return found;
}

class ColumnFinder {
 public:
  ColumnFinder(const CsvShape& shape, const ReadOptions& options)
      : shape_(shape),
        options_(options),
        known_(options.columns),
        categorical_(findEach(options.categoryColumns, names())),
        roles_(names().size(), ColumnRole::input) {
    for (const size_t col : findEach(options.ignoredColumns, names()))
      roles_[col] = ColumnRole::ignored;
    if (!options.labelColumn.empty()) takeAsLabel(findColumn(options.labelColumn, names()));
    for (const size_t col : undecided()) {
      const auto filled = [col](const Record& row) { return !row[col].empty(); };
      if (!names()[col].empty() || std::ranges::any_of(shape.sample, filled)) continue;
      found_.vacant.push_back(col);
      roles_[col] = ColumnRole::ignored;
    }
  }

  CsvColumns find() {
    if (matchByName() || matchByPosition()) {
      found_.layout = known_;
    } else {
      guess();
    }
    found_.categorical = categorical_;
    return found_;
  }

 private:
  const std::vector<std::string>& names() const { return shape_.names; }
  Rows undecided() const {
    return rowsWhere(roles_.size(),
                     [this](size_t col) { return roles_[col] == ColumnRole::input; });
  }
  bool wantsLabel() const { return options_.labelled && !found_.label; }
  bool isVacant(size_t col) const { return std::ranges::binary_search(found_.vacant, col); }

  void takeAsLabel(std::optional<size_t> col) {
    found_.label = col;
    if (col) roles_[*col] = ColumnRole::label;
  }

  size_t indices() const { return static_cast<size_t>(std::ranges::count(roles_, ColumnRole::id)); }

  bool matchByName() {
    if (!known_.named() || shape_.headerLine == 0) return false;
    // Programs name pixels and features as they please, so wholly other names go by position.
    const auto shared = [this](size_t place) {
      return std::ranges::count(names(), known_.all[place].name) > 0;
    };
    if (!options_.table && std::ranges::none_of(known_.inputs(), shared)) return false;

    ColumnMatch match = known_.match(names(), rowsWhere(roles_.size(), [this](size_t col) {
                                       return roles_[col] != ColumnRole::input;
                                     }));
    found_.places = match.places;
    if (!found_.label) found_.label = match.label;
    if (wantsLabel()) found_.label = newLabelAmong(match.unknown);
    for (const size_t col : match.unknown) {
      if (col == found_.label) continue;
      found_.notes.push_back(columnName(names()[col], col) + " left out as unknown to the neuron");
    }
    return true;
  }

  size_t newLabelAmong(const Rows& unknown) const {
    const auto label = std::ranges::find(known_.all, ColumnRole::label, &TableColumn::role);
    if (label != known_.all.end()) {
      fail("has no labels, since column ", quotedCell(label->name), " is missing", kNameTheLabels);
    }
    if (unknown.size() == 1 && !namesTheRows(names()[unknown[0]])) return unknown[0];
    if (const std::optional<size_t> named = labelByName(shape_, unknown)) return *named;
    fail("has no labels that the neuron knows of", kNameTheLabels);
  }

  /// Without the empty columns at either end.
  Rows usedColumns() const {
    size_t first = 0;
    size_t end = names().size();
    while (first < end && isVacant(first)) ++first;
    while (first < end && isVacant(end - 1)) --end;
    return rowsBetween(first, end);
  }

  bool matchByPosition() {
    if (!known_.hasLayout() || (known_.named() && shape_.headerLine != 0)) return false;
    // In a few rows, an empty column at an end may be all gaps.
    return fitsByPosition(usedColumns()) || fitsByPosition(rowsBetween(0, names().size())) ||
           fitsByPosition(undecided());
  }

  bool fitsByPosition(const Rows& cols) {
    // The whole layout is the likeliest reading, even where labels are not needed.
    const bool whole =
        std::ssize(cols) == std::ranges::count(known_.all, false, &TableColumn::isPart);
    const std::optional<ColumnMatch> match =
        known_.matchByPosition(cols.size(), whole || wantsLabel());
    if (!match || (wantsLabel() && !match->label)) return false;
    const Rows inputs = pick(cols, match->inputs);
    const auto taken = [this](size_t col) {
      return roles_[col] != ColumnRole::input && !isVacant(col);
    };
    if (std::ranges::any_of(inputs, taken)) return false;
    // A column that counts the rows is not the input that would stand in its place.
    if (inputs[0] == cols[0] && !whole && cols.size() > inputs.size() && startsWithCounter())
      return false;
    for (const size_t place : match->places)
      found_.places.push_back(place == kAbsentColumn ? place : cols[place]);
    if (!found_.label && match->label) found_.label = cols[*match->label];
    found_.vacant.clear();
    return true;
  }

  bool startsWithCounter() const {
    const Rows cols = undecided();
    if (cols.size() < 2) return false;
    const ColumnContents first(shape_, cols.front());
    if (options_.inputSize != 0) return first.counting;
    // In a few rows, 0, 1, 2… may as well be one example of each class.
    const auto text = [this](size_t col) { return ColumnContents(shape_, col).text(); };
    return first.counting &&
           (first.rows > 12 ||
            (first.rows > 3 && (found_.label || std::ranges::any_of(cols, text))));
  }

  /// Whether there are more columns than an existing neuron and the labels need.
  bool hasSpareColumns() const {
    const Rows cols = undecided();
    const auto named = [this](size_t col) { return ColumnContents(shape_, col).classNames(); };
    const bool labelled = !found_.label && (options_.labelled ||
                                            (!options_.table && std::ranges::any_of(cols, named)));
    return cols.size() > options_.inputSize + (labelled ? 1 : 0);
  }

  void guess() {
    dropNamedIndices();
    if (!found_.label && (options_.labelled || options_.inputSize != 0))
      takeAsLabel(labelByName(shape_, undecided()));
    if (indices() == 0 && startsWithCounter() && hasSpareColumns())
      roles_[undecided().front()] = ColumnRole::id;
    dropUseless();
    const size_t left = undecided().size();
    if (wantsLabel() && left == options_.inputSize)
      fail("has no labels: its ", left, " columns are all inputs");
    if (wantsLabel() ||
        (!found_.label && options_.inputSize != 0 && left == options_.inputSize + 1)) {
      takeAsLabel(labelByContents(shape_, undecided()));
    }
    if (undecided().empty() && std::ranges::max(roles_) < ColumnRole::date)
      fail("has no column to learn from besides its labels");
    found_.guessed = true;
    found_.places = usedColumns();
    for (const size_t col : found_.places) found_.layout.all.push_back({names()[col], roles_[col]});
    if (known_.inputs().size() == undecided().size() && options_.table) takeKnownInputs();
  }

  /// The file's inputs are the neuron's, in their order.
  void takeKnownInputs() {
    if (std::ranges::any_of(known_.all, &TableColumn::isPart))
      fail("does not have the neuron's columns: give it a header with their names");
    const bool hadLayout = found_.layout.named() || (!known_.named() && found_.layout.hasLayout());
    found_.layout.merge(known_);
    if (hadLayout) return;
    found_.guessed = false;
    found_.places.assign(found_.layout.all.size(), kAbsentColumn);
    const Rows cols = undecided();
    for (size_t i = 0; const size_t place : found_.layout.inputs())
      found_.places[place] = cols[i++];
    for (size_t col = 0; col < roles_.size(); ++col) {
      if (roles_[col] >= ColumnRole::id) found_.notes.push_back(columnName("", col) + " left out");
    }
  }

  /// A table that pandas has saved twice has two.
  void dropNamedIndices() {
    for (Rows cols; shape_.headerLine != 0 && (cols = undecided()).size() > 1 && indices() < 4;) {
      const ColumnContents own(shape_, cols[0]);
      // "class_id" repeats itself, and an index does not.
      const bool repeats = 2 * (own.values.size() + own.texts.size()) <= own.rows;
      if (!namesTheRows(names()[cols[0]]) || repeats || !own.whole) return;
      if (names()[cols[0]].empty() && own.classNames() && !labelByName(shape_, cols)) return;
      roles_[cols[0]] = ColumnRole::id;
    }
  }

  void dropUseless() {
    for (const size_t col : undecided()) {
      if (std::ranges::count(categorical_, col) > 0) continue;
      // A neuron that does not remember its columns may have learned its ids.
      if (options_.inputSize != 0 &&
          undecided().size() <= options_.inputSize + (found_.label ? 0 : 1))
        return;
      ColumnProfile profile;
      addSample(shape_, col, profile);
      roles_[col] = profile.role(names()[col]);
    }
  }

  const CsvShape& shape_;
  const ReadOptions& options_;
  const TableColumns& known_;
  Rows categorical_;
  std::vector<ColumnRole> roles_;  ///< Of the file's columns. Those not yet decided are inputs.
  CsvColumns found_;
};

}  // namespace

CsvColumns findColumns(const CsvShape& shape, const ReadOptions& options) {
  return ColumnFinder(shape, options).find();
}

void addSample(const CsvShape& shape, size_t col, ColumnProfile& profile) {
  for (const Record& row : shape.sample) profile.add(cellIn(row[col]));
}

}  // namespace atlas
