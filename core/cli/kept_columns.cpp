#include "kept_columns.hpp"

#include <nlohmann/json.hpp>

#include "atlas/names.hpp"

namespace atlas::cli {

void addKeepColumnOption(CLI::App& command, FeedOptions& options) {
  command
      .add_option("--keep-column", options.keptColumns,
                  "A column of a CSV file, such as an id, to copy to the output")
      ->allow_extra_args(false);
}

const std::vector<std::string>& keptCells(const Datum& example, const FeedOptions& options) {
  if (example.kept.size() != options.keptColumns.size())
    fail("has no column \"", options.keptColumns.front(), "\" to keep: it is not a CSV file");
  return example.kept;
}

std::string keptAsCsv(const std::vector<std::string>& cells) {
  std::string text;
  for (const std::string& cell : cells) text += csvCell(cell) + ',';
  return text;
}

std::string keptHeader(const FeedOptions& options) {
  constexpr std::string_view kOwnNames =
      "file|row|label|probability|familiarity|familiar|sure|rival|for|against|flaw";
  std::vector<std::string> names = options.keptColumns;
  for (std::string& name : names) {
    // `--top` adds label2, probability2 and so on.
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (!stem.empty() && lists(kOwnNames, stem)) name.insert(0, "kept_");
  }
  return keptAsCsv(names);
}

void addKept(Json& object, const std::vector<std::string>& cells, const FeedOptions& options) {
  for (size_t i = 0; i < cells.size(); ++i) object["kept"][options.keptColumns[i]] = cells[i];
}

std::string keptInWords(const std::vector<std::string>& cells, const FeedOptions& options) {
  std::string text;
  for (size_t i = 0; i < cells.size(); ++i)
    text += (i == 0 ? " (" : ", ") + options.keptColumns[i] + ' ' + cells[i];
  return cells.empty() ? text : text + ')';
}

}  // namespace atlas::cli
