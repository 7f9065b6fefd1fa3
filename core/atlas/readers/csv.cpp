#include "atlas/readers/csv.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_columns.hpp"

namespace atlas {
namespace {

class CsvSource : public DataSource {
 public:
  CsvSource(Input input, const ReadOptions& options)
      : records_(std::move(input)),
        shape_(findShape(records_)),
        columns_(findColumns(shape_, options)),
        labelled_(options.labelled),
        firstLine_(shape_.sample.front().line),
        mark_(options.decimalComma ? ',' : 0) {
    for (const Record& row : shape_.sample) {
      for (const size_t col : columns_.inputs) noteMark(row[col]);
    }
    shape_.sample.clear();
  }

  Kind kind() const override { return Kind::numbers; }
  size_t inputSize() const override { return columns_.inputs.size(); }
  double share() const override { return records_.share(); }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    if (firstLine_ > 1) notes.push_back("rows from line " + std::to_string(firstLine_));
    if (columns_.label && labelled_) notes.push_back("labels from " + nameOf(*columns_.label));
    for (const size_t col : columns_.indices)
      notes.push_back(nameOf(col) + " left out as an index");
    return notes;
  }

  std::optional<Datum> next() override {
    while (records_.next(shape_.delimiter, record_)) {
      if (record_.line >= firstLine_ && !repeatsHeader()) return readRow();
    }
    if (lastIsTotal_ && totals_ == 1) {
      fail("line ", totalLine_, " looks like a row of totals, not an example: delete it");
    }
    return std::nullopt;
  }

 private:
  std::string nameOf(size_t col) const { return columnName(shape_.names, col); }

  /// As in files that were joined end to end.
  bool repeatsHeader() const { return std::ranges::equal(record_.cells, shape_.names); }

  /// The first number that leaves no doubt settles the file's decimal mark.
  void noteMark(std::string_view cell) {
    if (mark_ != 0) return;
    const size_t at = cell.find_first_of(".,");
    if (at != std::string_view::npos && !mayBeThousands(cell) && numberIn(cell)) mark_ = cell[at];
  }

  Datum readRow() {
    if (record_.unclosedQuote) fail("line ", record_.line, ": a quote is not closed");
    const size_t width = shape_.names.size();
    const size_t count = record_.cells.size();
    if (count > width || count + 1 < width) {
      const size_t needed = std::max(columns_.inputs.back(), columns_.label.value_or(0)) + 1;
      if (count > width || count < needed) {
        fail("line ", record_.line, " has ", count, count == 1 ? " value" : " values",
             ", expected ", width);
      }
    }
    for (const size_t col : columns_.vacant) {
      if (!record_[col].empty()) refuse(col, "is in a column that starts out empty");
    }
    Datum example{{}, {}, {}, rows_++, record_.line};
    example.input.reserve(inputSize());
    for (const size_t col : columns_.inputs) example.input.push_back(readNumber(col));
    if (columns_.label && labelled_) example.label = readLabel(*columns_.label);
    noteTotals(columns_.label.value_or(0));
    return example;
  }

  float readNumber(size_t col) {
    const std::string_view cell = record_[col];
    std::optional<double> number = numberIn(cell, mark_ == 0 ? '.' : mark_);
    if (!number && mark_ == 0) {
      noteMark(cell);
      // Semicolons separate cells where commas are taken.
      if (shape_.delimiter == ';' && numberIn(cell)) mark_ = ',';
      if (mark_ == ',') number = numberIn(cell, ',');
    }
    if (number && std::abs(*number) <= kLargestInput) return static_cast<float>(*number);
    if (number) refuse(col, "is larger than the limit of 1e12");
    if (cell.empty()) fail("line ", record_.line, ", ", nameOf(col), ": the number is missing");
    if (!numberIn(cell)) refuse(col, "is not a plain, finite number");
    if (mark_ != 0) refuse(col, "has a thousands separator, or not the file's decimal mark");
    refuse(col, "is ambiguous: remove a thousands separator, or give --decimal-comma");
  }

  std::string readLabel(size_t col) const {
    std::string label = labelIn(record_[col]);
    if (const std::string_view fault = faultOfLabel(label); !fault.empty()) {
      fail("line ", record_.line, ", ", nameOf(col), ": ", fault);
    }
    // Among words, "NA" may be a class. "#" starts a spreadsheet's error.
    if (columns_.numberedLabels && (isMissing(label) || label.starts_with('#')))
      refuse(col, "stands for a missing label");
    return label;
  }

  void noteTotals(size_t labelColumn) {
    lastIsTotal_ = false;
    for (const size_t col : {size_t{0}, labelColumn}) {
      const std::string word = lowerCase(record_[col]);
      lastIsTotal_ |= word == "total" || word == "totals" || word == "sum" || word == "grand total";
    }
    totals_ += lastIsTotal_ ? 1 : 0;
    totalLine_ = record_.line;
  }

  [[noreturn]] void refuse(size_t col, std::string_view cause) const {
    fail("line ", record_.line, ", ", nameOf(col), ": ", quotedCell(record_[col]), " ", cause);
  }

  Records records_;
  CsvShape shape_;
  CsvColumns columns_;
  bool labelled_;
  uint64_t firstLine_;
  char mark_;  ///< 0 while no number has shown it.
  Record record_;
  uint64_t rows_ = 0;
  uint64_t totals_ = 0;
  uint64_t totalLine_ = 0;
  bool lastIsTotal_ = false;
};

}  // namespace

std::unique_ptr<DataSource> openCsv(Input input, const ReadOptions& options) {
  return std::make_unique<CsvSource>(std::move(input), options);
}

}  // namespace atlas
