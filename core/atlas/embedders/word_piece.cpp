#include "atlas/embedders/word_piece.hpp"

#include <cctype>

#include "atlas/embedders/json.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

bool isIdeograph(char32_t each) {
  return (each >= 0x4E00 && each <= 0x9FFF) || (each >= 0x3400 && each <= 0x4DBF) ||
         (each >= 0xF900 && each <= 0xFAFF) || (each >= 0x20000 && each <= 0x2FA1F);
}

}  // namespace

WordPiece::WordPiece(const nlohmann::json& file)
    : vocabulary_(file.at("model").at("vocab")),
      continuation_(file.at("model").at("continuing_subword_prefix")),
      longestWord_(file.at("model").at("max_input_chars_per_word")) {
  const nlohmann::json& model = file.at("model");
  unknown = model.at("vocab").at(model.at("unk_token").get<std::string>());
  const nlohmann::json& normalizer = file.at("normalizer");
  if (normalizer.is_null()) return;
  if (normalizer.at("type") != "BertNormalizer")
    fail("tokenizer.json has a normalizer that cannot be read with WordPiece: it is not BERT's");
  lowers_ = normalizer.at("lowercase");
  const nlohmann::json& strips = normalizer.at("strip_accents");
  stripsAccents_ = strips.is_null() ? lowers_ : strips.get<bool>();
  splitsChinese_ = normalizer.at("handle_chinese_chars");
}

std::vector<TokenizedWord> WordPiece::words(std::string_view text) const {
  std::vector<TokenizedWord> words;
  bool inWord = false;
  for (const char32_t each : stripsAccents_ ? decomposed(text) : charactersOf(text)) {
    const CharacterKind kind = kindOfCharacter(each);
    if (kind == CharacterKind::control || each == kReplacementCharacter) continue;
    if (kind == CharacterKind::accent && stripsAccents_) continue;
    const bool alone = kind == CharacterKind::punctuation ||
                       (each < 128 && std::ispunct(static_cast<int>(each)) != 0) ||
                       (splitsChinese_ && isIdeograph(each));
    if (kind != CharacterKind::space) {
      if (alone || !inWord) words.emplace_back();
      words.back().characters += lowers_ ? lowered(each) : each;
    }
    inWord = kind != CharacterKind::space && !alone;
  }
  for (TokenizedWord& word : words) word.tokens = piecesOf(word.characters);
  return words;
}

std::vector<int64_t> WordPiece::piecesOf(std::u32string_view word) const {
  if (word.size() > longestWord_) return {unknown};
  const std::string whole = utf8Of(word);
  std::vector<int64_t> pieces;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string start = pieces.empty() ? "" : continuation_;
    std::string piece = start + std::string(rest);
    auto found = vocabulary_.end();
    while (piece.size() > start.size() && (found = vocabulary_.find(piece)) == vocabulary_.end())
      piece.pop_back();
    if (found == vocabulary_.end()) return {unknown};
    pieces.push_back(found->second);
    rest.remove_prefix(piece.size() - start.size());
  }
  return pieces;
}

}  // namespace atlas
