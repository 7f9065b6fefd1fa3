// What the text in one cell of a table means.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace atlas {

/// `mark` is the decimal point or comma.
std::optional<double> numberIn(std::string_view cell, char mark);
/// With either mark.
std::optional<double> numberIn(std::string_view cell);
/// Whether it is empty, or a word such as "NA" that programs write for no value.
bool isMissing(std::string_view cell);
/// Whether its one mark could as well separate thousands, as in 1,234.
bool mayBeThousands(std::string_view cell);

/// The cell's text, with "7.0" and "7.000e+00" as "7": programs write whole labels so.
std::string labelIn(std::string_view cell);
/// Why the text cannot be a label, or nothing.
std::string_view faultOfLabel(std::string_view text);
/// How surely a column of this name holds the labels: 2, 1 or 0.
int labelRank(std::string_view name);

/// The column that a user means by a name, a number from 0 (or from −1 at the end), "first" or
/// "last". A table without a header has empty names.
size_t findColumn(std::string_view wanted, std::span<const std::string> names);

/// ASCII letters alone.
std::string lowerCase(std::string_view text);
/// In quotes, and short enough for a message.
std::string quotedCell(std::string_view cell);

}  // namespace atlas
