#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace atlas::cli {

using Json = nlohmann::ordered_json;
using Table = std::vector<std::vector<std::string>>;

/// On one line of standard output.
void printJson(const Json& value);
/// In aligned columns on standard output.
void printTable(const Table& rows);
/// 0.9661 is "96.61%".
std::string percent(double fraction);

}  // namespace atlas::cli
