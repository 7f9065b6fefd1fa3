#include "atlas/text/label_words.hpp"

#include <algorithm>

#include "atlas/names.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

constexpr std::string_view kEmptyWords =
    "class|label|category|cat|intent|group|topic|type|cluster|tag|true|false|none|other|unknown";

/// In small letters. A capital after a small letter starts a new one.
std::vector<std::u32string> wordsInLabel(std::string_view label) {
  std::vector<std::u32string> words(1);
  bool afterSmall = false;
  for (const char32_t each : charactersOf(label)) {
    const CharacterKind kind = kindOfCharacter(each);
    const bool inWord = kind == CharacterKind::letter || kind == CharacterKind::accent ||
                        kind == CharacterKind::number || each == '\'';
    const bool capital = lowered(each) != each;
    if ((!inWord || (capital && afterSmall)) && !words.back().empty()) words.emplace_back();
    if (inWord) words.back() += lowered(each);
    afterSmall = kind == CharacterKind::letter && !capital;
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool isNumeral(char32_t each) { return kindOfCharacter(each) == CharacterKind::number; }

}  // namespace

std::string wordsOfLabel(std::string_view label) {
  const std::vector<std::u32string> words = wordsInLabel(label);
  std::string phrase;
  bool saysSomething = false;
  for (const std::u32string& word : words) {
    const std::string text = utf8Of(word);
    // "cat" is an animal, unless a number follows.
    const bool empty = lists(kEmptyWords, text) && (text != "cat" || words.size() > 1);
    // By bytes, since one Chinese character is a word.
    saysSomething |= text.size() >= 3 && !empty && std::ranges::none_of(word, isNumeral);
    phrase += (phrase.empty() ? "" : " ") + text;
  }
  return saysSomething ? phrase : "";
}

}  // namespace atlas
