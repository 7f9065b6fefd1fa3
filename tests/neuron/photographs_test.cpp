#include "input/stripes.hpp"

namespace atlas::toy::photographs_test {

Settings forPhotographs() {
  Settings settings = settingsFrom({.inputSize = kPhotoSize, .input = "photographs"});
  settings.layer.prototypes = 6;
  return settings;
}

Neuron flushed(Neuron neuron, const Examples& examples) {
  teach(neuron, examples);
  neuron.flush();
  return neuron;
}

TEST(SlowPhotographs, TheLayerFreezesAtAThousandImagesAndResumesBeforeThat) {
  const Examples all = stripes(1100, 1);
  Neuron neuron = taught(forPhotographs(), all.part(0, 999));
  EXPECT_EQ(neuron.layer(), nullptr);
  EXPECT_REFUSED(neuron.predict(all.images), "999 of its first 1000 images");
  Neuron resumed = Neuron::load(neuron.save());
  for (Neuron* each : {&neuron, &resumed}) teach(*each, all.part(999, 101));
  EXPECT_EQ(resumed.save(), neuron.save());
  EXPECT_EQ(examplesIn(neuron), 1100);
  EXPECT_EQ(accuracy(neuron, stripes(100, 2)), 1);
  const Bytes layer = bytesOf(*neuron.layer());
  teach(neuron, stripes(300, 3));
  EXPECT_EQ(bytesOf(*neuron.layer()), layer);
}

TEST(SlowPhotographs, AFewImagesAndGreyOnesWorkButFlatOnesAreRefused) {
  Examples few = stripes(8, 1);
  EXPECT_GE(accuracy(flushed(Neuron(forPhotographs()), few), stripes(100, 2)), 0.95);
  for (size_t i = 0; i < few.images.size(); ++i) {
    const Row image = few.images[i / kPhotoSize];
    image[i % kPhotoSize] = image[i % kPhotoSize / 3 * 3];
  }
  EXPECT_EQ(accuracy(flushed(Neuron(forPhotographs()), few), few), 1);

  fill(few.images, 0.5F);
  Neuron neuron = taught(forPhotographs(), few);
  const Bytes before = neuron.save();
  EXPECT_REFUSED(neuron.flush(), "flat colour");
  EXPECT_EQ(neuron.save(), before);
  EXPECT_REFUSED(Neuron(settingsFrom({.inputSize = 784, .input = "photographs"})),
                 "square colour images");
}

TEST(SlowPhotographs, NeuronsMergeOnlyIfTheyShareTheirLayer) {
  Neuron first = flushed(Neuron(forPhotographs()), stripes(20, 1));
  EXPECT_REFUSED(first.merge(flushed(Neuron(forPhotographs()), stripes(20, 2))), "layers apart");
  first.merge(flushed(first.blank(), stripes(20, 2)));
  EXPECT_EQ(examplesIn(first), 40);
}

TEST(SlowPhotographs, HeldImagesOutlastARefusalAndKeepTheirRoomInTheBudget) {
  Settings settings = settingsFrom({.inputSize = kPhotoSize, .input = "photographs"});
  settings.layer.prototypes = 6;
  settings.budget = settings.fixedFloats() + 3 * settings.floatsPerClass();
  Examples all = stripes(1000, 1);
  all.labels[900] = "2";
  Neuron neuron = taught(settings, all.part(0, 999));
  const Bytes before = neuron.save();
  const Examples other{all.part(999, 1).images, {"3"}};
  EXPECT_REFUSED(teach(neuron, other), "no room for the new label");
  EXPECT_REFUSED(neuron.learnWith(other.images, other.labels, {.page = 0}),
                 "no room for the new label");
  EXPECT_EQ(neuron.save(), before);
  teach(neuron, all.part(999, 1));
  EXPECT_EQ(examplesIn(neuron), 1000);
}

Settings sharing() {
  Settings settings = small("plus");
  settings.directions = 0;
  settings.shared = true;
  return settings;
}

TEST(SharedCovariance, MergesExactly) {
  const Examples first = World(1).draw(200);
  const Examples second = World(2, kClasses).draw(200);
  Neuron whole(sharing());
  Neuron merged(sharing());
  Neuron other(sharing());
  for (Neuron* each : {&whole, &merged}) each->learnWith(first.images, first.labels, {.page = 0});
  whole.learnWith(second.images, second.labels, {.page = 1});
  other.learnWith(second.images, second.labels, {.page = 0});
  merged.merge(other);
  const Matrix probe = World(1).draw(1).images;
  const std::vector<RankedClass> expected = whole.predict(probe)[0].ranking;
  const std::vector<RankedClass> found = merged.predict(probe)[0].ranking;
  ASSERT_LT(expected.back().sharedScore, -1);
  for (size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(found[i].label, expected[i].label);
    EXPECT_NEAR(found[i].sharedScore, expected[i].sharedScore, 1e-3 * -expected[i].sharedScore);
  }
}

TEST(SharedCovariance, SaysThatItCannotForget) {
  Neuron neuron = taught(sharing(), World(1).draw(300));
  const Bytes before = neuron.save();
  EXPECT_REFUSED(neuron.forgetPage(0), "cannot forget");
  EXPECT_REFUSED(neuron.forgetLabel("0"), "cannot forget");
  EXPECT_EQ(neuron.save(), before);
}

}  // namespace atlas::toy::photographs_test
