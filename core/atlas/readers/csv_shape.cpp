#include "atlas/readers/csv_shape.hpp"

#include <algorithm>
#include <map>

#include "atlas/error.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_header.hpp"

namespace atlas {
namespace {

/// The one that yields the most cells in rows of one width, where a number counts twice. The comma
/// comes late, since it may be a decimal mark. Spaces are in texts too, so there words count
/// against it.
char findDelimiter(Records& records) {
  std::pair<size_t, char> best{0, ','};
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    std::map<size_t, size_t> scores;
    for (const Record& record : records.head(delimiter)) {
      const size_t numbers = numbersIn(record);
      const size_t spaced = std::max(3 * numbers + 2, record.width + 1) - record.width;
      const size_t score = scores[record.width] +=
          delimiter == ' ' ? spaced : record.width + numbers;
      if (score > best.first && record.width > 1) best = {score, delimiter};
    }
  }
  return best.second;
}

/// NumPy puts "# " before a header.
void dropCommentMark(Record& record, char delimiter) {
  if (record.cells.size() > 1 && record[0] == "#" && delimiter == ' ') {
    record.cells.erase(record.cells.begin());
    --record.width;
  } else if (record[0].starts_with("# ")) {
    record.cells[0].remove_prefix(2);
  }
}

/// Whether it is a title or a row of units, and no row with gaps.
bool standsAboveRows(const CsvHead& head, const Record& record, bool underHeader) {
  if (numbersIn(record) > 0) return false;
  if (std::ranges::any_of(head.numeric, [&](size_t col) { return isWord(record[col]); }))
    return true;
  return !underHeader && head.usedWidth > 1 &&
         (record.width < head.usedWidth || filledIn(record) == 1);
}

/// A header that is too short for its rows must not pass for a title.
bool listsNames(const Record& record) {
  const auto named = [](std::string_view cell) { return labelRank(cell) > 0; };
  return filledIn(record) > 2 ||
         (filledIn(record) == 2 && std::ranges::any_of(record.cells, named));
}

/// Nothing if there is no row yet.
std::optional<CsvShape> shapeSoFar(Records& records, const ReadOptions& options) {
  CsvShape shape;
  shape.delimiter = findDelimiter(records);
  std::vector<Record> first = records.head(shape.delimiter);
  for (Record& record : first) dropCommentMark(record, shape.delimiter);
  const CsvHead head(std::move(first));
  if (head.numeric.empty() && !options.table) return std::nullopt;

  std::optional<size_t> header = findHeader(head, options);
  size_t start = header ? *header + 1 : 0;
  while (start < head.records.size() &&
         standsAboveRows(head, head.records[start], header.has_value()))
    ++start;
  if (!header && start > 0 && listsNames(head.records[start - 1])) header = start - 1;
  if (header) {
    shape.headerLine = head.records[*header].line;
    for (const std::string_view name : head.records[*header].cells)
      shape.names.push_back(textIn(name));
  }
  for (const Record& record : std::span(head.records).subspan(start)) {
    if (!shape.repeatsHeader(record)) shape.sample.push_back(record);
  }
  if (shape.sample.empty()) return std::nullopt;

  if (header && shape.names.size() + 1 == head.usedWidth && shape.sample.front()[0] == "1") {
    shape.names.insert(shape.names.begin(), "");  // R leaves out the name of its row numbers.
  }
  if (header && shape.names.size() < head.usedWidth) {
    fail("line ", shape.headerLine, " names ", shape.names.size(), " columns, but the rows have ",
         head.usedWidth,
         shape.delimiter == ',' ? ": with decimal commas, separate by semicolons" : "");
  }
  shape.names.resize(std::max(shape.names.size(), head.width));
  return shape;
}

}  // namespace

bool CsvShape::repeatsHeader(const Record& record) const {
  for (size_t col = 0; col < names.size(); ++col) {
    if (record[col] != names[col]) return false;
  }
  return headerLine != 0;
}

CsvShape findShape(Records& records, const ReadOptions& options) {
  while (true) {
    if (std::optional<CsvShape> shape = shapeSoFar(records, options)) return std::move(*shape);
    if (!records.awaitLongerHead())
      fail("holds no rows of numbers", options.table ? " or categories" : "");
  }
}

}  // namespace atlas
