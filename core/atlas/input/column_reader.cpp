#include "atlas/input/column_reader.hpp"

#include <algorithm>
#include <utility>

#include "atlas/error.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

// Where categories come this often on average, one that comes once may be a slip.
constexpr uint64_t kUsualRepeats = 10;
// More kinds than this of "12 kg" and "3 lb" are measurements.
constexpr size_t kMostNumberedCategories = 12;
constexpr double kMostSparseCount = 50;
constexpr std::string_view kCounterNote = "it counts the rows, so it is left out";

/// What the one value says of its column. Whoever leaves zeros out never writes one.
ColumnForm::Absence absenceBeside(const Cell& cell) {
  const double value = cell.written() == "yes" ? 1 : cell.number();
  if (value == 1) return ColumnForm::Absence::onlyOnes;
  const bool small = value > 0 && value <= (cell.isFraction() ? 1 : kMostSparseCount);
  return small ? ColumnForm::Absence::onlyCounts : ColumnForm::Absence::gap;
}

}  // namespace

ColumnReader::ColumnReader(TableColumn column, const Reading& reading)
    : column_(std::move(column)),
      reading_(reading),
      known_(column_.categories),
      numbers_(column_.numbers),
      texts_(column_.texts),
      flags_(column_.holdsFlags()) {
  column_.numbers = column_.texts = 0;
  if (reading.numbersOnly) numbers_ = 1;
  ColumnForm& form = column_.form;
  if (form.order == ColumnForm::Order::unknown && !form.isDate && numbers_ > form.counted + 1)
    form.order = ColumnForm::Order::none;
}

void ColumnReader::preview(const ColumnProfile& cells, Convention ofTable) {
  const ColumnForm& form = column_.form;
  const bool learning = reading_.learning && !reading_.numbersOnly;
  if (learning && isNew() && !column_.numbersAreCategories) judgeNew(cells);
  pastOne_ = cells.numbers > 0 && std::max(cells.most, -cells.least) > 1;

  // Between commas a point is always a decimal one, and elsewhere but between semicolons mostly.
  Convention thousands = cells.conventionOfThousands();
  if (thousands == Convention::commaOrDayFirst && reading_.delimiter != ';' &&
      (reading_.delimiter == ',' || cells.ambiguous < 3)) {
    thousands = Convention::unknown;
  }
  for (const Convention shown : {reading_.decimals, cells.ofNumbers, ofTable, thousands}) {
    if (convention_ == Convention::unknown) convention_ = form.isDate ? cells.ofDates : shown;
  }
  if (!learning) return;

  previewOrder(cells);
  if (flags_) return;
  const bool quantitiesAreNumbers =
      !form.unit.empty() || (cells.unit() && takesUnit(*cells.unit()));
  const size_t numbers = cells.numbers + (quantitiesAreNumbers ? cells.quantities : 0);
  const size_t unsure = cells.flags + cells.placeholders;
  const size_t texts = cells.filled - numbers - unsure;
  numbers_ += numbers;
  texts_ += texts + (numbers_ > 0 && !holdsCategories(texts_ + texts, numbers_) ? 0 : unsure);
  fractions_ += cells.fractions;
}

void ColumnReader::previewOrder(const ColumnProfile& cells) {
  using Order = ColumnForm::Order;
  ColumnForm& form = column_.form;
  const std::optional<Order> order = cells.order();
  isCounting_ = order == Order::ofRows && findsCounter_ && cells.numbers > 0;
  if (form.isDate ? order && form.perSecond == 0 : isCounting_) {
    const bool first = std::exchange(form.order, std::max(form.order, *order)) == Order::unknown;
    if (first && !form.isDate) note_ = kCounterNote;
  } else if (order && form.order == Order::unknown) {
    form.order = Order::none;
  }
}

void ColumnReader::judgeNew(const ColumnProfile& cells) {
  ColumnForm& form = column_.form;
  form.perSecond = cells.perSecond() > 1 || findsSeconds_ ? cells.perSecond() : 0;
  form.isDate = form.perSecond > 0 || 2 * cells.dates > cells.filled;
  if (cells.quantities > 0) form.unit = cells.unit().value_or("");
}

bool ColumnReader::isPlain() const {
  return numbers_ > 0 && !flags_ && !column_.numbersAreCategories && !column_.isOptional() &&
         column_.form.unit.empty() && convention_ != Convention::commaOrDayFirst;
}

bool ColumnReader::takesText() const {
  // Measurements stay numbers, however many of them read "unknown".
  return holdsCategories(texts_, numbers_) && 2 * fractions_ <= texts_;
}

/// Whether a text with this unit is a number here. The column may take it as its own.
bool ColumnReader::takesUnit(const std::string& unit) {
  std::string& own = column_.form.unit;
  if (!own.empty()) return unit.empty() || unit == own;
  if (!isUsualUnit(unit)) return false;
  // A stream of prices may start with "unknown".
  const auto numbered = [](const auto& each) { return std::ranges::any_of(each.second, isDigit); };
  if (takesText() && (column_.categories->size() > 2 || column_.categories->empty() ||
                      std::ranges::any_of(*column_.categories, numbered))) {
    return unit.empty() && numbers_ > 0;
  }
  if (unit != "%") own = unit;
  return true;
}

double ColumnReader::read(const Cell& cell) {
  if (reading_.learning && reading_.open) {
    column_.form.absence = std::max(column_.form.absence, absenceBeside(cell));
  }
  if (!cell.isNumber() && !column_.categories->empty()) {
    const auto known = column_.categories->find(categoryCode(cell.written()));
    if (known != column_.categories->end() && known->second == cell.written())
      return codeOf(cell.written());
  }
  if (cell.isGap()) {
    if (!reading_.numbersOnly) return NAN;
    if (cell.written().empty()) fail("the number is missing");
    refuse(cell, "is not a plain, finite number");
  }
  if (isNew()) {
    if (!reading_.learning) return NAN;  // Nothing has been learned to compare it with.
    ColumnProfile alone;
    alone.add(cell);
    preview(alone, convention_);
  }
  return column_.form.isDate ? dateOf(cell) : valueOf(cell);
}

double ColumnReader::readAbsent(bool sparseRow) {
  using Absence = ColumnForm::Absence;
  Absence& absence = column_.form.absence;
  const bool sparse = absence == Absence::onlyOnes || (absence == Absence::onlyCounts && sparseRow);
  if (sparse && reading_.learning && reading_.open) absence = Absence::zero;
  if (absence != Absence::zero || column_.numbersAreCategories) return NAN;
  return numbers_ > 0 ? 0 : codeOf("no");
}

double ColumnReader::valueOf(const Cell& cell) {
  if (flags_ && (cell.number() == 0 || cell.number() == 1))
    return codeOf(cell.number() == 1 ? "yes" : "no");
  if (column_.numbersAreCategories) return codeOf(column_.categoryOf(cell));
  if (cell.isFlag() && texts_ == 0) return cell.written() == "yes" ? 1 : 0;
  if (const std::optional<double> number = numberOf(cell)) {
    if (std::abs(*number) > kLargestInput) refuse(cell, "is larger than the limit of 1e12");
    return unlessCounter(*number);
  }
  if (takesText()) return codeOf(cell.written());
  if (reading_.numbersOnly) refuse(cell, "is not a plain, finite number");
  if (isPlaceholder(cell.written()) || column_.form.order == ColumnForm::Order::ofRows) return NAN;
  const std::string& unit = column_.form.unit;
  refuse(cell, unit.empty() ? "is not a plain number, in a column of numbers"
                            : "is not a number in " + unit + ", as its column's others are");
}

std::optional<double> ColumnReader::numberOf(const Cell& cell) {
  using Size = ColumnForm::Size;
  ColumnForm& form = column_.form;
  double number = cell.number();
  if (cell.isText() || (convention_ != Convention::pointOrMonthFirst &&
                        cell.written().find('.') != std::string::npos)) {
    const std::optional<Written> written = quantityIn(cell.written());
    if (cell.isText() && !(written && takesUnit(written->unit))) return std::nullopt;
    // Among categories, such as "1.5" and "1,2", nothing is a slip.
    if (written)
      number = takesText() && !written->ambiguous() ? written->by(written->shows())
                                                    : resolved(*written, cell);
    if (written && written->unit == "%") {
      if (form.unit == "%" || form.size == Size::upToOne) return number / 100;
      if (form.size == Size::pastOne) return number;
      refuse(cell, "is ambiguous: the neuron has learned this column without a percent sign");
    }
  }
  if (form.unit == "%") return pastOne_ ? number / 100 : number;
  if (reading_.learning && !reading_.numbersOnly)
    form.size = std::max(form.size, std::abs(number) > 1 ? Size::pastOne : Size::upToOne);
  return number;
}

double ColumnReader::resolved(const Written& form, const Cell& cell) {
  if (convention_ == Convention::unknown) convention_ = form.shows();
  const bool comma = cell.written().find(',') != std::string::npos;
  Convention way = convention_ == Convention::unknown ? column_.form.convention : convention_;
  if (form.ambiguous() && convention_ == Convention::unknown) {
    // Semicolons separate cells where commas are taken, and there a point may separate thousands.
    const bool semicolons = reading_.delimiter == ';';
    if (!comma && !semicolons && reading_.delimiter != 0) way = Convention::pointOrMonthFirst;
    if (way == Convention::unknown && comma == semicolons) {
      way = comma ? Convention::commaOrDayFirst : Convention::pointOrMonthFirst;
    }
    if (way == Convention::unknown) {
      fail(quotedCell(cell.written()), " is ambiguous: ",
           reading_.delimiter == 0 ? "give it as a number"
                                   : "give --decimal-point or --decimal-comma");
    }
  }
  if (std::isnan(form.by(way))) refuse(cell, "has another decimal mark than its column");
  if (reading_.learning && (comma || (form.ambiguous() && way == Convention::commaOrDayFirst)))
    column_.form.convention = way;
  return form.by(way);
}

/// A counter is a gap for as long as it counts. So a short first lesson of hours loses nothing
/// later.
double ColumnReader::unlessCounter(double number) {
  using Order = ColumnForm::Order;
  ColumnForm& form = column_.form;
  if (reading_.learning && form.order != Order::none) {
    const auto last = static_cast<double>(form.counted);
    const bool goesOn = form.order == Order::ofRows
                            ? isCounting_ || (number > last && number == std::floor(number))
                            : number == last + 1 || (number == 0 && last == 0);
    form.counted = goesOn && findsCounter_ ? static_cast<uint64_t>(std::max(number, last)) : 0;
    if (!goesOn || !findsCounter_) form.order = Order::none;
    if (form.order == Order::unknown && form.counted >= kLeastCounted) {
      form.order = Order::ofRows;
      note_ = kCounterNote;
    }
  }
  return form.order == Order::ofRows ? NAN : number;
}

double ColumnReader::dateOf(const Cell& cell) {
  ColumnForm& form = column_.form;
  if (cell.isNumber()) {
    ColumnProfile alone(false);
    alone.add(cell);
    const uint32_t ticks = alone.perSecond() > 0 ? alone.perSecond() : form.perSecond;
    if (ticks > 0 && std::abs(cell.number() / ticks) <= kLargestInput) return cell.number() / ticks;
    // A spreadsheet that has lost a date's format shows the days since 1900. These are 1927 to
    // 2173.
    constexpr double kDaysTo1970 = 25569;
    if (cell.number() > 1e4 && cell.number() < 1e5) return (cell.number() - kDaysTo1970) * 86400;
    refuse(cell, "is no time since 1970, in a column of dates");
  }
  const std::optional<Written> date = dateIn(cell.written());
  if (date && convention_ == Convention::unknown) convention_ = date->shows();
  if (reading_.learning && convention_ != Convention::unknown) form.convention = convention_;
  const Convention way = convention_ == Convention::unknown ? form.convention : convention_;
  const bool ambiguous = date && date->ambiguous() && way == Convention::unknown;
  if (date && !ambiguous) {
    if (std::isnan(date->by(way)))
      refuse(cell, "has day and month in another order than its column");
    return date->by(way);
  }
  if (note_.empty() && !isPlaceholder(cell.written())) {
    note_ = quotedCell(cell.written()) + " is taken as a gap: " +
            (ambiguous ? "write the year first, to tell day from month" : "it is no date");
  }
  return NAN;
}

/// A category keeps the Unicode form that it first came in, since its code is a hash of that.
std::string ColumnReader::spellingOf(const std::string& text) {
  if (isAscii(text) || column_.categories->contains(categoryCode(text))) return text;
  if (spellings_.empty()) {
    for (const auto& [code, known] : *column_.categories) {
      if (!isAscii(known)) spellings_.emplace(canonicalText(known), known);
    }
  }
  std::string canonical = canonicalText(text);
  if (const auto found = spellings_.find(canonical); found != spellings_.end())
    return found->second;
  if (spellings_.size() < kMostCategoryNames) spellings_.emplace(std::move(canonical), text);
  return text;
}

double ColumnReader::codeOf(const std::string& written) {
  if (column_.form.isFreeText) return categoryCode(written);
  const std::string text = spellingOf(written);
  if (!isUtf8(text)) fail(quotedCell(text), " is not UTF-8 text: save the file as UTF-8");
  ++categoryCells_;
  if (counts_.size() < kMostCategoryNames || counts_.contains(text)) ++counts_[text];
  if (reading_.learning) return column_.addCategory(text);
  const float code = categoryCode(text);
  const auto known = known_->find(code);
  const bool impostor =
      known != known_->end() && known->second != text && known_->size() < kMostCategoryNames;
  return impostor ? NAN : code;
}

std::string ColumnReader::note() const { return note_.empty() ? noteOnCategories() : note_; }

/// Categories are taken as they are written, since "Aa" and "AA" may well differ. So the user is
/// told of those that were hardly meant as such.
std::string ColumnReader::noteOnCategories() const {
  const auto isKnown = [this](const auto& each) {
    return known_->contains(categoryCode(each.first));
  };
  if (std::ranges::all_of(counts_, isKnown)) return {};
  std::map<std::string, std::string> spellings;
  for (const auto& [code, text] : *known_) spellings.emplace(lowerCase(text), text);
  size_t numbered = 0;
  for (const auto& each : counts_) {
    if (isKnown(each)) continue;
    const auto& [text, count] = each;
    if (const auto [other, first] = spellings.emplace(lowerCase(text), text); !first) {
      return quotedCell(text) + " and " + quotedCell(other->second) + " are different categories";
    }
    if (!reading_.learning && known_->size() < kMostCategoryNames) {
      return quotedCell(text) + " is a category that the neuron has not learned";
    }
    if (column_.numbersAreCategories) continue;
    if (count == 1 && categoryCells_ >= kUsualRepeats * counts_.size()) {
      return quotedCell(text) + " is a category of one row";
    }
    if (reading_.learning && quantityIn(text) && ++numbered > kMostNumberedCategories) {
      return quotedCell(text) + " is a category, not a number";
    }
  }
  return {};
}

void ColumnReader::refuse(const Cell& cell, std::string_view cause) const {
  const char* options =
      reading_.numbersOnly ? "--ignore-column" : "--ignore-column or --category-column";
  fail(cell.written().empty() ? messageOf(cell.number()) : quotedCell(cell.written()), " ", cause,
       reading_.delimiter == 0 ? "" : messageOf(": mend it, or give the column to ", options));
}

}  // namespace atlas
