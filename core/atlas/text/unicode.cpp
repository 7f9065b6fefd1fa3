#include "atlas/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace atlas {
namespace {

/// The value of all characters from `first` to the next run.
struct CharacterRun {
  char32_t first;
  int32_t value;
};

struct Decomposition {
  char32_t whole;
  char32_t first;
  char32_t second;  ///< Or 0.
};

#include "atlas/text/unicode_tables.inc"

int32_t valueInRuns(std::span<const CharacterRun> runs, char32_t character) {
  return std::prev(std::ranges::upper_bound(runs, character, {}, &CharacterRun::first))->value;
}

int32_t combiningClass(char32_t character) {
  return character < 0x300 ? 0 : valueInRuns(kCombiningClasses, character);
}

void appendDecomposed(char32_t character, std::u32string& out) {
  // Hangul's syllables are numbered by their two or three letters.
  if (const char32_t syllable = character - 0xAC00; syllable < 11172) {
    out += {static_cast<char32_t>(0x1100 + syllable / 588),
            static_cast<char32_t>(0x1161 + syllable % 588 / 28)};
    if (syllable % 28 != 0) out += static_cast<char32_t>(0x11A7 + syllable % 28);
    return;
  }
  const std::span<const Decomposition> all(kDecompositions);
  const auto found = character < all.front().whole
                         ? all.end()
                         : std::ranges::lower_bound(all, character, {}, &Decomposition::whole);
  if (found == all.end() || found->whole != character) return out.push_back(character);
  appendDecomposed(found->first, out);
  if (found->second != 0) appendDecomposed(found->second, out);
}

/// Takes one character off the front.
char32_t takeCharacter(std::string_view& utf8) {
  const auto lead = static_cast<uint8_t>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto more = static_cast<size_t>(std::countl_one(lead) - 1);
  if (more < 1 || more > 3 || more > utf8.size()) return kReplacementCharacter;
  char32_t character = lead & (0x3FU >> more);
  for (const char each : utf8.substr(0, more)) {
    const auto byte = static_cast<uint8_t>(each);
    if (byte >> 6U != 2) return kReplacementCharacter;
    character = character << 6U | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 4> kLeast{0, 0x80, 0x800, 0x10000};
  if (character < kLeast[more] || character > 0x10FFFF || character >> 11U == 0xD800 >> 11U)
    return kReplacementCharacter;
  utf8.remove_prefix(more);
  return character;
}

}  // namespace

std::u32string charactersOf(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty()) characters += takeCharacter(utf8);
  return characters;
}

std::string utf8Of(std::u32string_view characters) {
  std::string utf8;
  for (const char32_t each : characters) {
    unsigned more = each < 0x80 ? 0 : each < 0x800 ? 1 : each < 0x10000 ? 2 : 3;
    utf8 += static_cast<char>((more == 0 ? 0 : 0xFF80U >> more) | each >> 6 * more);
    while (more > 0) utf8 += static_cast<char>(0x80U | (each >> 6 * --more & 0x3FU));
  }
  return utf8;
}

std::u32string decomposed(std::string_view utf8) {
  std::u32string out;
  while (!utf8.empty()) appendDecomposed(takeCharacter(utf8), out);
  const auto isBase = [](char32_t each) { return combiningClass(each) == 0; };
  for (auto at = out.begin(); at != out.end();) {
    const auto marks = std::find_if_not(at, out.end(), isBase);
    at = std::find_if(marks, out.end(), isBase);
    if (at - marks > 1) std::ranges::stable_sort(marks, at, {}, combiningClass);
  }
  return out;
}

char32_t lowered(char32_t character) {
  return character + static_cast<char32_t>(valueInRuns(kLowerings, character));
}

CharacterKind kindOfCharacter(char32_t character) {
  if (character == '\t' || character == '\n' || character == '\r') return CharacterKind::space;
  return static_cast<CharacterKind>(valueInRuns(kKinds, character));
}

}  // namespace atlas
