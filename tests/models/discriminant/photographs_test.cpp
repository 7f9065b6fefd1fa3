#include "atlas/files/model_file.hpp"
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
  EXPECT_EQ(accuracy(neuron, stripes(100, 2)), 1);
  EXPECT_EQ(neuron.layer(), nullptr);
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
  settings.budget = budgetFor(settings, 3);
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

void expectSameSharedScores(const Neuron& found, const Neuron& expected) {
  const Matrix probe = World(1).draw(1).images;
  const std::vector<RankedClass> ours = found.predict(probe)[0].ranking;
  const std::vector<RankedClass> theirs = expected.predict(probe)[0].ranking;
  ASSERT_EQ(ours.size(), theirs.size());
  ASSERT_LT(theirs.back().sharedScore, -1);
  for (size_t i = 0; i < ours.size(); ++i)
    EXPECT_NEAR(ours[i].sharedScore, theirs[i].sharedScore, 2e-3 * -theirs[i].sharedScore);
}

Neuron onOnePage(const Settings& settings, const Examples& examples) {
  Neuron neuron(settings);
  neuron.learnWith(examples.images, examples.labels, {.page = 0});
  return neuron;
}

TEST(SharedCovariance, GivesASmallClassBackAtNoCost) {
  const Examples small = World(2, kClasses, 0.5F).draw(200).only({"4"});
  // The samples hold all of the first lesson, and a part of the second.
  for (const size_t rows : {300, 2000}) {
    const Examples kept = World(1).draw(rows);
    Neuron neuron = Neuron::load(onOnePage(sharing(), kept + small).save());
    neuron.forgetLabel("4");
    expectSameSharedScores(neuron, onOnePage(sharing(), kept));
  }
}

TEST(SharedCovariance, IsSummedAgainWithoutALargeClass) {
  const auto forgetting = [](float noise) {
    Examples gone = World(2).draw(700) + World(2, 0, noise).draw(800);
    std::ranges::fill(gone.labels, "gone");
    Neuron neuron = onOnePage(sharing(), World(1).draw(2048) + gone);
    neuron.forgetLabel("gone");
    return neuron;
  };
  const Neuron neuron = forgetting(0.05F);
  const Examples test = World(1, 0, 0.06F).draw(50);
  EXPECT_EQ(accuracy(neuron, test), 1);
  expectSameSharedScores(neuron, forgetting(0.5F));
}

TEST(SharedCovariance, RefusesToForgetWithoutSamples) {
  Settings tight = sharing();
  tight.budget = budgetFor(tight, kClasses);
  for (Neuron neuron :
       {loadNeuron(ATLAS_FIXTURES "/v1-photographs.atlas"), onOnePage(tight, World(1).draw(300))}) {
    const Bytes before = neuron.save();
    EXPECT_REFUSED(neuron.forgetPage(0), "too few examples");
    EXPECT_REFUSED(Neuron::load(before).forgetLabel("0"), "too few examples");
    EXPECT_EQ(neuron.save(), before);
  }
}

TEST(SharedCovariance, KeepsASmallWorldInTheMiddleOfALargeOne) {
  World large(1);
  World small(2);
  Neuron neuron = taught(sharing(), large.draw(2100) + small.draw(40) + large.draw(3000));
  neuron.flush();
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_EQ(accuracy(neuron, small.draw(100) + large.draw(100)), 1);
}

}  // namespace atlas::toy::photographs_test
