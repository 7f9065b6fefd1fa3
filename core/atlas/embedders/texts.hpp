#pragma once

#include "atlas/embedders/embedding.hpp"
#include "atlas/embedders/recipe.hpp"
#include "atlas/embedders/tokenizer.hpp"

namespace atlas {

constexpr size_t kMostTextBytes = 1'000'000;

/// A long text is cut into even pieces, each with both end marks, and its row is their mean.
Embedding prepareTexts(const Recipe& recipe, const Tokenizer& tokenizer,
                       std::span<const std::string> texts);

/// The embedder for a neuron whose first lesson has these texts. It takes english's tokenizer.
const Recipe& recipeForTexts(const Tokenizer& english, std::span<const std::string> texts);

}  // namespace atlas
