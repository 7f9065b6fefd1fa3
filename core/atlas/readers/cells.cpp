#include "atlas/readers/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"

namespace atlas {
std::string labelIn(std::string_view cell, char mark) {
  const bool thousands = mayBeThousands(cell) && cell.find(mark) == std::string_view::npos;
  if (cell.find_first_of(".,+") != std::string_view::npos && !cell.starts_with('+') && !thousands) {
    const double value = numberIn(cell, '.').value_or(numberIn(cell, ',').value_or(0.5));
    if (value == std::floor(value) && std::abs(value) < 1e15) {
      return std::to_string(static_cast<int64_t>(value));
    }
  }
  return textIn(cell);
}

std::string textIn(std::string_view cell) {
  std::string text;
  for (; !cell.empty(); cell.remove_prefix(1)) {
    if (cell.starts_with("\"\"") || cell.starts_with("\r\n")) cell.remove_prefix(1);
    text += cell.front();
  }
  return text;
}

Cell cellIn(std::string_view text) {
  const auto escaped = [](char letter) { return letter == '"' || letter == '\r'; };
  return std::ranges::any_of(text, escaped) ? Cell(textIn(text)) : Cell(text);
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

}  // namespace atlas
