#include "atlas/readers/csv_shape.hpp"

#include <algorithm>
#include <map>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

size_t numbersIn(const Record& record) {
  return static_cast<size_t>(std::ranges::count_if(
      record.cells, [](std::string_view cell) { return numberIn(cell).has_value(); }));
}

/// The one that yields the most numbers. The comma comes late, since it may be a decimal mark.
char findDelimiter(Records& records) {
  std::pair<size_t, char> best{0, ','};
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    size_t numbers = 0;
    for (const Record& record : records.head(delimiter)) numbers += numbersIn(record);
    if (numbers > best.first) best = {numbers, delimiter};
  }
  if (best.first == 0) fail("holds no rows of numbers");
  return best.second;
}

/// The most usual one among records with numbers.
size_t findWidth(const std::vector<Record>& head) {
  std::map<size_t, size_t> counts;
  for (const Record& record : head) counts[record.cells.size()] += numbersIn(record) > 0 ? 1 : 0;
  const auto rank = [](const auto& each) { return std::pair(each.second, each.first); };
  return std::ranges::max_element(counts, {}, rank)->first;
}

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
         (longest >= 3 && fractions + 1 >= longest);
}

/// Whether there are words where the rows have numbers.
bool namesTheColumns(const Record& record, const std::vector<size_t>& numeric) {
  const auto words = std::ranges::count_if(
      numeric, [&](size_t col) { return !isMissing(record[col]) && !numberIn(record[col]); });
  const auto filled = std::ranges::count_if(record.cells, [](auto cell) { return !cell.empty(); });
  // Columns may have numbers as names, such as wavelengths or years.
  const bool labelNamed = std::ranges::any_of(record.cells, [](std::string_view cell) {
    return labelRank(cell) == 2 || lowerCase(cell) == "class";
  });
  return filled > 1 ? 2 * words > std::ssize(numeric) || labelNamed
                    : words == 1 && numeric.size() == 1 && record.cells.size() == 1;
}

/// A header that is too short for its rows must not pass for a title.
bool listsNames(const Record& record) {
  const auto filled = std::ranges::count_if(record.cells, [](auto cell) { return !cell.empty(); });
  const auto named = [](std::string_view cell) { return labelRank(cell) > 0; };
  return filled > 2 || (filled == 2 && std::ranges::any_of(record.cells, named));
}

std::vector<size_t> numericColumns(const std::vector<Record>& head, size_t width) {
  std::vector<size_t> counts(width);
  size_t rows = 0;
  for (const Record& record : head) {
    if (record.cells.size() != width || numbersIn(record) == 0) continue;
    ++rows;
    for (size_t col = 0; col < width; ++col) counts[col] += numberIn(record[col]) ? 1 : 0;
  }
  std::vector<size_t> numeric;
  for (size_t col = 0; col < width; ++col) {
    if (2 * counts[col] >= rows) numeric.push_back(col);
  }
  return numeric;
}

/// Above the header, anything is a title but a whole row of numbers.
std::optional<size_t> findHeader(const std::vector<Record>& head, size_t width) {
  const std::vector<size_t> numeric = numericColumns(head, width);
  std::optional<size_t> header;
  for (size_t i = 0; i + 1 < head.size(); ++i) {
    const Record& record = head[i];
    if (record.cells.size() + 1 >= width) {
      const bool longer = !header || record.cells.size() > head[*header].cells.size();
      if (longer && namesTheColumns(record, numeric)) {
        header = i;
        continue;
      }
      if (!header && numbersTheColumns(record, head[i + 1])) return i;
    }
    const auto isNumber = [&](size_t col) { return numberIn(record[col]).has_value(); };
    if (std::ranges::all_of(numeric, isNumber)) break;
  }
  return header;
}

}  // namespace

CsvShape findShape(Records& records) {
  CsvShape shape;
  shape.delimiter = findDelimiter(records);
  std::vector<Record> head = records.head(shape.delimiter);
  for (Record& record : head) {
    // NumPy puts "# " before a header.
    if (record.cells.size() > 1 && record[0] == "#" && shape.delimiter == ' ') {
      record.cells.erase(record.cells.begin());
    } else if (record[0].starts_with("# ")) {
      record.cells[0].remove_prefix(2);
    }
  }
  const size_t width = findWidth(head);
  auto rows = head.begin();
  if (const std::optional<size_t> header = findHeader(head, width)) {
    rows += static_cast<ptrdiff_t>(*header);
    shape.headerLine = rows->line;
    shape.names.assign(rows->cells.begin(), rows->cells.end());
    ++rows;
  }
  rows = std::find_if(rows, head.end(), [](const Record& row) { return numbersIn(row) > 0; });
  shape.sample.assign(rows, head.end());
  if (shape.sample.empty()) fail("holds no rows of numbers");

  if (shape.headerLine == 0 && rows != head.begin() && listsNames(rows[-1])) {
    shape.headerLine = rows[-1].line;
    shape.names.assign(rows[-1].cells.begin(), rows[-1].cells.end());
  }
  if (shape.headerLine == 0) shape.names.resize(width);
  if (shape.names.size() + 1 == width && shape.sample.front()[0] == "1") {
    shape.names.insert(shape.names.begin(), "");  // R leaves out the name of its row numbers.
  }
  if (shape.names.size() < width) {
    fail("line ", shape.headerLine, " names ", shape.names.size(), " columns, but the rows have ",
         width, shape.delimiter == ',' ? ": with decimal commas, separate by semicolons" : "");
  }
  return shape;
}

}  // namespace atlas
