// The files that earlier releases wrote.
#include <fstream>
#include <sstream>

#include "atlas/files/model_file.hpp"
#include "format/probes.hpp"
#include "input/stripes.hpp"

namespace atlas::toy::fixtures_test {

Neuron fixture(const std::string& name) { return loadNeuron(ATLAS_FIXTURES "/" + name + ".atlas"); }

/// `expected` holds the label and the score of each class, in the ranking of each probe.
void expectAnswers(Neuron neuron, std::istringstream expected) {
  const bool awaitsLayer = !neuron.settings().layer.none() && neuron.layer() == nullptr;
  if (neuron.labels().empty() || awaitsLayer) return;
  if (neuron.layer() != nullptr) neuron.flush();
  for (const Answer& answer : neuron.predict(probes(neuron.settings().inputSize))) {
    for (const RankedClass& each : answer.ranking) {
      std::string label;
      float score = 0;
      ASSERT_TRUE(expected >> label >> score);
      EXPECT_EQ(neuron.labels()[each.label], label);
      // A table is fitted anew, and `follow` no longer asks its experts about rows this far out.
      if (neuron.settings().follow || neuron.settings().input == "table") continue;
      // Instruction sets round differently.
      EXPECT_NEAR(each.score(), score, 1e-3 * (1 - score));
    }
  }
}

/// Each line of answers.txt is what the release that wrote the file said about it.
TEST(Fixtures, EachAnswersAsWhenItWasWrittenAndAlsoOnceSavedAgain) {
  std::ifstream lines(ATLAS_FIXTURES "/answers.txt");
  size_t checked = 0;
  for (std::string name, preset, answers; lines >> name >> preset; ++checked) {
    SCOPED_TRACE(name);
    size_t pages = 0;
    size_t floats = 0;
    size_t waiting = 0;
    std::getline(lines >> pages >> floats >> waiting, answers);
    const Neuron opened = fixture(name);
    for (const Neuron& neuron : {opened, Neuron::load(opened.save())}) {
      EXPECT_EQ(neuron.settings().presetName(), preset);
      EXPECT_EQ(neuron.settings(), opened.settings());
      EXPECT_EQ(std::tuple(neuron.pages(), neuron.floats(), neuron.waiting()),
                std::tuple(pages, floats, waiting));
      expectAnswers(neuron, std::istringstream(answers));
    }
  }
  const auto isNeuron = [](const std::filesystem::path& file) {
    const std::string name = file.stem().string();
    return file.extension() == ".atlas" && !name.ends_with("locks") &&
           name.find("embeddings") == std::string::npos;
  };
  EXPECT_EQ(checked,
            std::ranges::count_if(std::filesystem::directory_iterator(ATLAS_FIXTURES), isNeuron));
}

/// The release stored it upright, as it did all ink.
TEST(Fixtures, ASlashThatWasTaughtIsStillKnown) {
  Matrix slash(1, 144);
  for (size_t y = 0; y < 12; ++y) slash[0][12 * y + 11 - y] = 1;
  const Neuron neuron = Neuron::load(fixture("drawings/v2-slash").save());
  EXPECT_LT(neuron.explain(slash[0], "slash").unexplained.front(), 1e-4);
}

/// Version 2 had another model for embeddings, so only the labels can be the same. In these files,
/// class i is a cloud of noise around the i-th axis.
TEST(Fixtures, EmbeddingsKnowTheirClassesAndGoOnLearning) {
  Random random(1);
  const auto clouds = [&](size_t first, size_t end) {
    Examples drawn{Matrix(60, 16), {}};
    for (size_t row = 0; row < drawn.images.rows(); ++row) {
      for (float& x : drawn.images[row]) x = 0.15F * random.gaussian();
      drawn.images[row][first + row % (end - first)] += 1;
      drawn.labels.push_back(std::to_string(first + row % (end - first)));
    }
    return drawn;
  };
  for (const auto& [name, examples] : {std::pair("v2-embeddings-budget", 450),
                                       {"v2-embeddings-follow", 120},
                                       {"v3-embeddings", 45}}) {
    SCOPED_TRACE(name);
    Neuron neuron = Neuron::load(fixture(name).save());
    EXPECT_EQ(examplesIn(neuron), examples);
    const Examples known = clouds(0, 3);
    EXPECT_EQ(accuracy(neuron, known), 1);
    EXPECT_GT(std::ranges::count_if(neuron.predict(known.images), &Answer::familiar), 40);
    teach(neuron, clouds(0, 4));
    EXPECT_EQ(accuracy(neuron, clouds(0, 4)), 1);
  }
}

/// It has small charts, and three examples that waited.
TEST(Fixtures, AnOldFileOfEmbeddingsTakesLessonsAndGivesThemBack) {
  Neuron neuron = fixture("v2-embeddings");
  EXPECT_EQ(examplesIn(neuron), 63);
  const Matrix asked = probes(neuron.settings().inputSize);
  const std::vector<float> sample = neuron.explain(asked[0], "2").landmark;
  EXPECT_EQ(neuron.labels()[neuron.classify(asConstView(sample))[0]], "2");
  teach(neuron, {asked, {"new", "new", "new"}});
  neuron.unlearn(asked, std::vector<std::string>(3, "new"));
  EXPECT_EQ(neuron.save(), fixture("v2-embeddings").save());
}

/// The layer that they give depends on the instruction set, so the images themselves are checked.
TEST(Fixtures, ImagesThatWaitForTheLayerAreKept) {
  const Neuron opened = fixture("v1-photographs-waiting");
  EXPECT_EQ(opened.save(), taught(opened.settings(), stripes(6, 1)).save());
}

TEST(Fixtures, Version1GetsItsKindOfInputFromItsParts) {
  EXPECT_EQ(fixture("v1-plus-32").settings().input, "pixels");
  EXPECT_EQ(fixture("v1-features-budget").settings().input, "features");
  EXPECT_EQ(fixture("v1-paper-patches").settings().input, "photographs");
}

/// These have two pages, and were saved in the middle of a streak of a third world.
TEST(Fixtures, LearningGoesOnWhereItStopped) {
  for (const char* name : {"v1-paper-32", "v1-paper-8", "v1-plus-32", "v1-plus-8"}) {
    Neuron neuron = fixture(name);
    EXPECT_EQ(examplesIn(neuron), neuron.settings().forks == ForkRule::windows ? 1044 : 832);
    EXPECT_EQ(accuracy(neuron, World(1).draw(50) + World(2).draw(50)), 1);
    teach(neuron, World(3).draw(512));
    EXPECT_EQ(neuron.pages(), 3);
  }
  const Neuron photographs = fixture("v1-photographs");
  EXPECT_EQ(examplesIn(photographs), 40);
  EXPECT_EQ(accuracy(photographs, stripes(20, 2)), 1);
}

}  // namespace atlas::toy::fixtures_test
