#include "atlas/embedders/language.hpp"

#include <algorithm>

#include "atlas/error.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

// The vocabulary has its words in the order of how common they are.
constexpr int64_t kEndOfCommonest = 2100;
constexpr int64_t kEndOfCommon = 6000;
constexpr char32_t kEndOfLatin = 0x250;

/// Below 0 for a sign of English. English words are mostly whole tokens, and others fall to pieces.
float foreignness(const TokenizedWord& word) {
  const size_t length = word.characters.size();
  if (word.characters[0] >= kEndOfLatin) return length > 2 ? 2 : 1;
  if (word.tokens.size() > 1) return 1;
  if (length == 1) return 0;
  if (word.tokens[0] >= kEndOfCommon) return length > 4 ? 0 : 0.5F;
  return length > 2 ? -1 : word.tokens[0] < kEndOfCommonest ? -0.5F : 0;
}

}  // namespace

bool isForeign(std::span<const TokenizedWord> words, int64_t unknownToken) {
  const auto isLetter = [](char32_t each) {
    return kindOfCharacter(each) == CharacterKind::letter;
  };
  const auto isUnknown = [&](const TokenizedWord& word) { return word.tokens[0] == unknownToken; };
  float sum = 0;
  float count = 0;
  for (const TokenizedWord& word : words) {
    if (!std::ranges::all_of(word.characters, isLetter)) continue;
    sum += foreignness(word);
    ++count;
  }
  return (sum >= 2 && 4 * sum >= count) || (count == 0 && std::ranges::any_of(words, isUnknown));
}

std::string foreignNote(size_t count) {
  return messageOf(count, count == 1 ? " text does" : " texts do",
                   " not look like English, which is all that this neuron reads well: for other "
                   "languages, teach a new one with the embedder multilingual");
}

}  // namespace atlas
