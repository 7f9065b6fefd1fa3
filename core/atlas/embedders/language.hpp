// Whether a text is one that the English embedder can read.
#pragma once

#include <span>

#include "atlas/embedders/tokenizer.hpp"

namespace atlas {

/// By how BERT's English vocabulary cuts its words. One odd word, such as a brand, is not enough.
bool isForeign(std::span<const TokenizedWord> words, int64_t unknownToken);

/// Whether a first lesson with that many foreign texts calls for the multilingual embedder.
constexpr bool needsManyLanguages(size_t foreign, size_t texts) { return 10 * foreign > texts; }

/// Tells the user of that many foreign texts.
std::string foreignNote(size_t count);

}  // namespace atlas
