#include <zlib.h>

#include <cstring>

#include "neuron/toy.hpp"

namespace atlas::toy::file_test {

FOR_EACH_PRESET(File);

Bytes tinyFile(std::string_view preset) {
  Settings settings = Settings::preset(preset, 3);
  settings.landmarks = 1;
  settings.directions = 1;
  Examples examples = World(1).draw(9);
  examples.images = Matrix(examples.images.view().colRange(0, 3));
  Neuron neuron(settings);
  neuron.learnWith(examples.images, examples.labels, {.page = 0});
  teach(neuron, examples.part(0, 2));
  return neuron.save();
}

void reseal(Bytes& file) {
  const uint32_t sum = crc32(0, file.data(), file.size() - 4);
  std::memcpy(&file[file.size() - 4], &sum, 4);
}

/// Where a section's contents start.
size_t startOf(std::string_view section, const Bytes& file) {
  return std::string(file.begin(), file.end()).find(section) + section.size() + 9;
}

/// The file with one more section at its end.
Bytes withSection(const Bytes& file, bool required) {
  return Writer::file(kNeuronFile, Encoding::exact, [&](Writer& out) {
    for (size_t at = 21; at + 4 < file.size(); ++at) out.u8(file[at]);
    const auto contents = [](Writer& part) { part.text("from a later release"); };
    required ? out.section("later", contents) : out.optionalSection("later", contents);
  });
}

TEST_P(File, ResumesBitForBitInTheMiddleOfAStreak) {
  World next(2);
  Neuron neuron = taught(settings(), World(1).draw(960));
  ASSERT_THAT(teach(neuron, next.draw(128)), testing::Contains(Event::unfamiliar));
  ASSERT_EQ(neuron.pages(), 1);
  Neuron resumed = Neuron::load(neuron.save());
  const Examples rest = next.draw(512);
  EXPECT_EQ(teach(resumed, rest), teach(neuron, rest));
  EXPECT_EQ(resumed.pages(), 2);
  EXPECT_EQ(resumed.save(), neuron.save());
}

TEST_P(File, CompactEncodingsAreSmallerAndGoOnLearning) {
  World world(1);
  const Neuron neuron = taught(settings(), world.draw(600));
  const auto exact = static_cast<double>(neuron.save().size());
  for (const auto& [encoding, share] :
       {std::pair(Encoding::bits16, 0.6), {Encoding::bits8, 0.35}}) {
    const Bytes file = neuron.save(encoding);
    EXPECT_LT(file.size(), share * exact);
    Neuron loaded = Neuron::load(file);
    teach(loaded, world.draw(600));
    EXPECT_EQ(loaded.pages(), 1);
    EXPECT_EQ(accuracy(loaded, world.draw(100)), 1);
  }
}

TEST_P(File, EveryCutAndEveryChangedByteIsRefused) {
  Bytes file = tinyFile(GetParam());
  for (size_t size = 1; size < file.size(); size += 1 + size / 32) {
    EXPECT_REFUSED(Neuron::load(std::span(file).first(size)), "cut short");
  }
  for (uint8_t& byte : file) {
    byte ^= 0x10U;
    EXPECT_THROW(Neuron::load(file), Error);
    byte ^= 0x10U;
  }
}

TEST(Container, NamesWhatIsWrongWithAFile) {
  Bytes file = tinyFile("plus");
  EXPECT_REFUSED(Neuron::load({}), "empty");
  EXPECT_REFUSED(Neuron::load(Bytes(100, 'x')), "not an .atlas file");
  EXPECT_REFUSED(Neuron::load(Writer::file("LOCK", Encoding::exact, [](Writer&) {})),
                 "another kind of model");
  file[4] = kFormatVersion + 1;
  EXPECT_REFUSED(Neuron::load(file), "newer than this release");
}

TEST(Container, TheChecksumIsThatOfGzip) {
  Bytes file = tinyFile("plus");
  reseal(file);
  EXPECT_EQ(file, tinyFile("plus"));
}

TEST(Container, ASizeThatLiesIsRefused) {
  Bytes file = tinyFile("plus");
  file[startOf("settings", file) + 2] = 3;  // The third byte of the input size.
  reseal(file);
  EXPECT_REFUSED(Neuron::load(file), "inconsistent");
}

TEST(Container, AnUnknownSectionIsPassedOverUnlessItIsRequired) {
  const Bytes file = tinyFile("plus");
  EXPECT_EQ(Neuron::load(withSection(file, false)).save(), file);
  EXPECT_REFUSED(Neuron::load(withSection(file, true)), "update Atlas Neuron");
}

TEST(Container, ALargeNeuronGoesInAndOutInSmallPieces) {
  const Neuron neuron = taught(Settings::plus(kSize), World(1).draw(1500));
  Bytes file;
  size_t largest = 0;
  neuron.saveTo([&](std::span<const uint8_t> piece) {
    largest = std::max(largest, piece.size());
    appendTo(file)(piece);
  });
  const Neuron loaded = Neuron::loadFrom({file.size(), [&](uint64_t at, std::span<uint8_t> piece) {
                                            largest = std::max(largest, piece.size());
                                            ByteSource::of(file).read(at, piece);
                                          }});
  EXPECT_LT(largest, file.size() / 4);
  EXPECT_EQ(neuron.savedSize(), file.size());
  EXPECT_EQ(loaded.save(), file);
}

TEST(Container, TheCovarianceOfTheLargestInputsOpensAgain) {
  Settings settings = Settings::plus(4);
  settings.shared = true;
  Examples examples = World(1).draw(300);
  examples.images = Matrix(examples.images.view().colRange(0, 4));
  for (size_t row = 0; row < 300; ++row) scale(examples.images[row], 1e11F, examples.images[row]);
  const Bytes file = taught(settings, examples).save();
  EXPECT_EQ(Neuron::load(file).save(), file);
}

}  // namespace atlas::toy::file_test
