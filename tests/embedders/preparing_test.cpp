#include <gmock/gmock.h>

#include "atlas/embedders/images.hpp"
#include "atlas/embedders/texts.hpp"
#include "atlas/error.hpp"

namespace atlas {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Tokens = std::vector<int64_t>;

constexpr std::string_view kWordPieces = R"({
  "normalizer": {"type": "BertNormalizer", "lowercase": true, "strip_accents": null,
                 "handle_chinese_chars": true},
  "post_processor": {"cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
  "model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 9,
            "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "cafe": 3, "##s": 4, "!": 5, "ca": 6,
                      "中": 7}}})";

constexpr std::string_view kUnigrams = R"({
  "normalizer": null, "post_processor": null, "added_tokens": [],
  "model": {"unk_id": 0, "vocab": [["<unk>", 0], ["▁", -1], ["▁ab", -9], ["▁a", -2], ["b", -2],
                                   ["bc", -3], ["c", -4]]}})";

Tokens tokensOf(std::string_view json, std::string_view text) {
  Tokens all;
  for (const TokenizedWord& word : Tokenizer::read(json)->words(text))
    all.insert(all.end(), word.tokens.begin(), word.tokens.end());
  return all;
}

TEST(Tokenizer, WordPieceTakesTheLongestPieces) {
  EXPECT_THAT(tokensOf(kWordPieces, " CAFÉs!\tcas中中 cax"), ElementsAre(3, 4, 5, 6, 4, 7, 7, 0));
  EXPECT_THAT(tokensOf(kWordPieces, "cafessssss ca\u200Bfe"), ElementsAre(0, 3));
}

TEST(Tokenizer, UnigramTakesTheLikeliestPieces) {
  EXPECT_THAT(tokensOf(kUnigrams, "abc  ab éé"), ElementsAre(3, 5, 3, 4, 1, 0));
}

TEST(Tokenizer, NamesWhatItCannotRead) {
  EXPECT_THAT([] { Tokenizer::read(R"({"model": {"type": "BPE", "vocab": {}}})"); },
              ThrowsMessage<Error>(HasSubstr("of the type BPE")));
  EXPECT_THAT([] { Tokenizer::read(kWordPieces.substr(0, 99)); },
              ThrowsMessage<Error>(HasSubstr("tokenizer.json is damaged")));
}

TEST(PreparedTexts, ALongOneCountsWholeAndEachPieceKeepsItsEndMarks) {
  const Recipe recipe{.name = "", .input = "text", .tokens = 5};
  const std::vector<std::string> texts{"ca ca ca ca ! ! !", " ", "cafe cafe"};
  Embedding embedding = prepareTexts(recipe, *Tokenizer::read(kWordPieces), texts);
  ASSERT_EQ(embedding.passes().size(), 2);
  EXPECT_THAT(embedding.passes()[0].tokens, ElementsAre(1, 6, 6, 2, 1, 6, 6, 2, 1, 3, 3, 2));
  EXPECT_THAT(embedding.passes()[1].tokens, ElementsAre(1, 5, 5, 5, 2));

  embedding.take(0, Tokens{3, 2}, std::vector<float>{1, 0, 2, 0, 0, -7});
  embedding.take(1, Tokens{1, 2, 2}, std::vector<float>{1, 1, -1, 1});
  const Matrix rows = embedding.rows(2);
  EXPECT_THAT(rows[0], ElementsAre(FloatNear(0.8F, 1e-6F), FloatNear(0.6F, 1e-6F)));
  EXPECT_THAT(rows[1], ElementsAre(0, 0));
  EXPECT_THAT(rows[2], ElementsAre(0, -1));
}

TEST(PreparedTexts, OnePastTheLimitIsRefused) {
  const std::vector<std::string> texts{"ca", std::string(kMostTextBytes + 1, 'a')};
  EXPECT_THAT([&] { prepareTexts(defaultRecipe("text"), *Tokenizer::read(kWordPieces), texts); },
              ThrowsMessage<Error>(HasSubstr("row 1 is longer than the limit")));
}

/// The red plane, from 0 to 1.
std::vector<float> preparedReds(const std::vector<uint8_t>& rgba, size_t width, size_t side) {
  const Recipe recipe{.name = "", .input = "images", .side = side, .mean{}, .deviation{1, 1, 1}};
  const Embedding embedding = prepareImage(recipe, {rgba, width, rgba.size() / 4 / width});
  const std::span reds = std::span(embedding.passes()[0].values).first(side * side);
  return {reds.begin(), reds.end()};
}

TEST(PreparedImage, IsTheMiddleSquareOnWhite) {
  const std::vector<uint8_t> wide{9, 9, 9, 255, 0,   0, 0, 255, 0, 0, 0, 0,  9, 9, 9, 255,
                                  9, 9, 9, 255, 102, 0, 0, 255, 0, 0, 0, 51, 9, 9, 9, 255};
  EXPECT_THAT(preparedReds(wide, 4, 2),
              testing::Pointwise(FloatNear(1e-6F), std::vector{0.F, 1.F, 0.4F, 0.8F}));
}

TEST(PreparedImage, FineStripesShrinkToGrey) {
  constexpr size_t kSide = 90;
  std::vector<uint8_t> stripes(4 * kSide * kSide, 255);
  for (size_t at = 0; at < stripes.size(); at += 8) stripes[at] = 0;
  EXPECT_THAT(preparedReds(stripes, kSide, 9), testing::Each(FloatNear(0.5F, 0.02F)));
}

TEST(OwnEmbedders, AreKnownByTheirNetwork) {
  const std::map<std::string, std::string> files{
      {"preprocessor_config.json", R"({"size": {"shortest_edge": 96}, "image_std": [1, 2, 3]})"}};
  const Recipe recipe = OwnEmbedder("/nets/a@b").recipe("0123456789abcdef", files);
  EXPECT_EQ(recipe.name, "/nets/a@b@0123456789ab");
  EXPECT_EQ(recipe.side, 96);
  EXPECT_EQ(OwnEmbedder(recipe.name).folder, "/nets/a@b");
  EXPECT_THAT([&] { OwnEmbedder(recipe.name).recipe("f123456789abcdef", files); },
              ThrowsMessage<Error>(HasSubstr("not the one that the neuron was taught with")));
}

}  // namespace
}  // namespace atlas
