#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace atlas::cli {

using Json = nlohmann::ordered_json;
using Table = std::vector<std::vector<std::string>>;

/// On one line of standard output.
void printJson(const Json& value);
/// In aligned columns on standard output.
void printTable(const Table& table);
/// With line breaks and a terminal's control codes spelt out, since labels come from anywhere.
std::string printable(const std::string& text);
/// A cell of CSV that a spreadsheet takes as text, never as a formula.
std::string csvCell(const std::string& text);
/// Numbers in their order, then other texts.
std::vector<std::string> sortedLabels(std::vector<std::string> labels);
/// "1 page", "2 pages".
std::string counted(uint64_t count, const std::string& thing);
/// On standard error, unless it is empty.
void printNote(const std::string& note);
/// 0.9661 is "96.61%".
std::string percent(double fraction);

}  // namespace atlas::cli
