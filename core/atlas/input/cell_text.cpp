#include "atlas/input/cell_text.hpp"

#include <langinfo.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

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

std::optional<double> numberIn(std::string_view cell) {
  return numberIn(cell, cell.find(',') == std::string_view::npos ? '.' : ',');
}

bool isMissing(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"", "na", "n/a", "#n/a", "nan", "null", "?", "inf", "-inf", "infinity"});
  return cell.size() <= 8 && std::ranges::count(kWords, lowerCase(cell)) > 0;
}

bool mayBeThousands(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const size_t mark = cell.find_first_of(".,");
  return mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell.front() != '0' &&
         std::ranges::all_of(cell.substr(mark + 1), isDigit);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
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
