// What the text in one cell of a table means.
#pragma once

#include <optional>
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

inline bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isUtf8(std::string_view text);
/// ASCII letters alone.
std::string lowerCase(std::string_view text);
/// In quotes, and short enough for a message.
std::string quotedCell(std::string_view cell);

}  // namespace atlas
