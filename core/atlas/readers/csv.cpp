#include "atlas/readers/csv.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "atlas/error.hpp"
#include "atlas/input/table_parser.hpp"
#include "atlas/limits.hpp"
#include "atlas/readers/category_notes.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_columns.hpp"
#include "atlas/readers/csv_header.hpp"

namespace atlas {
namespace {

class CsvSource : public DataSource {
 public:
  CsvSource(Input input, const ReadOptions& options)
      : records_(std::move(input)),
        shape_(findShape(records_, options)),
        columns_(findColumns(shape_, options)),
        parser_(columns_.layout, options.learning),
        labelled_(options.labelled),
        table_(options.table),
        learning_(options.learning),
        firstLine_(shape_.sample.front().line),
        mark_(options.decimalComma ? ',' : 0) {
    for (const Record& row : shape_.sample) {
      for (size_t place = 0; const size_t col : columns_.inputs) {
        noteMark(row[col]);
        if (table_) parser_.preview(place++, looseCellIn(row[col]));
      }
    }
    shape_.sample.clear();
  }

  Kind kind() const override { return Kind::numbers; }
  size_t inputSize() const override { return columns_.inputs.size(); }
  double share() const override { return records_.share(); }
  bool ready() override { return records_.ready(); }
  TableColumns columns() const override { return parser_.columns(); }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    if (firstLine_ > 1) notes.push_back("rows from line " + std::to_string(firstLine_));
    if (columns_.label && labelled_) notes.push_back("labels from " + nameOf(*columns_.label));
    notes.insert(notes.end(), columns_.notes.begin(), columns_.notes.end());
    const Rows places = columns_.layout.inputs();
    for (const auto& [input, watched] : categories_) {
      const std::string note = watched.note(columns_.layout.all[places[input]], learning_);
      if (!note.empty()) notes.push_back("in " + nameOf(columns_.inputs[input]) + ", " + note);
    }
    return notes;
  }

  std::optional<Datum> next() override {
    while (records_.next(shape_.delimiter, record_)) {
      if (record_.line >= firstLine_ && !shape_.repeatsHeader(record_)) return readRow();
    }
    if (lastIsTotal_ && totals_ == 1) {
      fail("line ", totalLine_, " looks like a row of totals, not an example: delete it");
    }
    return std::nullopt;
  }

 private:
  std::string nameOf(size_t col) const { return columnName(shape_.names[col], col); }

  /// The first number that leaves no doubt settles the file's decimal mark.
  void noteMark(std::string_view cell) {
    if (mark_ != 0) return;
    const size_t at = cell.find_first_of(".,");
    if (at != std::string_view::npos && !mayBeThousands(cell) && numberIn(cell)) mark_ = cell[at];
  }

  void checkWidth() const {
    const size_t width = shape_.names.size();
    const size_t count = std::max(record_.cells.size(), std::min(record_.width, width));
    const auto cutOff = [count](size_t col) { return col >= count; };
    if (count > width || (count < width && (std::ranges::any_of(columns_.inputs, cutOff) ||
                                            (labelled_ && cutOff(columns_.label.value_or(0)))))) {
      fail("line ", record_.line, " has ", count, count == 1 ? " value" : " values", ", expected ",
           width);
    }
  }

  Datum readRow() {
    if (record_.unclosedQuote) fail("line ", record_.line, ": a quote is not closed");
    checkWidth();
    for (const size_t col : columns_.vacant) {
      if (!record_[col].empty()) refuse(col, "is in a column that starts out empty");
    }
    Datum example{{}, {}, {}, rows_++, record_.line};
    example.input.reserve(inputSize());
    for (size_t input = 0; input < inputSize(); ++input) example.input.push_back(readInput(input));
    if (columns_.label && labelled_) example.label = readLabel(*columns_.label);
    noteTotals(columns_.label.value_or(0));
    return example;
  }

  float readInput(size_t input) {
    const size_t col = columns_.inputs[input];
    const std::string_view cell = record_[col];
    const std::optional<double> number = readNumber(col);
    if (!table_) {
      if (number) return static_cast<float>(*number);
      if (cell.empty()) fail("line ", record_.line, ", ", nameOf(col), ": the number is missing");
      refuse(col, "is not a plain, finite number: mend the column, or give it to --ignore-column");
    }
    const Cell value = number ? Cell(*number) : Cell(textIn(cell));
    if (value.isText()) categories_[input].add(value.text());
    try {
      return parser_.parse(input, value);
    } catch (const Error& error) {
      fail("line ", record_.line, ", ", nameOf(col), ": ", error.what(),
           parser_.takesText(input)
               ? ""
               : ": mend it, or give the column to --ignore-column or --category-column");
    }
  }

  /// Nothing if it is no number with either mark.
  std::optional<double> readNumber(size_t col) {
    const std::string_view cell = record_[col];
    std::optional<double> number = numberIn(cell, mark_ == 0 ? '.' : mark_);
    if (!number && mark_ == 0) {
      noteMark(cell);
      // Semicolons separate cells where commas are taken.
      if (shape_.delimiter == ';' && numberIn(cell)) mark_ = ',';
      if (mark_ == ',') number = numberIn(cell, ',');
    }
    if (number && std::abs(*number) <= kLargestInput) return number;
    if (number) refuse(col, "is larger than the limit of 1e12");
    if (!numberIn(cell)) return std::nullopt;
    if (mark_ != 0) refuse(col, "has a thousands separator, or not the file's decimal mark");
    refuse(col, "is ambiguous: remove a thousands separator, or give --decimal-comma");
  }

  std::string readLabel(size_t col) {
    std::string label = labelIn(record_[col], mark_ == ',' ? ',' : '.');
    if (const std::string_view fault = faultOfLabel(label); !fault.empty()) {
      fail("line ", record_.line, ", ", nameOf(col), ": ", fault);
    }
    // Among words, "NA" may be a class. "#" starts a spreadsheet's error.
    if (columns_.numberedLabels && (isMissing(label) || label.starts_with('#')))
      refuse(col, "stands for a missing label");
    if (labels_.insert(label).second && filledIn(record_) == 1) {
      refuse(col, "stands alone in its row, as a remark does: delete it");
    }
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
  TableParser parser_;
  bool labelled_;
  bool table_;
  bool learning_;
  uint64_t firstLine_;
  char mark_;  ///< 0 while no number has shown it.
  Record record_;
  std::map<size_t, CategoryNotes> categories_;  ///< By input.
  std::unordered_set<std::string> labels_;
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
