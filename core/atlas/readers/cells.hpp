// Labels and the names of columns, as files and users write them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "atlas/input/cell_forms.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/input/table.hpp"

namespace atlas {

/// The cell's text, with "7.0" and "7.000e+00" as "7": programs write whole labels so. "1,000"
/// stays as it is, unless the file's decimal mark is the comma.
std::string labelIn(std::string_view cell, char mark = '.');
/// Without the doubling of quotes.
std::string textIn(std::string_view cell);
Cell cellIn(std::string_view text);
/// Why the text cannot be a label, or nothing.
std::string_view faultOfLabel(std::string_view text);
/// How surely a column of this name holds the labels: 2, 1 or 0.
int labelRank(std::string_view name);

/// The column that a user means by a name, a number from 0 (or from −1 at the end), "first" or
/// "last". A table without a header has empty names.
size_t findColumn(std::string_view wanted, std::span<const std::string> names);

}  // namespace atlas
