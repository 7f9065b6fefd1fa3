// Pixels from 0 to 1, pixels from 0 to 255, and other numbers.
#include "readers/reading.hpp"

namespace atlas::reading {
namespace {

class PixelScales : public Files {
 protected:
  using Change = std::function<double(double level, size_t row)>;

  static double bytes(double level, size_t /*row*/) { return level; }
  static double shares(double level, size_t /*row*/) { return level / 255; }

  /// Thirty pictures, each after its label.
  static std::string fileOf(const Change& change, size_t pixels = 64) {
    Grid grid;
    for (size_t row = 0; row < 30; ++row) {
      Texts& cells = grid.emplace_back(1, std::to_string(row % 3));
      for (size_t i = 0; i < pixels; ++i)
        cells.push_back(messageOf(change(static_cast<double>((row + 7) * (i + 9) % 256), row)));
    }
    return csv(grid);
  }

  PixelScales() { options.labelColumn = "first"; }
};

TEST_F(PixelScales, BothGiveTheSameRowsAndSayWhichTheyAre) {
  std::string header = "label";
  for (size_t i = 0; i < 64; ++i) header += messageOf(",pixel", i);
  for (const Origin::Kind learned : {Origin::Kind::unknown, Origin::Kind::pixels}) {
    options.origin.kind = learned;
    for (const auto& [range, text] : std::vector<std::pair<std::string, std::string>>{
             {"0 to 255", header + "\n" + fileOf(bytes)},
             {"0 to 255", fileOf(bytes)},
             {"0 to 1", fileOf(shares)}}) {
      const Contents all = read(text);
      EXPECT_THAT(note, testing::EndsWith("64 pixels from " + range));
      ASSERT_EQ(all.rows.size(), 30);
      EXPECT_NEAR(all.rows[0][0], 63.0 / 255, 1e-6);
      EXPECT_NEAR(all.rows[29][63], 32.0 / 255, 1e-6);
    }
  }
}

TEST_F(PixelScales, AreNeverMixedSilently) {
  EXPECT_REFUSED(read(fileOf([](double x, size_t row) { return row == 7 ? x / 255 : x; })),
                 "line 8 has pixels from 0 to 1");
  EXPECT_REFUSED(read(fileOf([](double x, size_t row) { return row == 29 ? x : x / 255; })),
                 "line 1 has pixels from 0 to 1");
  options.bufferBytes = 5000;
  EXPECT_REFUSED(read(fileOf(shares) + fileOf(bytes)), "line 31 has numbers that are no pixels");
  options.units = Units::toOne;
  EXPECT_REFUSED(read(fileOf(bytes)), "no pixels from 0 to 1");
}

TEST_F(PixelScales, ANeuronOfPixelsTakesOtherNumbersOnlyOnRequest) {
  const std::string centred = fileOf([](double x, size_t /*row*/) { return x / 127.5 - 1; });
  options.origin.kind = Origin::Kind::pixels;
  EXPECT_REFUSED(read(centred), "takes pixels, but these numbers run from -1 to 1");
  options.units = Units::asIs;
  EXPECT_NEAR(read(centred).rows[0][0], 63 / 127.5 - 1, 1e-6);
}

TEST_F(PixelScales, DoNotMixInPicturesThatAreNoSquaresEither) {
  options.origin = {Origin::Kind::numbers, 1};
  EXPECT_REFUSED(read(fileOf(bytes, 72)), "reach 255, but the neuron learned numbers up to 1");
  options.origin.largest = 255;
  EXPECT_REFUSED(read(fileOf(shares, 72)), "reach 1, but the neuron learned numbers up to 255");
}

}  // namespace
}  // namespace atlas::reading
