#include "atlas/embedders/texts.hpp"

#include <map>

#include "atlas/embedders/language.hpp"
#include "atlas/error.hpp"
#include "atlas/input/embedded_rows.hpp"

namespace atlas {
namespace {

// Enough for the matrix products to run at full speed, and few enough to share among threads.
constexpr size_t kTokensPerPass = 256;

std::vector<TokenizedWord> wordsOfText(const Tokenizer& tokenizer,
                                       std::span<const std::string> texts, size_t item) {
  if (texts[item].size() > kMostTextBytes) failAtRow(item, " is longer than the limit of 1 MB");
  return tokenizer.words(texts[item]);
}

}  // namespace

Embedding prepareTexts(const Recipe& recipe, const Tokenizer& tokenizer,
                       std::span<const std::string> texts) {
  std::vector<NetworkPass> passes;
  // A pass has pieces of one length. Without padding, no row depends on its neighbours.
  std::map<size_t, size_t> openPasses;
  const auto addPiece = [&](size_t item, std::span<const int64_t> tokens) {
    const size_t length = tokenizer.opening.size() + tokens.size() + tokenizer.closing.size();
    const auto [open, isNew] = openPasses.emplace(length, passes.size());
    if (isNew) passes.push_back({{0, static_cast<int64_t>(length)}});
    NetworkPass& pass = passes[open->second];
    ++pass.shape[0];
    for (const std::span<const int64_t> part :
         {std::span(tokenizer.opening), tokens, std::span(tokenizer.closing)}) {
      pass.tokens.insert(pass.tokens.end(), part.begin(), part.end());
    }
    pass.items.push_back(item);
    pass.weights.push_back(static_cast<float>(tokens.size()));
    if (pass.tokens.size() >= kTokensPerPass) openPasses.erase(open);
  };

  const size_t most = recipe.tokens - tokenizer.opening.size() - tokenizer.closing.size();
  std::vector<float> lengths;
  for (size_t item = 0; item < texts.size(); ++item) {
    const std::vector<TokenizedWord> words = wordsOfText(tokenizer, texts, item);
    const bool foreign = recipe.onlyEnglish && isForeign(words, tokenizer.unknown);
    lengths.push_back(foreign ? kForeignLength : 1);
    std::vector<int64_t> tokens;
    for (const TokenizedWord& word : words)
      tokens.insert(tokens.end(), word.tokens.begin(), word.tokens.end());
    std::span<const int64_t> rest = tokens;
    for (size_t pieces = (tokens.size() + most - 1) / most; pieces > 0; --pieces) {
      addPiece(item, rest.first(rest.size() / pieces));
      rest = rest.subspan(rest.size() / pieces);
    }
  }
  return {std::move(passes), std::move(lengths), recipe.firstToken};
}

const Recipe& recipeForTexts(const Tokenizer& english, std::span<const std::string> texts) {
  size_t foreign = 0;
  size_t filled = 0;
  for (size_t item = 0; item < texts.size(); ++item) {
    const std::vector<TokenizedWord> words = wordsOfText(english, texts, item);
    foreign += isForeign(words, english.unknown) ? 1 : 0;
    filled += words.empty() ? 0 : 1;
  }
  return *builtInRecipe(needsManyLanguages(foreign, filled) ? "multilingual" : "english");
}

}  // namespace atlas
