// Text as the numbers that a network takes, by a tokenizer.json as the model hub has them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace atlas {

/// A stretch of text between spaces or punctuation, after normalising.
struct TokenizedWord {
  std::u32string characters;
  std::vector<int64_t> tokens;
};

class Tokenizer {
 public:
  /// Reads WordPiece, as BERT has it, and SentencePiece's Unigram, as XLM-R has it.
  static std::unique_ptr<const Tokenizer> read(std::string_view json);

  Tokenizer() = default;
  Tokenizer(const Tokenizer&) = delete;
  Tokenizer& operator=(const Tokenizer&) = delete;
  virtual ~Tokenizer() = default;

  /// A user's "[SEP]" is text like any other.
  virtual std::vector<TokenizedWord> words(std::string_view text) const = 0;

  // What stands before and after the tokens of every piece.
  std::vector<int64_t> opening;
  std::vector<int64_t> closing;
  int64_t unknown = 0;
};

}  // namespace atlas
