#include "atlas/readers/cells.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool continuesLetter(char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U; }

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

}  // namespace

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
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc() || end != cell.data() + cell.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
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

std::string labelIn(std::string_view cell) {
  if (cell.find_first_of(".,+") != std::string_view::npos && !cell.starts_with('+')) {
    const double value = numberIn(cell).value_or(0.5);
    if (value == std::floor(value) && std::abs(value) < 1e15) {
      return std::to_string(static_cast<int64_t>(value));
    }
  }
  std::string text;
  for (; !cell.empty(); cell.remove_prefix(1)) {
    if (cell.starts_with("\"\"") || cell.starts_with("\r\n")) cell.remove_prefix(1);
    text += cell.front();
  }
  return text;
}

std::string_view faultOfLabel(std::string_view text) {
  static_assert(kMostLabelBytes == 1024);
  if (text.empty()) return "the label is missing";
  if (text.size() > kMostLabelBytes) return "the label is longer than the limit of 1024 bytes";
  if (!isUtf8(text)) return "the label is not UTF-8 text: save the file as UTF-8";
  return {};
}

int labelRank(std::string_view name) {
  constexpr auto kUsual = std::to_array<std::string_view>(
      {"class", "classes", "target", "category", "species", "digit", "outcome", "y"});
  const std::string lower = lowerCase(name);
  if (lower == "label" || lower == "labels") return 2;
  return static_cast<int>(std::ranges::count(kUsual, lower));
}

size_t findColumn(std::string_view wanted, std::span<const std::string> names) {
  for (const bool exactly : {true, false}) {
    const auto matches = [&](const std::string& name) {
      return !name.empty() && (exactly ? name == wanted : lowerCase(name) == lowerCase(wanted));
    };
    if (std::ranges::count_if(names, matches) > 1) {
      fail("has several columns named ", quotedCell(wanted), ": give a number, counted from 0");
    }
    const auto found = std::ranges::find_if(names, matches);
    if (found != names.end()) return static_cast<size_t>(found - names.begin());
  }
  if (wanted == "first") return 0;
  if (wanted == "last") return names.size() - 1;
  const auto count = static_cast<double>(names.size());
  const double number = numberIn(wanted, '.').value_or(count);
  if (number < -count || number >= count || number != std::floor(number)) {
    fail("has no column ", quotedCell(wanted), ": give a name from its header, first, last, or a ",
         "number from 0 to ", names.size() - 1);
  }
  return static_cast<size_t>(number < 0 ? count + number : number);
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
