#include "atlas/input/column_roles.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "atlas/input/cell_text.hpp"

namespace atlas {
namespace {

// How many cells without repeats show that a column is no category: of single words, and of
// cells that are phrases, have digits or stand under an id's name.
constexpr size_t kLeastUniqueWords = 100;
constexpr size_t kLeastUniquePhrases = 20;

/// 2024-03-01, 1/3/24 or 01.03.2024, with or without a time after it.
bool isDate(std::string_view text) {
  std::string form;
  for (const char letter : text.substr(0, text.find_first_of(" T"))) {
    form += isDigit(letter) ? '0' : letter;
  }
  const size_t first = form.find_first_of("-/.");
  if (first == std::string::npos) return false;
  const char mark = form[first];
  const size_t second = form.rfind(mark);
  if (std::ranges::count(form, mark) != 2 || std::ranges::count(form, '0') + 2 != std::ssize(form))
    return false;
  const size_t middle = second - first - 1;
  const size_t last = form.size() - second - 1;
  const auto isDay = [](size_t digits) { return digits == 1 || digits == 2; };
  // With dots and no century it could be a version.
  const bool endsInYear = last == 4 || (last == 2 && mark != '.');
  return isDay(middle) && ((first == 4 && isDay(last)) || (isDay(first) && endsInYear));
}

}  // namespace

bool namesTheRows(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "#", "id", "index", "idx", "row", "imageid", "file", "filename", "path"});
  const std::string lower = lowerCase(name);
  return std::ranges::count(kNames, lower) > 0 || lower.starts_with("unnamed: ") ||
         lower.ends_with("_id") || lower.ends_with(" id") || name.ends_with("Id") ||
         name.ends_with("ID");
}

bool isDressedNumber(std::string_view text) {
  // Currency signs, thin spaces and the true minus are all outside ASCII.
  const auto dresses = [](char letter) {
    return (static_cast<uint8_t>(letter) & 0x80U) != 0 ||
           std::string_view("$%() ',.=\"").find(letter) != std::string_view::npos;
  };
  std::string rest;
  std::ranges::remove_copy_if(text, std::back_inserter(rest), dresses);
  if (rest.ends_with('-')) rest.pop_back();
  return numberIn(rest, '.').has_value() || (isMissing(text) && !text.empty());
}

TableColumn::Role roleOf(std::string_view name, std::span<const Cell> cells) {
  if (!namesTheRows(name) && std::ranges::none_of(cells, &Cell::isText))
    return TableColumn::Role::input;
  size_t filled = 0;
  size_t dates = 0;
  size_t words = 0;
  size_t phrases = 0;
  std::set<std::string> distinct;
  for (const Cell& cell : cells) {
    if (cell.isFraction()) return TableColumn::Role::input;
    if (cell.isGap()) continue;
    const std::string& text = *distinct.insert(cell.text()).first;
    ++filled;
    if (!cell.isText()) continue;
    dates += isDate(text) ? 1 : 0;
    words += isDressedNumber(text) ? 0 : 1;
    phrases += text.find_first_of(" 0123456789") != std::string::npos ? 1 : 0;
  }
  if (lowerCase(name) == "id") return TableColumn::Role::id;
  if (2 * dates > filled) return TableColumn::Role::date;
  if (20 * distinct.size() < 19 * filled) return TableColumn::Role::input;
  if (!name.empty() && namesTheRows(name) && filled >= kLeastUniquePhrases)
    return TableColumn::Role::id;
  const size_t least = 2 * phrases > filled ? kLeastUniquePhrases : kLeastUniqueWords;
  return 2 * words > filled && filled >= least ? TableColumn::Role::freeText
                                               : TableColumn::Role::input;
}

}  // namespace atlas
