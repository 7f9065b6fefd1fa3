// What the text in one cell of a table means.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

/// A plain number. `mark` is the decimal point or comma.
std::optional<double> numberIn(std::string_view cell, char mark);
/// Whether it is empty, or a word such as "NA" or "#DIV/0!" that programs write for no value.
bool isMissing(std::string_view cell);
/// The same for a label among `others`, where "NA" may be a region and "?" a character.
bool isMissingLabel(std::string_view label, std::span<const std::string> others);
/// Those of a lesson's labels that are missing, each once. None of the `known` ones is, nor an
/// empty one, which is an error in a program.
std::vector<std::string> missingLabels(std::span<const std::string> labels,
                                       std::span<const std::string> known);
/// Says that so many rows were not used.
std::string unlabelledNote(size_t rows);
/// Whether its one mark could as well separate thousands, as in 1,234.
bool mayBeThousands(std::string_view cell);

inline bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool isAscii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}
bool isUtf8(std::string_view text);
/// ASCII letters alone.
inline char lowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
std::string lowerCase(std::string_view text);
/// Whether the text is this word, which has no capitals.
inline bool isInAnyCase(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, [](char letter) { return lowerCase(letter); });
}
/// The same for all texts that differ only in how Unicode stores them, as é and e with an accent.
std::string canonicalText(std::string_view text);
/// In quotes, and short enough for a message.
std::string quotedCell(std::string_view cell);

}  // namespace atlas
