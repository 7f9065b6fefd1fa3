#include "atlas/readers/csv_header.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "atlas/error.hpp"
#include "atlas/input/row_survey.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

// In fewer rows, a word that does not come again is nothing special.
constexpr size_t kLeastRowsForStrays = 4;

/// pandas names columns 0, 1, 2… unless it is told otherwise.
bool numbersTheColumns(const Record& record, const Record& next) {
  size_t longest = 0;
  size_t run = 0;
  for (const std::string_view cell : record.cells) {
    run = cell == std::to_string(run) ? run + 1 : cell == "0" ? 1 : 0;
    longest = std::max(longest, run);
  }
  // Or 1, 2, 3…, as a spreadsheet fills them in.
  size_t fromOne = 0;
  for (const std::string_view cell : record.cells) fromOne += cell == std::to_string(fromOne + 1);
  if (fromOne >= 16) longest = std::max(longest, fromOne);
  if (longest < 2 || longest + 2 < record.cells.size()) return false;
  const auto named = [](std::string_view cell) { return cell.empty() || labelRank(cell) > 0; };
  const auto fraction = [](std::string_view cell) {
    return cell.find_first_of(".,") != std::string_view::npos && numberIn(cell);
  };
  const auto fractions = static_cast<size_t>(std::ranges::count_if(next.cells, fraction));
  return longest >= 6 || std::ranges::any_of(record.cells, named) ||
         (longest >= 3 && fractions + 1 >= longest) || (longest >= 5 && 2 * fractions >= longest);
}

/// Whether it has the names that the neuron remembers, or the one that the user gave the labels.
bool hasKnownNames(const Record& record, const ReadOptions& options) {
  const std::set<std::string_view> cells(record.cells.begin(), record.cells.end());
  const std::string& label = options.labelColumn;
  if (isWord(label) && label != "first" && label != "last" && cells.contains(label)) return true;
  if (!options.columns.named()) return false;
  const Rows inputs = options.columns.inputs();
  const auto found = static_cast<size_t>(std::ranges::count_if(
      inputs, [&](size_t place) { return cells.contains(options.columns.all[place].name); }));
  // A row of small numbers may happen to be the names 0, 1, 2.
  const bool worded = isWord(options.columns.all[inputs.front()].name);
  return worded ? 2 * found > inputs.size()
                : found == inputs.size() && record.line == 1 && found > 2;
}

/// How often each text comes in a column, in the records that are no copies of `apart`.
std::map<std::string_view, size_t> tallyOf(const CsvHead& head, size_t col, const Record& apart) {
  std::map<std::string_view, size_t> tally;
  for (const Record& record : head.records) {
    if (record.line > apart.line && record.cells != apart.cells) ++tally[record[col]];
  }
  return tally;
}

/// Whether there are words where the rows have numbers.
bool hasWordsForNumbers(const CsvHead& head, const Record& record) {
  const auto words = std::ranges::count_if(head.numeric, [&](size_t col) {
    return isWord(record[col]) && (head.numeric.size() > kLeastLongRow ||
                                   !tallyOf(head, col, record).contains(record[col]));
  });
  // Columns may have numbers as names, such as wavelengths or years.
  const bool labelNamed = std::ranges::any_of(record.cells, [](std::string_view cell) {
    return labelRank(cell) == 2 || lowerCase(cell) == "class";
  });
  return filledIn(record) > 1 ? 2 * words > std::ssize(head.numeric) || labelNamed
                              : words == 1 && head.usedWidth == 1;
}

/// Whether most of its words never come again, in columns whose other words all do.
bool hasStrayWords(const CsvHead& head, const Record& record) {
  if (head.records.size() <= kLeastRowsForStrays) return false;
  int lead = 0;
  for (size_t col = 0; col < record.cells.size(); ++col) {
    if (!isWord(record[col])) continue;
    const std::map<std::string_view, size_t> tally = tallyOf(head, col, record);
    const auto stray = [](const auto& each) { return each.second == 1 && isWord(each.first); };
    if (tally.contains(record[col])) {
      --lead;
    } else if (std::ranges::none_of(tally, stray)) {
      ++lead;
    }
  }
  return lead > 0;
}

/// Whether its numbers rise, and each lies outside the range of its column: 400, 410, 420.
bool hasNumbersAsNames(const CsvHead& head, const Record& record) {
  std::optional<double> before;
  for (const size_t col : head.numeric) {
    const std::optional<double> own = numberIn(record[col]);
    if (!own) continue;
    bool smaller = false;
    bool larger = false;
    for (const auto& [cell, count] : tallyOf(head, col, record)) {
      smaller |= numberIn(cell).value_or(INFINITY) <= *own;
      larger |= numberIn(cell).value_or(-INFINITY) >= *own;
    }
    if ((smaller && larger) || own <= before) return false;
    before = own;
  }
  return numbersIn(record) != 1;
}

}  // namespace

size_t numbersIn(const Record& record) {
  return static_cast<size_t>(std::ranges::count_if(
      record.cells, [](std::string_view cell) { return numberIn(cell).has_value(); }));
}

size_t filledIn(const Record& record) {
  return record.cells.size() - static_cast<size_t>(std::ranges::count(record.cells, ""));
}

CsvHead::CsvHead(std::vector<Record> first) : records(std::move(first)) {
  std::map<size_t, size_t> cells{{0, 0}};
  for (const Record& record : records) cells[record.width] += filledIn(record) + numbersIn(record);
  const auto rank = [](const auto& each) { return std::pair(each.second, each.first); };
  width = std::ranges::max_element(cells, {}, rank)->first;

  std::vector<size_t> numbers(width);
  size_t rowsWithNumbers = 0;
  for (const Record& record : records) {
    if (record.width != width) continue;
    usedWidth = std::max(usedWidth, record.cells.size());
    rowsWithNumbers += numbersIn(record) > 0 ? 1 : 0;
    for (size_t col = 0; col < width; ++col) numbers[col] += numberIn(record[col]) ? 1 : 0;
  }
  // In a table of words, a title's number makes no column.
  if (8 * rowsWithNumbers < records.size()) return;
  numeric = rowsWhere(width, [&](size_t col) { return 2 * numbers[col] >= rowsWithNumbers; });
}

std::optional<size_t> findHeader(const CsvHead& head, const ReadOptions& options) {
  if (options.header == false) return std::nullopt;
  std::optional<size_t> header;
  std::optional<size_t> firstWhole;
  // Above the header, anything is a title but a whole row.
  for (size_t i = 0; i < head.records.size(); ++i) {
    const Record& record = head.records[i];
    if (record.cells.size() + 1 >= head.usedWidth) {
      if (hasKnownNames(record, options)) return i;
      const bool longer = !header || record.cells.size() > head.records[*header].cells.size();
      if (longer && hasWordsForNumbers(head, record)) {
        header = i;
        continue;
      }
      const bool last = i + 1 == head.records.size();
      if (!header && !last && numbersTheColumns(record, head.records[i + 1])) return i;
    }
    if (record.cells.size() < head.usedWidth &&
        numbersIn(record) < std::max<size_t>(head.numeric.size(), 1))
      continue;
    if (!firstWhole) firstWhole = i;
    const auto isNumber = [&](size_t col) { return numberIn(record[col]).has_value(); };
    if (std::ranges::all_of(head.numeric, isNumber)) break;
  }
  if (header || !firstWhole) return header;
  const Record& first = head.records[*firstWhole];
  if (options.header == true) return firstWhole;
  if (!hasStrayWords(head, first)) return std::nullopt;
  if (hasNumbersAsNames(head, first)) return firstWhole;
  fail("line ", first.line, " could be a header or a row: give --header or --no-header");
}

}  // namespace atlas
