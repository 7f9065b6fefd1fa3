#include "atlas/readers/idx.hpp"

#include <gmock/gmock.h>
#include <unistd.h>
#include <zlib.h>

#include <numeric>

#include "atlas/error.hpp"
#include "atlas/readers/exif.hpp"
#include "atlas/readers/feed.hpp"

namespace atlas {
namespace {

class IdxFiles : public testing::Test {
 protected:
  using Data = std::vector<uint8_t>;

  IdxFiles() { std::filesystem::create_directories(folder_); }
  ~IdxFiles() override {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  static Data idx(const std::vector<uint32_t>& shape, const Data& values, uint8_t type = 8) {
    Data file{0, 0, type, static_cast<uint8_t>(shape.size())};
    for (const uint32_t extent : shape) {
      for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        file.push_back(static_cast<uint8_t>(extent >> shift));
      }
    }
    file.insert(file.end(), values.begin(), values.end());
    return file;
  }

  std::filesystem::path write(const std::string& name, const Data& bytes) const {
    std::filesystem::path path = folder_ / name;
    gzFile file = gzopen(path.c_str(), name.ends_with(".gz") ? "wb" : "wbT");
    gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    return path;
  }

  void expectRefused(const Data& images, const Data& labels, const std::string& cause) const {
    EXPECT_THAT([&] { readIdx(write("images", images), write("labels", labels)); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  }

  const Data pixels_{0, 51, 102, 153, 204, 255, 1, 2, 3, 4, 5, 6};
  const Data images_ = idx({2, 2, 3}, pixels_);
  const Data labels_ = idx({2}, {7, 200});

 private:
  std::filesystem::path folder_ = testing::TempDir() + "atlas-idx-" + std::to_string(getpid());
};

TEST_F(IdxFiles, AreReadPlainOrGzippedWithTheLabelsBeside) {
  write("a-labels-idx1-ubyte.gz", labels_);
  for (const char* name : {"a-images-idx3-ubyte", "a-images-idx3-ubyte.gz"}) {
    const Dataset data = readIdx(write(name, images_));
    EXPECT_EQ(std::pair(data.height, data.width), std::pair(size_t{2}, size_t{3}));
    EXPECT_EQ(data.pixels, pixels_);
    EXPECT_THAT(data.labelTexts(std::vector<size_t>{1, 0}), testing::ElementsAre("200", "7"));
    EXPECT_FLOAT_EQ(data.images(std::vector<size_t>{0})[0][1], 0.2F);
  }
}

TEST_F(IdxFiles, AreRefusedWhereverTheyAreCut) {
  for (Data cut = images_; !cut.empty();) {
    cut.pop_back();
    expectRefused(cut, labels_, cut.size() < 4 ? "images: is not an IDX" : "images: is cut short");
  }
  const std::filesystem::path packed = write("images.gz", images_);
  for (uintmax_t size = file_size(packed); size-- > 0;) {
    resize_file(packed, size);
    EXPECT_THROW(readIdx(packed, write("labels", labels_)), Error) << size;
  }
}

TEST_F(IdxFiles, AreRefusedIfTheyLieOrDisagree) {
  expectRefused(idx({UINT32_MAX, 28, 28}, pixels_), labels_, "promises 4294967295 rows");
  expectRefused(idx({2, UINT32_MAX, UINT32_MAX, UINT32_MAX}, pixels_), labels_, "the limit");
  expectRefused(idx({2, 2, 2}, pixels_), labels_, "longer than its header says");
  expectRefused(idx({2, 0, 3}, {}), labels_, "holds no data");
  expectRefused(idx({1, 3}, pixels_, 0x0D), labels_, "not unsigned bytes");
  expectRefused(images_, idx({3}, {1, 2, 3}), "3 labels for 2 images");
  expectRefused(labels_, labels_, "holds labels, expected images");
  expectRefused(images_, images_, "holds images, expected labels");
}

TEST_F(IdxFiles, OfOtherTypesAreFedAsFeatures) {
  FeedOptions options;
  options.labelled = false;
  Feed shorts(write("shorts", idx({1, 2}, {0xFF, 0xFE, 1, 0}, 0x0B)), options);
  EXPECT_THAT(shorts.next(1).at(0).input, testing::ElementsAre(-2, 256));
  Feed floats(write("floats", idx({1, 1}, {0xBF, 0xC0, 0, 0}, 0x0D)), options);
  EXPECT_THAT(floats.next(1).at(0).input, testing::ElementsAre(-1.5));
}

TEST_F(IdxFiles, PassThroughABufferOfAnySizeEveryRowOnceWithItsLabel) {
  Data values(250);
  std::iota(values.begin(), values.end(), 0);
  FeedOptions options;
  options.seed = 5;
  options.labels = write("labels", idx({250}, values));
  for (const size_t bytes : {0, 2'000, 20'000, 200'000}) {
    options.bufferBytes = bytes;
    Feed feed(write("images", idx({250, 1}, values)), options);
    Data order;
    for (const Datum& datum : feed.next(1000)) {
      order.push_back(static_cast<uint8_t>(datum.row));
      EXPECT_EQ(datum.label, std::to_string(datum.row));
      EXPECT_FLOAT_EQ(255 * datum.input.at(0), static_cast<float>(datum.row));
    }
    EXPECT_NE(order, values);
    std::ranges::sort(order);
    EXPECT_EQ(order, values);
    EXPECT_EQ(feed.share(), 1);
  }
}

TEST(Exif, GivesTheOrientationInEitherByteOrderAndOneIfItIsCut) {
  const std::vector<uint8_t> big{'M', 'M',  0, 42, 0, 0, 0, 8, 0, 1,
                                 1,   0x12, 0, 3,  0, 0, 0, 1, 0, 6};
  const std::vector<uint8_t> little{'I',  'I', 42, 0, 8, 0, 0, 0, 1, 0,
                                    0x12, 1,   3,  0, 1, 0, 0, 0, 8, 0};
  EXPECT_EQ(exifOrientation(big), 6);
  EXPECT_EQ(exifOrientation(little), 8);
  for (size_t size = 0; size < big.size(); ++size) {
    EXPECT_EQ(exifOrientation(std::span(big).first(size)), 1);
  }
}

}  // namespace
}  // namespace atlas
