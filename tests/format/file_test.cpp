#include <zlib.h>

#include <cstring>
#include <fstream>
#include <iterator>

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
  neuron.learn(examples.images, examples.labels, 0);
  teach(neuron, examples.part(0, 2));
  return neuron.save();
}

void reseal(Bytes& file) {
  const uint32_t sum = crc32(0, file.data(), file.size() - 4);
  std::memcpy(&file[file.size() - 4], &sum, 4);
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
  EXPECT_REFUSED(Neuron::load(Writer("LOCK").finish()), "another kind of model");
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
  file[23] = 3;  // The third byte of the input size.
  reseal(file);
  EXPECT_REFUSED(Neuron::load(file), "inconsistent");
}

/// Each fixture is a neuron with two pages, saved in the middle of a streak of a third world.
TEST_P(File, EveryReleasedVersionOpensWhole) {
  for (uint32_t version = 1; version <= kFormatVersion; ++version) {
    for (const std::string bits : {"32", "8"}) {
      std::ifstream in(std::string(ATLAS_FIXTURES "/v") + std::to_string(version) + "-" +
                           GetParam() + "-" + bits + ".atlas",
                       std::ios::binary);
      Neuron neuron = Neuron::load(Bytes(std::istreambuf_iterator<char>(in), {}));
      EXPECT_EQ(neuron.settings().presetName(), GetParam());
      EXPECT_EQ(neuron.pages(), 2);
      EXPECT_EQ(examplesIn(neuron), neuron.settings().forks == ForkRule::windows ? 1044 : 832);
      EXPECT_EQ(accuracy(neuron, World(1).draw(50) + World(2).draw(50)), 1);
      teach(neuron, World(3).draw(512));
      EXPECT_EQ(neuron.pages(), 3);
    }
  }
}

}  // namespace atlas::toy::file_test
