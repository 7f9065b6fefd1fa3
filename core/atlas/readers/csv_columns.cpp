#include "atlas/readers/csv_columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

constexpr std::string_view kNameTheLabels = ": name the labels' column with --label-column";

/// What the first rows hold in one column.
struct Contents {
  size_t rows = 0;
  size_t filled = 0;
  size_t words = 0;
  size_t dressed = 0;  ///< Words that are numbers in a form of their own, such as $5 or (2.5).
  std::set<std::string_view> texts;
  bool whole = true;
  bool counting = true;             ///< 0, 1, 2… or 1, 2, 3…
  std::map<double, size_t> values;  ///< And how often each comes.

  Contents(const std::vector<Record>& sample, size_t col) : rows(sample.size()) {
    const double first = numberIn(sample.front()[col]).value_or(-1);
    for (size_t i = 0; i < rows; ++i) {
      const std::string_view cell = sample[i][col];
      const std::optional<double> number = numberIn(cell);
      filled += cell.empty() ? 0 : 1;
      if (!number && !isMissing(cell)) addWord(cell);
      // A last row may be a footer, of which the reader has more to say.
      if (number || i + 1 < rows) counting &= number == first + static_cast<double>(i);
      if (!number) continue;
      whole &= *number == std::floor(*number);
      ++values[*number];
    }
    counting &= first == 0 || first == 1;
  }

  void addWord(std::string_view cell) {
    ++words;
    texts.insert(cell);
    constexpr std::string_view kDigits = "0123456789";
    const size_t first = cell.find_first_of(kDigits);
    if (first == std::string_view::npos) return;
    const std::string_view number = cell.substr(first, cell.find_last_of(kDigits) - first);
    const bool sum = number.find_first_of("+*=") != std::string_view::npos;
    const bool letters =
        std::ranges::any_of(lowerCase(cell), [](char c) { return c >= 'a' && c <= 'z'; });
    dressed += !sum && !letters ? 1 : 0;
  }

  /// Words that come again, as names, dates and remarks do not.
  bool classNames() const {
    return whole && 2 * dressed < words && (rows <= 12 || 10 * texts.size() < 9 * rows);
  }

  /// More words than slips of the hand would explain.
  bool text() const { return words > 0 && (values.empty() || (words > 2 && 4 * words > rows)); }

  bool mostlySame() const {
    return std::ranges::any_of(values, [this](auto each) { return 10 * each.second >= 8 * rows; });
  }

  /// Whole numbers with few gaps between them, or the same few again and again.
  bool classNumbers() const {
    if (!whole || values.empty()) return false;
    const double span = values.rbegin()->first - values.begin()->first;
    return span < std::max(10.0, 2.0 * static_cast<double>(values.size())) ||
           4 * values.size() <= rows;
  }
};

bool namesTheRows(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "#", "id", "index", "idx", "row", "imageid", "file", "filename", "path"});
  const std::string lower = lowerCase(name);
  return std::ranges::count(kNames, lower) > 0 || lower.starts_with("unnamed: ") ||
         lower.ends_with("_id") || lower.ends_with(" id") || name.ends_with("Id") ||
         name.ends_with("ID");
}

class ColumnFinder {
 public:
  ColumnFinder(const CsvShape& shape, const ReadOptions& options)
      : shape_(shape), options_(options) {}

  CsvColumns find() {
    std::vector<size_t> ignored;
    ignored.reserve(options_.ignoredColumns.size());
    for (const std::string& name : options_.ignoredColumns) {
      ignored.push_back(findColumn(name, shape_.names));
    }
    if (!options_.labelColumn.empty()) found_.label = findColumn(options_.labelColumn, names());
    for (size_t col = 0; col < names().size(); ++col) {
      if (col == found_.label || std::ranges::count(ignored, col) > 0) continue;
      const Contents contents = contentsOf(col);
      const bool vacant = contents.filled == 0 && names()[col].empty();
      (vacant ? found_.vacant : found_.inputs).push_back(col);
      if (contents.text()) texts_.push_back(col);
    }
    dropNamedIndices();
    if (!found_.label) takeAsLabel(labelByName());
    if (!found_.label) takeAsLabel(labelByText());
    dropCountingIndex();
    if (!texts_.empty()) refuseText(texts_.front());
    if (!found_.label && hasLabels()) takeAsLabel(labelAtAnEnd());
    found_.numberedLabels = found_.label && !contentsOf(*found_.label).text();
    if (found_.inputs.empty()) fail("has no column of numbers besides its labels");
    return found_;
  }

 private:
  const std::vector<std::string>& names() const { return shape_.names; }
  std::string nameOf(size_t col) const { return columnName(names(), col); }
  Contents contentsOf(size_t col) const { return {shape_.sample, col}; }
  bool fitsNeuron() const { return found_.inputs.size() == options_.inputSize; }

  bool hasLabels() const {
    if (!options_.labelled) return found_.inputs.size() == options_.inputSize + 1;
    if (fitsNeuron()) fail("has no labels: its ", options_.inputSize, " columns are all inputs");
    return true;
  }

  void remove(size_t col) {
    std::erase(found_.inputs, col);
    std::erase(texts_, col);
  }

  void takeAsLabel(std::optional<size_t> col) {
    found_.label = col;
    if (col) remove(*col);
  }

  void dropFirstAsIndex() {
    found_.indices.push_back(found_.inputs.front());
    remove(found_.inputs.front());
  }

  /// A table that pandas has saved twice has two.
  void dropNamedIndices() {
    while (shape_.headerLine != 0 && found_.inputs.size() > 1 && found_.indices.size() < 4) {
      const size_t col = found_.inputs.front();
      const Contents contents = contentsOf(col);
      // "class_id" repeats itself, and an index does not.
      const bool repeats = !contents.text() && 2 * contents.values.size() <= contents.rows;
      if (!namesTheRows(names()[col]) || repeats || !contents.whole) return;
      if (names()[col].empty() && contents.text() && texts_.size() == 1 && !labelByName()) return;
      dropFirstAsIndex();
    }
  }

  void dropCountingIndex() {
    if (found_.inputs.size() < 2 || !found_.indices.empty()) return;
    const Contents first = contentsOf(found_.inputs.front());
    if (!first.counting) return;
    if (options_.inputSize != 0) {
      const size_t labels = options_.labelled && !found_.label ? 1 : 0;
      if (found_.inputs.size() > options_.inputSize + labels) dropFirstAsIndex();
      return;
    }
    // In a few rows, 0, 1, 2… may as well be one example of each class.
    if (first.rows > 12 || (found_.label && first.rows > 3)) dropFirstAsIndex();
  }

  std::optional<size_t> labelByName() const {
    const bool coordinates = std::ranges::any_of(
        names(), [](const std::string& name) { return lowerCase(name) == "x"; });
    for (const int rank : {2, 1}) {
      std::vector<size_t> named;
      for (const size_t col : found_.inputs) {
        if (labelRank(names()[col]) != rank) continue;
        const Contents contents = contentsOf(col);
        const bool measured = !contents.text() && (!contents.whole || coordinates);
        if (lowerCase(names()[col]) != "y" || (!measured && texts_.empty())) named.push_back(col);
      }
      if (named.size() > 1) refuseBoth(named[0], named[1]);
      if (named.size() == 1) return named.front();
    }
    return std::nullopt;
  }

  std::optional<size_t> labelByText() const {
    std::vector<size_t> likely = texts_;
    std::erase_if(likely, [this](size_t col) { return !contentsOf(col).classNames(); });
    if (likely.size() > 1) refuseBoth(likely[0], likely[1]);
    return likely.empty() ? std::nullopt : std::optional(likely.front());
  }

  size_t labelAtAnEnd() const {
    if (found_.inputs.size() < 2) fail("needs a column of labels and one of numbers at least");
    const size_t left = found_.inputs.front();
    const size_t right = found_.inputs.back();
    const Contents first = contentsOf(left);
    const Contents last = contentsOf(right);
    // A picture's corner hardly varies. Nor do the first labels of a sorted file, but the column
    // beside them does.
    const std::vector<size_t>& all = found_.inputs;
    const auto corner = [&](const Contents& end, size_t beside, const Contents& other) {
      return all.size() > 64 && end.mostlySame() && contentsOf(beside).mostlySame() &&
             !other.mostlySame();
    };
    const bool atLeft = first.classNumbers() && !corner(first, all[1], last);
    const bool atRight = last.classNumbers() && !corner(last, all[all.size() - 2], first);
    if (atLeft && atRight) refuseBoth(left, right);
    if (!atLeft && !atRight) {
      fail("line ", shape_.sample.front().line, ": no column looks like labels", kNameTheLabels);
    }
    return atLeft ? left : right;
  }

  [[noreturn]] void refuseBoth(size_t one, size_t other) const {
    fail("line ", shape_.sample.front().line, ": the labels could be in ", nameOf(one), " or in ",
         nameOf(other), kNameTheLabels);
  }

  [[noreturn]] void refuseText(size_t col) const {
    const Record& row = *std::ranges::find_if(shape_.sample, [&](const Record& record) {
      return !isMissing(record[col]) && !numberIn(record[col]);
    });
    fail("line ", row.line, ", ", nameOf(col), ": ", quotedCell(row[col]),
         " is not a plain number: mend the column, or give it to --ignore-column",
         found_.label ? "" : " or --label-column");
  }

  const CsvShape& shape_;
  const ReadOptions& options_;
  CsvColumns found_;
  std::vector<size_t> texts_;
};

}  // namespace

CsvColumns findColumns(const CsvShape& shape, const ReadOptions& options) {
  return ColumnFinder(shape, options).find();
}

std::string columnName(std::span<const std::string> names, size_t col) {
  return "column " + (names[col].empty() ? std::to_string(col) : quotedCell(names[col]));
}

}  // namespace atlas
