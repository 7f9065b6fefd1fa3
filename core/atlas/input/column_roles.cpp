#include "atlas/input/column_roles.hpp"

#include <algorithm>

#include "atlas/input/cell_text.hpp"
#include "atlas/limits.hpp"
#include "atlas/names.hpp"

namespace atlas {
namespace {

// How many cells without repeats show that a column is no category: of single words, and of
// cells that are phrases, have digits or stand under an id's name.
constexpr size_t kLeastUniqueWords = 100;
constexpr size_t kLeastUniquePhrases = 20;
// A shorter run that does not start at 0 or 1 may be years or ages.
constexpr size_t kLeastCountedFromAnywhere = 100;

bool namesAnIndex(std::string_view name) {
  const std::string lower = lowerCase(name);
  return lists("#|id|index|idx|row|imageid|file|filename|path", lower) ||
         lower.starts_with("unnamed: ");
}

}  // namespace

bool namesTheRows(std::string_view name) {
  const std::string lower = lowerCase(name);
  return name.empty() || namesAnIndex(name) || lower.ends_with("_id") || lower.ends_with(" id") ||
         name.ends_with("Id") || name.ends_with("ID");
}

bool isPlaceholder(std::string_view text) { return lists("-|--|–|—|.|None|n.a.|NaT", text); }

void ColumnProfile::add(const Cell& cell) {
  if (cell.isGap()) return;
  ++filled;
  const std::string& text = cell.written();
  if (tellsRepeats_) {
    distinct_.insert(cell.isText() ? std::hash<std::string>()(text)
                                   : std::hash<double>()(cell.number()));
    phrases_ += cell.isText() && text.find_first_of(" 0123456789") != std::string::npos ? 1 : 0;
  }
  if (cell.isNumber()) {
    addNumber(cell);
  } else if (cell.isFlag() || isPlaceholder(text)) {
    ++(cell.isFlag() ? flags : placeholders);
  } else if (const std::optional<Written> date = dateIn(text)) {
    ++dates;
    if (ofDates == Convention::unknown) ofDates = date->shows();
    addValue(date->by(date->shows()));
    for (const size_t way : {0U, 1U})
      fallsOfDates_[way] += date->values[way] >= lastDate_[way] ? 0 : 1;
    lastDate_ = date->values;
  } else if (const std::optional<Written> form = quantityIn(text)) {
    ++quantities;
    if (!form->unit.empty() && units_.size() < 2) units_.insert(form->unit);
    const double value = form->by(form->shows());
    hasFractionalQuantity_ |= value != std::floor(value) && text.find(' ') != std::string::npos;
    hasSmallWhole_ |= value != 0 && text.find_first_of(".,") == std::string::npos;
    addForm(*form, text);
  } else {
    ++words;
  }
}

void ColumnProfile::addNumber(const Cell& cell) {
  const std::string& text = cell.written();
  ++numbers;
  fractions += cell.isFraction() ? 1 : 0;
  addValue(cell.number());
  if (text.find('.') == std::string::npos) {
    hasSmallWhole_ |= cell.number() != 0;
    hasUngroupedThousands_ |= std::abs(cell.number()) >= 1000;
  } else if (ofNumbers == Convention::unknown) {
    addForm({{cell.number(), mayBeThousands(text) ? 1000 * cell.number() : NAN}}, text);
  }
}

void ColumnProfile::addValue(double value) {
  falls_ += value <= most ? 1 : 0;
  stepsOfOne_ += value == most + 1 ? 1 : 0;
  least = std::min(least, value);
  most = std::max(most, value);
}

void ColumnProfile::addForm(const Written& form, std::string_view text) {
  if (ofNumbers == Convention::unknown) ofNumbers = form.shows();
  if (!form.ambiguous()) return;
  ++ambiguous;
  const size_t mark = text.find_first_of(".,");
  hasPaddedFraction_ |= text.substr(mark).substr(3).starts_with('0');
  ifThousands_ = text[mark] == '.' ? Convention::commaOrDayFirst : Convention::pointOrMonthFirst;
}

Convention ColumnProfile::conventionOfThousands() const {
  // A program that writes 7 for 7.000 writes 12.5 for 12.500, and so one decimal in ten is shorter.
  const bool sure =
      hasSmallWhole_ && !hasUngroupedThousands_ && (hasPaddedFraction_ || ambiguous >= 10);
  return sure ? ifThousands_ : Convention::unknown;
}

TableColumn::Role ColumnProfile::role(std::string_view name) const {
  using Role = TableColumn::Role;
  if (fractions > 0) return Role::input;
  if (lowerCase(name) == "id") return Role::id;
  if (2 * dates > filled) return Role::date;
  if (20 * distinct_.size() < 19 * filled || filled < kLeastUniquePhrases) return Role::input;
  if (namesAnIndex(name)) return Role::id;
  if (!name.empty() && namesTheRows(name)) return Role::freeText;
  const size_t names = words + (unit() ? 0 : quantities);
  const bool enough = 2 * phrases_ > filled || filled >= kLeastUniqueWords;
  return 2 * names > filled && enough ? Role::freeText : Role::input;
}

bool ColumnProfile::repeats() const {
  return filled >= kLeastUniquePhrases && 2 * distinct_.size() <= filled;
}

std::optional<std::string> ColumnProfile::unit() const {
  if (units_.size() > 1 || words > numbers + quantities) return std::nullopt;
  std::string only = units_.empty() ? "" : *units_.begin();
  const bool measured =
      hasFractionalQuantity_ || (distinct_.size() >= kLeastCounted && quantities > numbers);
  return isUsualUnit(only) || (measured && words == 0) ? std::optional(only) : std::nullopt;
}

uint32_t ColumnProfile::perSecond() const {
  if (numbers == 0 || numbers + placeholders < filled) return 0;
  if (least > 6e8 && most < 2.2e9) return 1;  // 1989 to 2039
  // Any others would be past the limit as they are.
  for (const uint32_t ticks : {1'000U, 1'000'000U, 1'000'000'000U}) {
    if (most > kLargestInput && most / ticks > 6e8 && most / ticks < 4.2e9) return ticks;
  }
  return 0;
}

std::optional<ColumnForm::Order> ColumnProfile::order() const {
  using Order = ColumnForm::Order;
  if (filled < kLeastCounted) return std::nullopt;
  if (2 * dates > filled) {
    if (std::ranges::min(fallsOfDates_) > 0) return Order::none;
    return most - least > 366 * 86400.0 ? Order::ofRowsOverYears : Order::ofRows;
  }
  // A fold of cross-validation, or a filter, leaves holes.
  const bool counts = numbers == filled && fractions == 0 && falls_ == 0 && least >= 0 &&
                      4 * stepsOfOne_ >= 3 * filled;
  return counts && (least <= 1 || filled >= kLeastCountedFromAnywhere) ? Order::ofRows
                                                                       : Order::none;
}

}  // namespace atlas
