// Picture files, and folders of them.
#include "atlas/readers/decode.hpp"
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

using namespace std::string_literals;
using testing::ContainsRegex;
using testing::ElementsAre;
using Colour = std::array<int, 3>;

class PictureFiles : public Files {
 protected:
  using Tree = std::map<std::string, std::string>;

  static std::string fixture(const std::string& name) {
    std::ifstream in(ATLAS_FIXTURES "/" + name, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
  }

  static std::string plain(const Colour& colour, size_t width = 9, size_t height = 7) {
    Picture picture{std::vector<uint8_t>(4 * width * height, 255), width, height};
    for (size_t at = 0; at < picture.rgba.size(); ++at) {
      if (at % 4 < 3) picture.rgba[at] = static_cast<uint8_t>(colour[at % 4]);
    }
    const std::vector<uint8_t> file = encodePng(picture);
    return {file.begin(), file.end()};
  }

  /// The largest difference from the colour that each pixel should have.
  static int gapOf(const std::string& name, size_t width, size_t height,
                   const std::function<Colour(int, int)>& colourAt) {
    const std::string file = fixture(name);
    const Picture picture = decodePicture(std::vector<uint8_t>(file.begin(), file.end()));
    if (picture.width != width || picture.height != height) return 255;
    int gap = 0;
    for (size_t at = 0; at < width * height; ++at) {
      const Colour colour = colourAt(static_cast<int>(at % width), static_cast<int>(at / width));
      for (size_t i = 0; i < 3; ++i)
        gap = std::max(gap, std::abs(picture.rgba[4 * at + i] - colour[i]));
    }
    return gap;
  }

  static void putBigEndian(std::string& file, size_t at, size_t size, uint64_t value) {
    for (size_t i = size; i-- > 0; value >>= 8U) file[at + i] = static_cast<char>(value);
  }

  std::string pngThatClaims(size_t side) const {
    std::string file = png;
    for (const size_t at : {16, 20}) putBigEndian(file, at, 4, side);
    putBigEndian(file, 29, 4, crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17));
    return file;
  }

  std::string jpegThatClaims(size_t side) const {
    std::string file = jpeg;
    for (const size_t at : {5, 7}) putBigEndian(file, jpeg.find("\xFF\xC0") + at, 2, side);
    return file;
  }

  /// A new folder with these files, by their paths.
  std::filesystem::path folderOf(Tree files, const Tree& more = {}) {
    const std::filesystem::path top = std::to_string(++folders);
    files.insert(more.begin(), more.end());
    for (const auto& [name, bytes] : files) {
      create_directories((folder / top / name).parent_path());
      write(top / name, bytes);
    }
    return folder / top;
  }

  Contents readAlone(const std::string& bytes, const std::string& name) {
    options.labelled = false;
    return read(bytes, name);
  }

  std::string png = fixture("pictures/turned-1.png");
  std::string jpeg = fixture("pictures/turned-1.jpg");
  std::string webp = fixture("pictures/turned-1.webp");
  Tree greys{{"3/a.png", plain({51, 51, 51})},
             {"3/deeper/b.PNG", plain({102, 102, 102}, 60, 90)},
             {"4/no ending", plain({204, 204, 204}, 1, 1)}};
  size_t folders = 0;
};

TEST_F(PictureFiles, EachFolderIsAClassOfPicturesOfAnySize) {
  const Contents all = readPath(folderOf(greys));
  ASSERT_THAT(all.labels, ElementsAre("3", "3", "4"));
  for (size_t row = 0; const float level : {0.2F, 0.4F, 0.8F}) {
    EXPECT_EQ(all.rows[row].size(), 784);
    EXPECT_THAT(all.rows[row++], testing::Each(testing::FloatNear(level, 1e-3F)));
  }
}

TEST_F(PictureFiles, StrayFilesChangeNothingAndThoseThatMayMatterAreNamed) {
  const Contents clean = readPath(folderOf(greys));
  Tree strays;
  for (const char* name :
       {".DS_Store", "3/.DS_Store", "3/._7.png", "4/Thumbs.db", "__MACOSX/3/a.png", "3/b.heic"}) {
    strays[name] = "x";
  }
  const std::filesystem::path littered = folderOf(greys, strays);
  create_directory_symlink(littered, littered / "4/again");
  EXPECT_EQ(readPath(littered), clean);
  EXPECT_THAT(note, ContainsRegex("left out .*3/b.heic and 1 more"));
}

TEST_F(PictureFiles, ColourIsKeptIfThePicturesHaveIt) {
  const std::filesystem::path colours =
      folderOf({{"green/a", plain({0, 255, 0})}, {"red/a", plain({255, 0, 0})}});
  EXPECT_EQ(readPath(colours).rows[0].size(), 3072);
  options.side = 4;
  const std::vector<uint8_t> green{0, 255, 0, 255};
  EXPECT_THAT(readPath(colours).rows[0],
              testing::Pointwise(testing::FloatNear(1e-3F), rowFromImage({green, 1, 1}, 48)));
  options.side = 0;
  options.channels = 1;
  EXPECT_EQ(readPath(colours).rows[0].size(), 784);
}

/// Made by libvips from 24×16 pixels of the grey 30 + 4x + 7y, with 20 more red and 20 less blue.
/// The grey one has no such tint. The turned ones are stored so that their EXIF orientation gives
/// that picture.
TEST_F(PictureFiles, EveryEncodingAndOrientationGivesThePixelsThatItWasMadeFrom) {
  size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(ATLAS_FIXTURES "/pictures")) {
    const std::string name = entry.path().filename();
    const int tint = name.starts_with("grey") ? 0 : 20;
    const int gap = gapOf("pictures/" + name, 24, 16, [tint](int x, int y) {
      const int grey = 30 + 4 * x + 7 * y;
      return Colour{grey + tint, grey, grey - tint};
    });
    // libvips has turned light into inks by a printer's profile.
    EXPECT_LE(gap, name == "cmyk.jpg" ? 51 : 2) << name;
    ++files;
  }
  EXPECT_EQ(files, 32);
}

TEST_F(PictureFiles, TheContentsTellTheFormatWhateverTheEnding) {
  const Contents expected = readAlone(png, "a.png");
  EXPECT_EQ(readAlone(png, "a.jpg"), expected);
  EXPECT_EQ(readAlone(webp, "a.jpg"), expected);
}

/// Made by cjpeg from 8×8 pixels of (32x, 32y, 128), or of the grey 32x.
TEST_F(PictureFiles, JpegMayHaveMoreBitsOrNoLoss) {
  for (const std::string name : {"12-bit", "12-bit-grey", "lossless", "lossless-16-bit-grey"}) {
    const auto colourAt = [&](int x, int y) {
      return name.ends_with("grey") ? Colour{32 * x, 32 * x, 32 * x} : Colour{32 * x, 32 * y, 128};
    };
    EXPECT_LE(gapOf("jpeg/" + name + ".jpg", 8, 8, colourAt), 1) << name;
  }
}

TEST_F(PictureFiles, AnotherKindIsNamedWhateverItsEndingAndCostsAFolderNoLesson) {
  const std::vector<std::pair<std::string, std::string>> kinds{
      {"a GIF picture", "GIF89a\1\0\1\0"s},
      {"a TIFF picture", "II*\0\x08\0\0\0"s},
      {"an AVIF picture", "\0\0\0\034ftypavif\0\0\0\0avifmif1miaf"s},
      {"a HEIC picture", "\0\0\0\030ftypheic\0\0\0\0mif1heic"s},
      {"a BMP picture", "BMF\0\0\0\0\0\0\0006\0\0\0"s},
      {"an SVG drawing", "<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"/>"},
      {"a PDF document", "%PDF-1.7\n"},
      {"a web page", "<!DOCTYPE html><title>Not found</title>"}};
  Tree strays;
  for (size_t i = 0; i < kinds.size(); ++i) {
    EXPECT_REFUSED(readAlone(kinds[i].second, "a.jpg"),
                   "is " + kinds[i].first + ", expected a PNG");
    strays[messageOf("3/stray", i, i % 2 == 0 ? ".other" : ".jpg")] = kinds[i].second;
  }
  options.labelled = true;
  const Contents clean = readPath(folderOf(greys));
  EXPECT_EQ(readPath(folderOf(greys, strays)), clean);
  for (size_t i = 0; i < kinds.size(); ++i)
    EXPECT_THAT(note, ContainsRegex(messageOf("3/stray", i, "\\.[a-z]+: is ", kinds[i].first)));
  EXPECT_THAT([&] { readPath(folderOf(strays)); },
              testing::ThrowsMessage<Error>(ContainsRegex("no PNG, JPEG or WebP.*is a GIF")));
}

TEST_F(PictureFiles, ABadOneIsRefusedWithItsNameAndTheCause) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"is empty", ""},
           {"is not a PNG, JPEG or WebP", "hello"},
           {"damaged or cut short", png.substr(0, png.size() - 40)},
           {"damaged or cut short", jpeg.substr(0, jpeg.size() - 20)},
           {"damaged or cut short", webp.substr(0, webp.size() - 50)},
           {"more than the limit of 250 million", pngThatClaims(60000)},
           {"more than the limit of 250 million", jpegThatClaims(60000)},
           {"too short for the 15000×15000 pixels", pngThatClaims(15000)},
           {"too short for the 15000×15000 pixels", jpegThatClaims(15000)},
       }) {
    const auto refused = testing::ThrowsMessage<Error>(ContainsRegex("bad.png: .*" + fault.first));
    options.labelled = true;
    EXPECT_THAT([&] { readPath(folderOf(greys, {{"3/bad.png", fault.second}})); }, refused);
    EXPECT_THAT([&] { readAlone(fault.second, "bad.png"); }, refused);
  }
  resize_file(write("huge.png", png), 501'000'000);
  EXPECT_REFUSED(readPath(folder / "huge.png"), "larger than the limit of 500 MB");
}

TEST_F(PictureFiles, AFolderOfAnotherLayoutIsRefused) {
  EXPECT_REFUSED(readPath(folderOf({{"a.png", png}})), "holds no folder of PNG, JPEG or WebP");
  EXPECT_REFUSED(readPath(folderOf({{"train/1/a.png", png}, {"train/7/a.png", png}})),
                 "train: holds folders");
  EXPECT_REFUSED(read(png, "a.png"), "is one picture, expected a folder");
}

TEST_F(PictureFiles, AreRefusedForEmbeddingsThatTheyCouldBeStretchedToFit) {
  options.input = "embeddings";
  options.inputSize = 768;
  options.origin.kind = Origin::Kind::numbers;
  const std::string cause = "holds pictures, but the neuron has learned embeddings";
  EXPECT_REFUSED(readPath(folderOf(greys)), cause);
  EXPECT_REFUSED(readAlone(png, "a.png"), cause);
}

}  // namespace
}  // namespace atlas::reading
