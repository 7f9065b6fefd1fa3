#include "atlas/embedders/unigram.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "atlas/embedders/json.hpp"
#include "atlas/text/unicode.hpp"

namespace atlas {
namespace {

constexpr std::string_view kWordStart = "\u2581";
constexpr double kUnknownPenalty = 10;

std::string fromBase64(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  size_t bits = 0;
  unsigned count = 0;
  for (const char each : text.substr(0, text.find('='))) {
    bits = bits << 6U | (kDigits.find(each) & 63U);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

bool startsCharacter(std::string_view text, size_t at) {
  return at == text.size() || static_cast<uint8_t>(text[at]) >> 6U != 2;
}

}  // namespace

Unigram::Unigram(const nlohmann::json& file) {
  const nlohmann::json& model = file.at("model");
  unknown = model.at("unk_id");
  vocabulary_.reserve(model.at("vocab").size());
  for (int64_t token = 0; const nlohmann::json& entry : model.at("vocab")) {
    const std::string text = entry.at(0);
    const double score = entry.at(1);
    vocabulary_.emplace(text, Piece{token++, score});
    longestPiece_ = std::max(longestPiece_, text.size());
    unknownScore_ = std::min(unknownScore_, score - kUnknownPenalty);
  }
  for (const nlohmann::json& added : file.at("added_tokens")) {
    if (added.at("special")) vocabulary_.erase(added.at("content").get<std::string>());
  }
  readNormalizer(file.at("normalizer"));
}

void Unigram::readNormalizer(const nlohmann::json& normalizer) {
  if (normalizer.is_null()) return;
  const std::string type = normalizer.at("type");
  if (type == "Sequence") {
    for (const nlohmann::json& each : normalizer.at("normalizers")) readNormalizer(each);
  } else if (type == "Precompiled") {
    const std::string map = fromBase64(normalizer.at("precompiled_charsmap").get<std::string>());
    uint32_t bytes = 0;
    if (map.size() >= sizeof bytes) std::memcpy(&bytes, map.data(), sizeof bytes);
    if (bytes == 0 || bytes > map.size() - sizeof bytes) fail("tokenizer.json is damaged");
    trie_.resize(bytes / sizeof bytes);
    std::memcpy(trie_.data(), &map[sizeof bytes], trie_.size() * sizeof bytes);
    replacements_ = map.substr(sizeof bytes + bytes);
  } else if (type != "Strip" && (type != "Replace" || normalizer.at("content") != " ")) {
    // Those two only tidy the spaces, which words are split at anyway.
    fail("tokenizer.json has a normalizer that cannot be read: ", type);
  }
}

std::string Unigram::normalised(std::string_view text) const {
  const auto unit = [this](size_t at) { return at < trie_.size() ? trie_[at] : 0; };
  const auto children = [](uint32_t node) { return (node >> 10U) << ((node & 512U) >> 6U); };
  std::string out;
  while (!text.empty()) {
    std::string_view replacement = text.substr(0, 1);
    size_t used = 1;
    uint32_t at = children(unit(0));
    for (size_t i = 0; i < text.size() && text[i] != 0; ++i) {
      const auto byte = static_cast<uint8_t>(text[i]);
      const uint32_t node = unit(at ^= byte);
      if ((node & 0x800000FFU) != byte) break;
      at ^= children(node);
      if ((node & 256U) == 0) continue;  // No key ends here.
      replacement = &replacements_[std::min<size_t>(unit(at) & 0x7FFFFFFFU, replacements_.size())];
      used = i + 1;
    }
    out += replacement;
    text.remove_prefix(used);
  }
  return out;
}

std::vector<TokenizedWord> Unigram::words(std::string_view text) const {
  std::vector<TokenizedWord> words;
  bool inWord = false;
  for (const char32_t each : charactersOf(normalised(text))) {
    const bool space = kindOfCharacter(each) == CharacterKind::space;
    if (!space && !inWord) words.emplace_back();
    if (!space) words.back().characters += each;
    inWord = !space;
  }
  for (TokenizedWord& word : words)
    word.tokens = piecesOf(std::string(kWordStart) + utf8Of(word.characters));
  return words;
}

/// By Viterbi's algorithm, over the word's bytes.
std::vector<int64_t> Unigram::piecesOf(std::string_view word) const {
  struct Best {
    double score = -HUGE_VAL;
    size_t start = 0;
    int64_t token = 0;
  };
  std::vector<Best> upTo(word.size() + 1);
  upTo[0].score = 0;
  for (size_t start = 0; start < word.size(); ++start) {
    if (!startsCharacter(word, start)) continue;
    bool single = true;
    for (size_t end = start + 1; end <= word.size() && (single || end <= start + longestPiece_);
         ++end) {
      if (!startsCharacter(word, end)) continue;
      const auto found = vocabulary_.find(std::string(word.substr(start, end - start)));
      const bool known = found != vocabulary_.end();
      if (!std::exchange(single, false) && !known) continue;
      const Piece piece = known ? found->second : Piece{unknown, unknownScore_};
      const double score = upTo[start].score + piece.score;
      if (score > upTo[end].score) upTo[end] = {score, start, piece.token};
    }
  }
  std::vector<int64_t> pieces;
  for (size_t end = word.size(); end > 0; end = upTo[end].start) {
    const int64_t token = upTo[end].token;
    if (token != unknown || pieces.empty() || pieces.back() != unknown) pieces.push_back(token);
  }
  std::ranges::reverse(pieces);
  return pieces;
}

}  // namespace atlas
