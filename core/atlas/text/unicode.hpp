// The little of Unicode that labels and tokenizers need.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace atlas {

enum class CharacterKind : uint8_t { other, letter, accent, number, punctuation, space, control };

constexpr char32_t kReplacementCharacter = 0xFFFD;

/// A byte that is not UTF-8 becomes the replacement character.
std::u32string charactersOf(std::string_view utf8);
std::string utf8Of(std::u32string_view characters);

/// Normalisation form D, in which texts that differ only in how accents are stored are equal.
std::u32string decomposed(std::string_view utf8);
char32_t lowered(char32_t character);
/// Tabs and line ends count as spaces.
CharacterKind kindOfCharacter(char32_t character);

}  // namespace atlas
