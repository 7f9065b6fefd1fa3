// `--keep-column`: cells of the input, such as ids, that are copied to the output.
#pragma once

#include "commands.hpp"
#include "output.hpp"

namespace atlas::cli {

void addKeepColumnOption(CLI::App& command, FeedOptions& options);
/// The row's kept cells. Throws if its file has no columns to keep.
const std::vector<std::string>& keptCells(const Datum& example, const FeedOptions& options);
/// To start a line of CSV with: each is followed by a comma.
std::string keptAsCsv(const std::vector<std::string>& cells);
/// The same for the header. A name that the output has too gets "kept_" in front.
std::string keptHeader(const FeedOptions& options);
/// Adds the field "kept", if any column is.
void addKept(Json& object, const std::vector<std::string>& cells, const FeedOptions& options);
/// For people: " (id 17)", or nothing.
std::string keptInWords(const std::vector<std::string>& cells, const FeedOptions& options);

}  // namespace atlas::cli
