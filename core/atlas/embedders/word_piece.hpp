#pragma once

#include <nlohmann/json_fwd.hpp>
#include <unordered_map>

#include "atlas/embedders/tokenizer.hpp"

namespace atlas {

/// BERT's tokenizer. It cuts a word into the longest pieces that it knows, from the left.
class WordPiece : public Tokenizer {
 public:
  explicit WordPiece(const nlohmann::json& file);

  std::vector<TokenizedWord> words(std::string_view text) const override;

 private:
  std::vector<int64_t> piecesOf(std::u32string_view word) const;

  std::unordered_map<std::string, int64_t> vocabulary_;
  std::string continuation_;  ///< What the pieces after a word's first start with.
  size_t longestWord_;
  bool lowers_ = false;
  bool stripsAccents_ = false;
  bool splitsChinese_ = false;
};

}  // namespace atlas
