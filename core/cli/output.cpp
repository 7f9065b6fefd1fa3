#include "output.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "atlas/readers/cells.hpp"

namespace atlas::cli {

void printJson(const Json& value) {
  std::cout << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

void printTable(const Table& table) {
  Table rows = table;
  for (auto& row : rows) std::ranges::transform(row, row.begin(), printable);
  // Counts UTF-8 characters rather than their bytes.
  const auto width = [](const std::string& text) {
    return static_cast<size_t>(
        std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
  };
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
  }
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      std::cout << row[i]
                << std::string(i + 1 < row.size() ? widths[i] - width(row[i]) + 2 : 0, ' ');
    }
    std::cout << '\n';
  }
}

std::string printable(const std::string& text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown;
  for (const char letter : text) {
    const auto code = static_cast<uint8_t>(letter);
    if (code >= 32 && code != 127) {
      shown += letter;
    } else {
      shown += {'\\', 'x', kHex[code / 16], kHex[code % 16]};
    }
  }
  return shown;
}

std::string csvCell(const std::string& text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula = first != std::string::npos && text.find_first_of("=+-@") == first &&
                       (text[first] != '-' || !numberIn(text, '.'));
  if (!formula && text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::ostringstream cell;
  cell << std::quoted(formula ? "'" + text : text, '"', '"');
  return cell.str();
}

std::vector<std::string> sortedLabels(std::vector<std::string> labels) {
  std::ranges::sort(labels, {}, [](const std::string& text) {
    return std::pair(numberIn(text, '.').value_or(INFINITY), std::string_view(text));
  });
  return labels;
}

std::string counted(uint64_t count, const std::string& thing) {
  return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

void printNote(const std::string& note) {
  if (!note.empty()) std::cerr << printable(note) << '\n';
}

std::string percent(double fraction) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << 100 * fraction << '%';
  return text.str();
}

}  // namespace atlas::cli
