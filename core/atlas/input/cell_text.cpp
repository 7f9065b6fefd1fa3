#include "atlas/input/cell_text.hpp"

#include <langinfo.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <set>

#include "atlas/names.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

bool continuesLetter(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U; }

/// NaN unless the whole text is a number.
double decimalIn(std::string_view text) {
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? value : NAN;
#else  // libc++, and so WebAssembly, has that for whole numbers alone.
  if (text.empty() || text[0] == '+' ||
      text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return NAN;
  // strtod reads the locale's decimal mark, which the program around us may have set.
  std::string ended(text);
  if (const size_t point = ended.find('.'); point != std::string::npos)
    ended.replace(point, 1, nl_langinfo(RADIXCHAR));
  char* end = nullptr;
  const double value = std::strtod(ended.c_str(), &end);
  return *end == 0 ? value : NAN;
#endif
}

}  // namespace

bool isUtf8(std::string_view text) {
  if (isAscii(text)) return true;
  constexpr std::array<uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  while (!text.empty()) {
    const auto lead = static_cast<uint8_t>(text.front());
    const auto size = static_cast<size_t>(std::countl_one(lead));
    if (size == 1 || size > 4 || size > text.size()) return false;
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; ++i) {
      if (!continuesLetter(text[i])) return false;
      code = (code << 6U) | (static_cast<uint8_t>(text[i]) & 63U);
    }
    if (code < kLeast[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return true;
}

std::optional<double> numberIn(std::string_view cell, char mark) {
  // Pixels are most of all cells.
  if (!cell.empty() && cell.size() <= 3 && std::ranges::all_of(cell, isDigit)) {
    int whole = 0;
    for (const char digit : cell) whole = 10 * whole + (digit - '0');
    return whole;
  }
  std::string pointed;
  if (mark == ',') {
    if (cell.find('.') != std::string_view::npos) return std::nullopt;
    pointed = cell;
    std::ranges::replace(pointed, ',', '.');
    cell = pointed;
  }
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.remove_prefix(1);
  const double value = decimalIn(cell);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool isMissing(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"", "na", "n/a", "nan", "null", "?", "<na>", "\\n", "inf", "-inf", "infinity", "#n/a",
       "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"});
  return std::ranges::any_of(kWords, [cell](auto word) { return isInAnyCase(cell, word); });
}

bool isMissingLabel(std::string_view label, std::span<const std::string> others) {
  if (!isMissing(label)) return false;
  const auto anyOther = [&](const auto& fits) {
    return std::ranges::any_of(others, [&](auto& each) { return !isMissing(each) && fits(each); });
  };
  if (label == "?")
    return !anyOther([](auto& each) { return each.size() == 1 && std::ispunct(each[0] & 127); });
  const bool word = lists("na|inf|-inf|infinity", lowerCase(label)) || lists("Nan|Null", label);
  return !word || (anyOther([](auto& each) { return numberIn(each, '.').has_value(); }) &&
                   !anyOther([](auto& each) { return !numberIn(each, '.'); }));
}

std::vector<std::string> missingLabels(std::span<const std::string> labels,
                                       std::span<const std::string> known) {
  if (std::ranges::none_of(labels, isMissing)) return {};
  std::set<std::string> distinct(labels.begin(), labels.end());
  for (const std::string& label : known) distinct.erase(label);
  distinct.erase("");
  std::vector<std::string> others(known.begin(), known.end());
  others.insert(others.end(), distinct.begin(), distinct.end());
  std::erase_if(distinct, [&](const std::string& label) { return !isMissingLabel(label, others); });
  return {distinct.begin(), distinct.end()};
}

std::string unlabelledNote(size_t rows) {
  return std::to_string(rows) + (rows == 1 ? " row" : " rows") + " without a label left out";
}

bool mayBeThousands(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const size_t mark = cell.find_first_of(".,");
  return mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell.front() != '0' &&
         std::ranges::all_of(cell.substr(mark + 1), isDigit);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = lowerCase(letter);
  return lower;
}

std::string canonicalText(std::string_view text) {
  return isAscii(text) || !isUtf8(text) ? std::string(text) : utf8Of(decomposed(text));
}

std::string quotedCell(std::string_view cell) {
  size_t shown = std::min<size_t>(cell.size(), 40);
  while (shown > 0 && shown < cell.size() && continuesLetter(cell[shown])) --shown;
  std::string text(cell.substr(0, shown));
  const bool legible = isUtf8(text);
  const auto unprintable = [&](char byte) { return byte == 0 || (!legible && (byte & 0x80) != 0); };
  std::ranges::replace_if(text, unprintable, '?');
  return '"' + text + (shown < cell.size() ? "…\"" : "\"");
}

}  // namespace atlas
