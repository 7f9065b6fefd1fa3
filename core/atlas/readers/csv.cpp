#include "atlas/readers/csv.hpp"

#include <algorithm>
#include <set>

#include "atlas/error.hpp"
#include "atlas/input/row_survey.hpp"
#include "atlas/input/table_parser.hpp"
#include "atlas/limits.hpp"
#include "atlas/readers/cells.hpp"
#include "atlas/readers/csv_columns.hpp"
#include "atlas/readers/csv_header.hpp"

namespace atlas {
namespace {

class CsvSource : public DataSource {
 public:
  CsvSource(Records records, const ReadOptions& options)
      : records_(std::move(records)),
        shape_(findShape(records_, options)),
        columns_(findColumns(shape_, options)),
        parser_(columns_.layout, columns_.places, columns_.categorical,
                [this](size_t col, ColumnProfile& profile) { addSample(shape_, col, profile); },
                {.learning = options.learning,
                 .newRoles = columns_.guessed,
                 .numbersOnly = !options.table,
                 .delimiter = shape_.delimiter,
                 .decimals = options.decimals}),
        labelled_(options.labelled && columns_.label),
        firstLine_(shape_.sample.front().line),
        cells_(shape_.names.size()) {
    for (const size_t place : parser_.columns().inputs()) {
      if (place < columns_.places.size() && columns_.places[place] != kAbsentColumn)
        inputs_.push_back(columns_.places[place]);
    }
    ColumnProfile numbers(false);
    for (const size_t col : std::span(inputs_).first(std::min(inputs_.size(), kLeastLongRow)))
      addSample(shape_, col, numbers);
    const Convention decimals =
        options.decimals == Convention::unknown ? numbers.ofNumbers : options.decimals;
    mark_ = decimals == Convention::commaOrDayFirst ? ',' : '.';
    points_ = decimals == Convention::pointOrMonthFirst || shape_.delimiter == ',';
    plain_ = parser_.isPlain() && inputs_.size() == parser_.width();
    for (const Record& row : shape_.sample)
      firstLabels_.emplace_back(row[columns_.label.value_or(0)]);
    shape_.sample.clear();
    for (const std::string& name : options.keptColumns)
      kept_.push_back(findColumn(name, shape_.names));
    keepsEmptyRows_ = options.keepsEmptyRows;
    takesGaps_ = options.table;
  }

  Kind kind() const override { return Kind::numbers; }
  size_t inputSize() const override { return parser_.width(); }
  size_t addedInputs() const override { return parser_.width() - columns_.layout.inputs().size(); }
  double share() const override { return records_.share(); }
  bool ready() override { return records_.ready(); }
  TableColumns columns() const override { return parser_.columns(); }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    if (firstLine_ > 1) notes.push_back("rows from line " + std::to_string(firstLine_));
    if (columns_.label && labelled_) notes.push_back("labels from " + nameOf(*columns_.label));
    notes.insert(notes.end(), columns_.notes.begin(), columns_.notes.end());
    for (const std::string& note : parser_.notes()) notes.push_back(note);
    if (labels_.contains("NA")) notes.emplace_back("\"NA\" is taken as a label");
    return notes;
  }

  std::optional<Datum> next() override {
    while (records_.next(shape_.delimiter, record_, keepsEmptyRows_)) {
      const bool isRow =
          record_.cells.empty()
              ? record_.width == shape_.names.size() && record_.line > shape_.headerLine
              : record_.line >= firstLine_ && !shape_.repeatsHeader(record_);
      if (isRow) return readRow();
    }
    if (lastIsTotal_ && totals_ == 1) {
      fail("line ", totalLine_, " looks like a row of totals, not an example: delete it");
    }
    return std::nullopt;
  }

 private:
  std::string nameOf(size_t col) const { return columnName(shape_.names[col], col); }

  void checkWidth() const {
    const size_t width = shape_.names.size();
    const size_t count = std::max(record_.cells.size(), std::min(record_.width, width));
    const auto cutOff = [count](size_t col) { return col >= count; };
    if (count > width || (count < width && (std::ranges::any_of(inputs_, cutOff) ||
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
    Datum example{std::vector<float>(inputSize()), {}, {}, rows_++, record_.line};
    for (const size_t col : kept_) example.kept.push_back(textIn(record_[col]));
    if (record_.cells.empty() && !takesGaps_) return example;
    if (labelled_) {
      example.label = readLabel(columns_.label.value_or(0));
      if (example.label.empty()) return example;
    }
    noteTotals(columns_.label.value_or(0));
    if (plain_ && readPlain(example.input)) return example;
    for (const size_t col : inputs_) cells_[col] = cellIn(record_[col]);
    try {
      parser_.parse(cells_, example.input);
    } catch (const Error& error) {
      fail("line ", record_.line, ", ", error.what());
    }
    return example;
  }

  /// A short cut for pixels and embeddings. False if a cell needs the parser.
  bool readPlain(Row out) const {
    for (size_t input = 0; const size_t col : inputs_) {
      const std::optional<double> number = numberIn(record_[col], '.');
      if (!number || std::abs(*number) > kLargestInput) return false;
      if (!points_ && record_[col].size() > 4 && mayBeThousands(record_[col])) return false;
      out[input++] = static_cast<float>(*number);
    }
    return true;
  }

  /// Empty if it is missing.
  std::string readLabel(size_t col) {
    std::string label = labelIn(record_[col], mark_);
    if (isMissingLabel(label, firstLabels_)) return {};
    if (const std::string_view fault = faultOfLabel(label); !fault.empty()) {
      fail("line ", record_.line, ", ", nameOf(col), ": ", fault);
    }
    if (labels_.insert(label).second && filledIn(record_) == 1) {
      refuse(col, "stands alone in its row, as a remark does: delete it");
    }
    return label;
  }

  void noteTotals(size_t labelColumn) {
    lastIsTotal_ = false;
    for (const size_t col : {size_t{0}, labelColumn}) {
      for (const std::string_view word : {"total", "totals", "sum", "grand total"})
        lastIsTotal_ |= isInAnyCase(record_[col], word);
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
  uint64_t firstLine_;
  std::vector<Cell> cells_;
  Rows inputs_;          ///< The file's columns that are read.
  char mark_ = '.';      ///< The decimal one, for labels.
  bool points_ = false;  ///< A point is surely a decimal one.
  bool plain_ = false;
  Rows kept_;
  bool keepsEmptyRows_ = false;
  bool takesGaps_ = false;
  Record record_;
  std::vector<std::string> firstLabels_;
  std::set<std::string> labels_;
  uint64_t rows_ = 0;
  uint64_t totals_ = 0;
  uint64_t totalLine_ = 0;
  bool lastIsTotal_ = false;
};

}  // namespace

std::unique_ptr<DataSource> openCsv(Records records, const ReadOptions& options) {
  return std::make_unique<CsvSource>(std::move(records), options);
}

}  // namespace atlas
