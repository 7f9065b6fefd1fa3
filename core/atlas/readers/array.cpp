#include "atlas/readers/array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/input/row_survey.hpp"
#include "atlas/input/table_parser.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/readers/cells.hpp"

namespace atlas {
namespace {

using Type = ArrayHeader::Type;

constexpr size_t kBlockBytes = 32'000'000;
constexpr size_t kHeadBytes = 1'000'000;
constexpr size_t kHeadRows = 1000;
constexpr size_t kMostRowBytes = 8 * (kMostInputs + 1);

uint64_t bitsOf(std::string_view item, bool bigEndian) {
  uint64_t bits = 0;
  for (size_t i = 0; i < item.size(); ++i) {
    bits = (bits << 8U) | static_cast<uint8_t>(item[bigEndian ? i : item.size() - 1 - i]);
  }
  return bits;
}

int64_t withSign(uint64_t bits, size_t size) {
  const size_t spare = 64 - 8 * size;
  return static_cast<int64_t>(bits << spare) >> spare;
}

double fromHalf(uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  const double special = fraction == 0 ? INFINITY : NAN;
  const double size = std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
  return std::copysign(exponent == 31 ? special : size, (bits >> 15U) == 0 ? 1 : -1);
}

void appendUtf8(uint64_t code, std::string& out) {
  if (code > 0x10FFFF) fail("a label is not Unicode text");
  constexpr std::array<uint64_t, 4> kLeads{0, 0xC0, 0xE0, 0xF0};
  const size_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>(kLeads[more] | (code >> (6 * more)));
  for (size_t i = more; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 63U));
}

/// Where an item of a row goes in C's order, if it is the `index`th in Fortran's.
size_t placeInRow(size_t index, std::span<const uint64_t> extents) {
  size_t place = 0;
  for (const uint64_t extent : extents) {
    place = place * extent + index % extent;
    index /= extent;
  }
  return place;
}

class ArraySource : public DataSource {
 public:
  ArraySource(ArrayFile file, const ReadOptions& options)
      : file_(std::move(file)), takesGaps_(options.table) {
    const ArrayHeader& header = file_.header();
    if (header.text()) fail("holds text, expected numbers");
    // One image or one vector, saved by itself.
    alone_ = !options.labelled && header.rows() <= kMostInputs &&
             header.rows() * file_.cols() == options.inputSize &&
             std::ranges::none_of(options.columns.all, &TableColumn::isPart);
    if (alone_) return;
    if (header.shape.size() < 2) fail("holds one number a row, as a file of labels does");
    const std::vector<std::string> names(file_.cols());
    for (const std::string& column : options.ignoredColumns) {
      dropped_.push_back(findColumn(column, names));
    }
    if (!options.labelColumn.empty()) {
      label_ = findColumn(options.labelColumn, names);
      dropped_.push_back(*label_);
    }
    std::ranges::sort(dropped_, std::greater());
    dropped_.erase(std::unique(dropped_.begin(), dropped_.end()), dropped_.end());
    if (dropped_.size() == file_.cols()) fail("has no column of numbers besides its labels");
    // Long rows have no counters, and only numbers of eight bytes are times to the millisecond.
    const bool mayNeedParser = kept() < kLeastLongRow || header.itemSize == 8;
    if (options.table && ArraySource::kind() == Kind::numbers && mayNeedParser)
      startParser(options);
  }

  Kind kind() const override {
    const ArrayHeader& header = file_.header();
    if (header.idx && header.type == Type::natural) return Kind::bytePixels;
    return header.shape.size() > 2 ? Kind::grids : Kind::numbers;
  }

  size_t inputSize() const override {
    if (parser_) return parser_->width();
    return alone_ ? file_.header().rows() * file_.cols() : kept();
  }

  size_t addedInputs() const override { return addedInputs_; }

  double share() const override {
    return static_cast<double>(file_.rowsRead()) / static_cast<double>(file_.header().rows());
  }

  bool ready() override { return file_.ready(); }

  TableColumns columns() const override {
    if (parser_) return parser_->columns();
    return dropped_.empty() ? TableColumns() : ownLayout();
  }

  std::vector<std::string> notes() const override {
    return parser_ ? parser_->notes() : std::vector<std::string>();
  }

  std::optional<Datum> next() override {
    Datum example;
    example.row = file_.rowsRead();
    std::string_view row = file_.nextRow();
    if (row.empty()) return std::nullopt;
    file_.appendNumbers(row, example.input);
    if (label_) example.label = file_.label(file_.item(row, *label_));
    while (alone_ && !(row = file_.nextRow()).empty()) file_.appendNumbers(row, example.input);
    for (const size_t column : dropped_) {
      example.input.erase(example.input.begin() + static_cast<ptrdiff_t>(column));
    }
    if (allWithin(example.input, kLargestInput) && (!parser_ || plain_)) return example;
    if (parser_) return parsed(row, std::move(example));
    for (const float value : example.input) {
      if (std::abs(value) > kLargestInput) {
        fail("row ", example.row, " holds infinity or a number larger than ", kLargestInput);
      }
    }
    if (!takesGaps_) fail("row ", example.row, " holds NaN, and only a table may have gaps");
    return example;
  }

 private:
  size_t kept() const { return file_.cols() - dropped_.size(); }

  TableColumns ownLayout() const {
    TableColumns layout = TableColumns::numbered(file_.cols());
    for (const size_t column : dropped_) layout.all[column].role = TableColumn::Role::ignored;
    if (label_) layout.all[*label_].role = TableColumn::Role::label;
    return layout;
  }

  /// A table's counters and times are found as in a CSV file, before its rows are shuffled.
  void startParser(const ReadOptions& options) {
    TableColumns layout = ownLayout();
    Rows places = rowsBetween(0, file_.cols());
    if (const TableColumns& known = options.columns; !known.all.empty()) {
      const std::optional<ColumnMatch> match = known.matchByPosition(kept(), false);
      if (!match || match->label) return;  // It is refused for its width.
      if (!known.hasLayout() && known.all.size() == kept()) {
        layout.merge(known);
      } else {
        const Rows own = std::exchange(layout, known).inputs();
        places = match->places;
        for (size_t& place : places) place = place == kAbsentColumn ? place : own[place];
      }
    }
    Rows categorical;
    for (const std::string& column : options.categoryColumns)
      categorical.push_back(findColumn(column, std::vector<std::string>(file_.cols())));
    const std::string_view head = file_.head(kHeadRows);
    const auto sample = [&](size_t col, ColumnProfile& profile) {
      for (size_t at = col; at < head.size() / file_.header().itemSize; at += file_.cols())
        profile.add(file_.number(file_.item(head, at)));
    };
    parser_ = std::make_unique<TableParser>(layout, places, categorical, sample,
                                            Reading{.learning = options.learning});
    addedInputs_ = parser_->width() - layout.inputs().size();
    plain_ = parser_->isPlain() && parser_->width() == kept();
    cells_.resize(file_.cols());
  }

  Datum parsed(std::string_view row, Datum example) {
    for (size_t col = 0; col < cells_.size(); ++col)
      cells_[col] = file_.number(file_.item(row, col));
    example.input.resize(inputSize());
    try {
      parser_->parse(cells_, example.input);
    } catch (const Error& error) {
      fail("row ", example.row, ", ", error.what());
    }
    return example;
  }

  ArrayFile file_;
  bool takesGaps_;
  bool alone_ = false;
  std::optional<size_t> label_;
  std::vector<size_t> dropped_;  ///< The last first.
  std::unique_ptr<TableParser> parser_;
  std::vector<Cell> cells_;
  size_t addedInputs_ = 0;
  bool plain_ = false;
};

}  // namespace

bool isArray(std::string_view start) {
  return start.starts_with("\x93NUMPY") || start.starts_with(std::string_view("\0\0", 2));
}

ArrayFile::ArrayFile(Input input)
    : input_(std::move(input)),
      header_(input_.peek(1) == "\x93" ? readNpyHeader(input_) : readIdxHeader(input_)),
      dataStart_(input_.position()) {
  if (header_.shape.empty() || std::ranges::min(header_.shape) == 0) fail("holds no data");
  for (const uint64_t extent : std::span(header_.shape).subspan(1)) {
    if (extent > (kMostInputs + 1) / cols_ || extent * cols_ * header_.itemSize > kMostRowBytes) {
      fail("its header claims rows longer than the limit of ", kMostInputs, " numbers");
    }
    cols_ *= extent;
  }
  if (header_.rows() > input_.mostLeft().value_or(INT64_MAX / 2) / (cols_ * header_.itemSize)) {
    fail("is cut short: its header promises ", header_.rows(), " rows");
  }
}

std::string_view ArrayFile::takeWhole(size_t count) {
  const std::string_view bytes = input_.take(count);
  if (bytes.size() < count) fail("is cut short: its header promises ", header_.rows(), " rows");
  return bytes;
}

void ArrayFile::gatherBlock() {
  const size_t size = header_.itemSize;
  const size_t rows = std::min<uint64_t>(header_.rows() - row_, kBlockBytes / (cols_ * size));
  block_.resize(rows * cols_ * size);
  blockAt_ = 0;
  for (size_t col = 0; col < cols_; ++col) {
    input_.seek(dataStart_ + (col * header_.rows() + row_) * size);
    const std::string_view items = takeWhole(rows * size);
    const size_t place = placeInRow(col, std::span(header_.shape).subspan(1));
    for (size_t i = 0; i < rows; ++i) {
      std::copy_n(&items[i * size], size, &block_[(i * cols_ + place) * size]);
    }
  }
}

std::string_view ArrayFile::head(size_t most) {
  const size_t size = cols_ * header_.itemSize;
  const size_t rows = std::min<uint64_t>(header_.rows(), std::min(most, 1 + kHeadBytes / size));
  if (header_.byColumns) {
    gatherBlock();
    return std::string_view(block_).substr(0, rows * size);
  }
  input_.peek(size);  // Of a live pipe it waits for one row alone.
  const std::string_view arrived = input_.peekArrived(rows * size);
  return arrived.substr(0, arrived.size() / size * size);
}

bool ArrayFile::ready() {
  const size_t size = cols_ * header_.itemSize;
  return input_.peekArrived(size).size() == size || input_.ended();
}

std::string_view ArrayFile::nextRow() {
  if (row_ == header_.rows()) {
    if (!input_.peek(1).empty()) fail("is longer than its header says");
    return {};
  }
  const size_t size = cols_ * header_.itemSize;
  if (header_.byColumns && blockAt_ == block_.size()) gatherBlock();
  ++row_;
  if (!header_.byColumns) return takeWhole(size);
  blockAt_ += size;
  return std::string_view(block_).substr(blockAt_ - size, size);
}

std::string_view ArrayFile::item(std::string_view row, size_t col) const {
  return row.substr(col * header_.itemSize, header_.itemSize);
}

double ArrayFile::number(std::string_view item) const {
  const uint64_t bits = bitsOf(item, header_.bigEndian);
  if (header_.type == Type::natural) return static_cast<double>(bits);
  if (header_.type == Type::whole) return static_cast<double>(withSign(bits, item.size()));
  if (item.size() == 2) return fromHalf(bits);
  if (item.size() == 4) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

void ArrayFile::appendNumbers(std::string_view row, std::vector<float>& out) const {
  if (header_.type == Type::natural && header_.itemSize == 1) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(row.data());
    out.insert(out.end(), bytes, bytes + row.size());
    return;
  }
  if (out.empty()) out.reserve(cols_);
  for (size_t col = 0; col < cols_; ++col) {
    out.push_back(static_cast<float>(number(item(row, col))));
  }
}

std::string ArrayFile::label(std::string_view item) const {
  if (header_.text()) {
    std::string text(header_.type == Type::bytes ? item : "");
    for (size_t at = 0; header_.type == Type::unicode && at < item.size(); at += 4) {
      appendUtf8(bitsOf(item.substr(at, 4), header_.bigEndian), text);
    }
    text.erase(text.find_last_not_of('\0') + 1);
    if (const std::string_view fault = faultOfLabel(text); !fault.empty()) {
      fail("row ", row_ - 1, ": ", fault);
    }
    return text;
  }
  const uint64_t bits = bitsOf(item, header_.bigEndian);
  if (header_.type == Type::natural) return std::to_string(bits);
  if (header_.type == Type::whole) return std::to_string(withSign(bits, item.size()));
  const double value = number(item);
  if (!(std::abs(value) < 1e15) || value != std::floor(value)) {
    fail("row ", row_ - 1, ": the label ", value, " is not a whole number");
  }
  return std::to_string(static_cast<int64_t>(value));
}

std::unique_ptr<DataSource> openArray(ArrayFile file, const ReadOptions& options) {
  return std::make_unique<ArraySource>(std::move(file), options);
}

}  // namespace atlas
