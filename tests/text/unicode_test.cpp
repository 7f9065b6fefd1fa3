#include "atlas/text/unicode.hpp"

#include <gtest/gtest.h>

namespace atlas {
namespace {

TEST(Unicode, TextsThatLookAlikeDecomposeAlike) {
  EXPECT_EQ(decomposed("caf\u00E9"), U"cafe\u0301");
  EXPECT_EQ(decomposed("\u1EC7"), U"e\u0323\u0302");
  EXPECT_EQ(decomposed("e\u0302\u0323"), U"e\u0323\u0302");
  EXPECT_EQ(decomposed("\uD55C\uAC00"), U"\u1112\u1161\u11AB\u1100\u1161");
  EXPECT_EQ(decomposed("\u212B"), U"A\u030A");
  EXPECT_EQ(decomposed("\uFB01"), U"\uFB01");
}

TEST(Unicode, BytesGoThereAndBack) {
  const std::string text = "a\u00E9\u4E2D\U0001F600";
  EXPECT_EQ(charactersOf(text), U"a\u00E9\u4E2D\U0001F600");
  EXPECT_EQ(utf8Of(charactersOf(text)), text);
  EXPECT_EQ(charactersOf("\xE9t\xC0\x80\xE4\xB8"), U"\uFFFDt\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(Unicode, KnowsCapitalsAndKinds) {
  EXPECT_EQ(lowered(U'\u0416'), U'\u0436');
  EXPECT_EQ(lowered(U'7'), U'7');
  EXPECT_EQ(kindOfCharacter(U'\u4E2D'), CharacterKind::letter);
  EXPECT_EQ(kindOfCharacter(U'\u0301'), CharacterKind::accent);
  EXPECT_EQ(kindOfCharacter(U'\u3002'), CharacterKind::punctuation);
  EXPECT_EQ(kindOfCharacter(U'\u00A0'), CharacterKind::space);
  EXPECT_EQ(kindOfCharacter(U'\u200B'), CharacterKind::control);
}

}  // namespace
}  // namespace atlas
