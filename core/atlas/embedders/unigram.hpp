#pragma once

#include <nlohmann/json_fwd.hpp>
#include <unordered_map>

#include "atlas/embedders/tokenizer.hpp"

namespace atlas {

/// SentencePiece's tokenizer. It cuts a word into the pieces that are likeliest together.
class Unigram : public Tokenizer {
 public:
  explicit Unigram(const nlohmann::json& file);

  std::vector<TokenizedWord> words(std::string_view text) const override;

 private:
  struct Piece {
    int64_t token;
    double score;
  };

  void readNormalizer(const nlohmann::json& normalizer);
  std::string normalised(std::string_view text) const;
  std::vector<int64_t> piecesOf(std::string_view word) const;

  std::unordered_map<std::string, Piece> vocabulary_;
  size_t longestPiece_ = 0;
  double unknownScore_ = 0;
  /// What to replace, as a double-array trie whose values point into `replacements_`.
  std::vector<uint32_t> trie_;
  std::string replacements_;
};

}  // namespace atlas
