#include "atlas/networks/model_cache.hpp"

#include "atlas/networks/sha256.hpp"
#include "readers/reading.hpp"

namespace atlas {
namespace {

std::string sha256Of(std::string_view text) {
  Sha256 hash;
  for (; !text.empty(); text.remove_prefix(std::min<size_t>(text.size(), 37))) {
    const std::string_view piece = text.substr(0, 37);
    hash.add(Bytes(piece.begin(), piece.end()));
  }
  return hash.finish();
}

TEST(Sha256, GivesTheStandardsExamples) {
  EXPECT_EQ(sha256Of(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_EQ(sha256Of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  EXPECT_EQ(sha256Of(std::string(1'000'000, 'a')),
            "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

class ModelCache : public reading::Files {
 protected:
  ModelCache() {
    setenv("ATLAS_MODELS", folder.c_str(), 1);
    setDownload([this](const std::string& address, const HubFile&, const ByteSink& sink) {
      addresses.push_back(address);
      sink(Bytes(served.begin(), served.end()));
      if (breaks) fail("the connection broke");
    });
  }
  ~ModelCache() override {
    unsetenv("ATLAS_MODELS");
    setDownload(downloadWithCurl);
  }

  Recipe recipe{"tiny", "text", 1, "tiny-1", {{"weights", "a/b", 5, sha256Of("12345")}}};
  std::string served = "12345";
  bool breaks = false;
  std::vector<std::string> addresses;
};

TEST_F(ModelCache, DownloadsOnceAndAgainAfterDamage) {
  EXPECT_EQ(cachedFolder(recipe), folder / "tiny-1");
  cachedFolder(recipe);
  EXPECT_THAT(addresses, testing::ElementsAre(testing::EndsWith("/a/b")));
  write("tiny-1/weights", "12945");
  EXPECT_EQ(Sha256::ofFile(cachedFolder(recipe) / "weights"), sha256Of("12345"));
}

TEST_F(ModelCache, KeepsARangeInHalvesAlsoIfTheServerSendsTheWholeFile) {
  using namespace std::string_literals;
  recipe.files = {{"weights", "a/b", 2, sha256Of("\0\x3C"s), 10}};
  EXPECT_EQ(recipe.files[0].range(), "10-13");
  const std::string one = "\0\0\x80\x3F"s;
  for (const std::string& bytes : {one, "0123456789" + one + "and more"}) {
    served = bytes;
    EXPECT_EQ(Sha256::ofFile(cachedFolder(recipe) / "weights"), sha256Of("\0\x3C"s));
    remove(folder / "tiny-1/weights");
  }
}

TEST_F(ModelCache, ABrokenDownloadLeavesNothing) {
  for (const auto& [bytes, cause] : {std::pair("123", "ended after 3 of 5 bytes"),
                                     {"54321", "by its hash"},
                                     {"123456", "not the file that was expected"},
                                     {"12", "the connection broke"}}) {
    served = bytes;
    breaks = served == "12";
    EXPECT_THAT([&] { cachedFolder(recipe); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    EXPECT_TRUE(is_empty(folder)) << cause;
  }
}

}  // namespace
}  // namespace atlas
