// The option `follow`, for every kind of input.
#include <array>
#include <cstdlib>
#include <map>

#include "atlas/drift/drift.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/readers/idx.hpp"
#include "input/stripes.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::drift_test {

using testing::Contains;
using testing::Each;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Settings settingsFor(const std::string& kind, bool follow = true) {
  Options options{.inputSize = kSize, .follow = follow};
  if (kind == "paper") {
    options.preset = kind;
  } else {
    options.input = kind;
  }
  options.landmarks = 32;
  if (kind != "table") options.directions = 6;
  return settingsFrom(options);
}

Examples renamed(Examples examples, const std::map<std::string, std::string>& names) {
  for (std::string& label : examples.labels) {
    if (names.contains(label)) label = names.at(label);
  }
  return examples;
}

Examples swapped(const Examples& examples) { return renamed(examples, {{"0", "1"}, {"1", "0"}}); }

Step learnAll(Neuron& neuron, const Examples& examples) {
  return neuron.learn(examples.images, examples.labels);
}

struct EachKind : testing::TestWithParam<const char*> {
  /// It has a silent page, and "0" and "1" are swapped on the one that speaks.
  Neuron afterSwap() {
    Neuron neuron = taught(settingsFor(GetParam()), world.draw(600));
    teach(neuron, swapped(world.draw(150)));
    return neuron;
  }

  World world{1};
};

struct SlowFollowing : EachKind {};
struct Contradicting : EachKind {};

constexpr std::array kKinds{"pixels", "paper", "embeddings", "table"};
const auto kKindName = [](const auto& each) { return std::string(each.param); };
INSTANTIATE_TEST_SUITE_P(, SlowFollowing, testing::ValuesIn(kKinds), kKindName);
INSTANTIATE_TEST_SUITE_P(, Contradicting, testing::ValuesIn(kKinds), kKindName);

TEST_P(SlowFollowing, AnOldMeaningStaysSilentAndSpeaksAgain) {
  Neuron neuron = afterSwap();
  ASSERT_EQ(neuron.pages(), 2);
  EXPECT_EQ(accuracy(neuron, swapped(world.draw(100))), 1);
  const Bytes silent = bytesOfPage(neuron, 0);
  EXPECT_THAT(teach(neuron, swapped(world.draw(400))), Each(Event::learned));
  EXPECT_EQ(bytesOfPage(neuron, 0), silent);

  const Step step = learnAll(neuron, world.draw(80));
  EXPECT_EQ(step.event, Event::returned);
  EXPECT_EQ(step.page, 0);
  EXPECT_LT(step.familiarity, step.threshold);
  EXPECT_EQ(neuron.pages(), 2);
  EXPECT_EQ(accuracy(neuron, world.draw(100)), 1);
}

TEST_P(SlowFollowing, OneLabelMayTakeOverAnother) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(600));
  teach(neuron, renamed(world.draw(300), {{"0", "1"}}));
  EXPECT_EQ(accuracy(neuron, renamed(world.draw(100), {{"0", "1"}})), 1);
  const Examples zeros = world.draw(20).only({"0"});
  const Answer answer = neuron.predict(zeros.images)[0];
  EXPECT_EQ(answer.ranking.size(), kClasses);
  EXPECT_NO_THROW(neuron.explain(zeros.images[0], "0"));
  EXPECT_EQ(Neuron::load(neuron.save()).save(), neuron.save());
  EXPECT_THAT(teach(neuron, world.draw(200)), Contains(Event::returned));
}

TEST_P(SlowFollowing, WrongLabelsOpenNoPage) {
  Examples noisy = world.draw(1500);
  for (size_t row = 0; row < noisy.size(); row += 7) noisy.labels[row] = noisy.labels[row / 2];
  const Neuron neuron = taught(settingsFor(GetParam()), noisy);
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_GE(accuracy(neuron, world.draw(200)), 0.97);
}

TEST_P(SlowFollowing, ClassesThatStayAwayAreNotForgotten) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(400) + World(1, 4).draw(1200));
  // Nor does one mistake for each speak against them.
  for (size_t label = 0; label < kClasses; ++label) {
    const std::string text = std::to_string(label);
    learnAll(neuron, renamed(world.draw(40).only({text}).part(0, 1), {{text, "4"}}));
    teach(neuron, World(1, 4).draw(30));
  }
  EXPECT_GE(accuracy(neuron, world.draw(100)), 0.98);
}

TEST_P(SlowFollowing, AnAbsentClassOutlivesAChangeAndAReturn) {
  Neuron neuron = afterSwap();
  const auto later = [](size_t rows) { return World(1, 4).draw(4 * rows).only({"4"}); };
  teach(neuron, later(60) + swapped(world.draw(300)));
  EXPECT_THAT(teach(neuron, world.draw(150)), Contains(Event::returned));
  EXPECT_EQ(accuracy(Neuron::load(neuron.save()), later(30) + world.draw(100)), 1);
}

TEST_P(SlowFollowing, ANewWorldSilencesNoOldOne) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(600));
  teach(neuron, World(2).draw(1500));
  EXPECT_GE(accuracy(neuron, world.draw(100) + World(2).draw(100)), 0.98);
}

TEST_P(SlowFollowing, ANewLabelMayTakeOverTheOnlyOne) {
  const auto zeros = [&](size_t rows) { return world.draw(4 * rows).only({"0"}); };
  Neuron neuron = taught(settingsFor(GetParam()), zeros(400));
  teach(neuron, renamed(zeros(300), {{"0", "new"}}));
  EXPECT_GE(accuracy(neuron, renamed(zeros(100), {{"0", "new"}})), 0.95);
}

TEST_P(SlowFollowing, OneRowMayChangeItsLabel) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(300));
  const Examples before = world.draw(20).only({"0"}).part(0, 1);
  const Examples after = renamed(before, {{"0", "2"}});
  for (int round = 0; round < 40; ++round)
    teach(neuron, (round < 30 ? before : after) + world.draw(20));
  EXPECT_EQ(accuracy(neuron, after), 1);
}

TEST_P(SlowFollowing, ANewLabelIsAnsweredAtOnce) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(600));
  const Examples fresh = World(1, 4).draw(80).only({"4"});
  learnAll(neuron, fresh.part(0, 5));
  ASSERT_GE(neuron.waiting(), 5);
  const Answer answer = neuron.predict(fresh.part(0, 1).images)[0];
  EXPECT_EQ(neuron.labels()[answer.label], "4");
  EXPECT_TRUE(answer.familiar);
  EXPECT_EQ(accuracy(neuron, fresh.part(5, 5)), 1);
}

TEST_P(SlowFollowing, NeitherBatchesNorQuestionsNorSavingChangeAnything) {
  Examples stream = world.draw(300);
  stream = stream + swapped(world.draw(150));
  stream = stream + world.draw(150);
  const Neuron whole = taught(settingsFor(GetParam()), stream, stream.size());
  Neuron broken(settingsFor(GetParam()));
  for (size_t row = 0; row < stream.size(); ++row) {
    learnAll(broken, stream.part(row, 1));
    if (row % 13 == 0) broken.predict(stream.part(row, 1).images);
    if (row % 29 == 0) broken.pause();
    if (row % 29 == 0) broken = Neuron::load(broken.save());
  }
  EXPECT_EQ(whole.pages(), 2);
  EXPECT_TRUE(broken.save() == whole.save());
}

TEST_P(SlowFollowing, ProbabilitiesSumToOneAndStrangeRowsAreUnfamiliar) {
  world = World(1, 0, 0.2F);
  const Neuron neuron = afterSwap();
  size_t familiar = 0;
  for (const Answer& answer : neuron.predict(world.draw(100).images)) {
    float sum = 0;
    for (const RankedClass& each : answer.ranking) sum += each.probability;
    EXPECT_NEAR(sum, 1, 1e-4);
    EXPECT_EQ(answer.ranking.front().evidence.landmarkPage, 1);
    familiar += answer.familiar ? 1 : 0;
  }
  EXPECT_GE(familiar, 85);
  EXPECT_EQ(std::ranges::count(neuron.predict(World(2).draw(20).images), true, &Answer::familiar),
            0);
}

TEST_P(SlowFollowing, AForgottenLabelLeavesTheRecentRowsToo) {
  Neuron neuron = afterSwap();
  const size_t floats = neuron.floats();
  neuron.forgetLabel("2");
  EXPECT_THAT(neuron.labels(), UnorderedElementsAre("0", "1", "3"));
  EXPECT_LT(neuron.floats(), 0.85 * static_cast<double>(floats));
  neuron = Neuron::load(neuron.save());
  EXPECT_EQ(accuracy(neuron, swapped(world.draw(100)).only({"0", "1", "3"})), 1);
}

TEST_P(SlowFollowing, ForgettingTheOpenPageLetsTheLastMeaningSpeak) {
  Neuron neuron = afterSwap();
  Neuron other = neuron;
  neuron.forgetPage(1);
  EXPECT_EQ(accuracy(Neuron::load(neuron.save()), world.draw(100)), 1);
  other.forgetPage(0);
  EXPECT_EQ(accuracy(Neuron::load(other.save()), swapped(world.draw(100))), 1);
  other.forgetPage(0);
  EXPECT_EQ(Neuron::load(other.save()).floats(), 0);
}

TEST_P(SlowFollowing, RenamesAndJoinsLabelsInEveryMeaning) {
  Neuron neuron = afterSwap();
  neuron.renameLabel("2", "two");
  neuron.joinLabels("3", "two");
  neuron = Neuron::load(neuron.save());
  const auto now = [&](size_t rows) {
    return renamed(world.draw(rows), {{"2", "two"}, {"3", "two"}});
  };
  EXPECT_EQ(accuracy(neuron, swapped(now(100))), 1);
  teach(neuron, swapped(now(100)));
  EXPECT_THAT(teach(neuron, now(150)), Contains(Event::returned));
  EXPECT_EQ(accuracy(neuron, now(100)), 1);
}

TEST_P(SlowFollowing, MergesWhatBothMeanNow) {
  Neuron neuron = taught(settingsFor(GetParam()), World(1, 4).draw(300));
  neuron.merge(afterSwap());
  neuron = Neuron::load(neuron.save());
  EXPECT_EQ(neuron.pages(), 3);
  EXPECT_EQ(accuracy(neuron, swapped(world.draw(100)) + World(1, 4).draw(100)), 1);
  EXPECT_REFUSED(neuron.merge(Neuron(settingsFor(GetParam(), false))), "differ in follow");
}

TEST_P(SlowFollowing, ANamedPageSpeaks) {
  Neuron neuron = afterSwap();
  const Examples old = world.draw(100);
  EXPECT_EQ(neuron.learnWith(old.images, old.labels, {.page = 0}).event, Event::returned);
  EXPECT_EQ(neuron.waiting(), 0);
  const Examples more = World(1, 4).draw(100);
  EXPECT_EQ(neuron.learnWith(more.images, more.labels, {.page = Neuron::kNewPage}).page, 2);
  EXPECT_GE(accuracy(Neuron::load(neuron.save()), world.draw(100) + more), 0.98);
}

TEST_P(SlowFollowing, ABudgetForOnePageGivesUpTheOldMeaning) {
  Settings settings = settingsFor(GetParam());
  settings.budget = budgetFor(settings, kClasses);
  Neuron neuron = taught(settings, world.draw(1100));
  EXPECT_TRUE(learnAll(neuron, swapped(world.draw(200))).full);
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_LE(neuron.floats(), settings.budget);
  EXPECT_EQ(accuracy(neuron, swapped(world.draw(100))), 1);

  const Bytes before = neuron.save();
  EXPECT_REFUSED(learnAll(neuron, world.draw(100) + World(1, 4).draw(4)), "no room");
  EXPECT_EQ(neuron.save(), before);
}

TEST_P(SlowFollowing, RowsThatWeighLittleChangeNoMeaning) {
  Neuron neuron = taught(settingsFor(GetParam()), world.draw(600));
  for (int round = 0; round < 5; ++round) {
    const Examples both = swapped(world.draw(30)) + world.draw(10);
    std::vector<float> weights(30, 1e-4F);
    weights.resize(both.size(), 1);
    neuron.learnWith(both.images, both.labels, {weights});
  }
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_GE(accuracy(neuron, world.draw(100)), 0.95);
}

TEST(SlowFollowingOneKind, KeepsABoundedNumberOfMeanings) {
  Neuron neuron(settingsFor("pixels"));
  for (uint64_t world = 1; world <= Drift::kMostConcepts + 3; ++world) {
    teach(neuron, World(world).draw(300));
  }
  EXPECT_EQ(neuron.pages(), Drift::kMostConcepts);
  EXPECT_EQ(accuracy(Neuron::load(neuron.save()), World(Drift::kMostConcepts + 3).draw(100)), 1);
}

TEST(SlowFollowingOneKind, NoticesTwoLabelsAmongMany) {
  std::vector<World> worlds;
  worlds.reserve(10);
  for (size_t i = 0; i < 10; ++i) worlds.emplace_back(i, i * kClasses);
  const auto draw = [&](size_t rounds) {
    Examples all;
    for (size_t i = 0; i < rounds * worlds.size(); ++i) {
      const Examples one = worlds[i % worlds.size()].draw(1);
      all.images.append(one.images);
      all.labels.push_back(one.labels[0]);
    }
    return all;
  };
  Neuron neuron = taught(settingsFor("pixels"), draw(200));
  EXPECT_THAT(teach(neuron, swapped(draw(60))), Contains(Event::forked).Times(1));
  EXPECT_EQ(neuron.summary().pages[1].classes.size(), 40);
  EXPECT_EQ(accuracy(neuron, swapped(draw(20))), 1);
}

TEST(FollowingOneKind, ATableMayHaveGapsAndCategories) {
  Random random(1);
  const auto draw = [&](size_t rows, bool turned) {
    std::pair<Table, std::vector<std::string>> drawn{{{"room", "heat"}, {}}, {}};
    for (size_t row = 0; row < rows; ++row) {
      const bool kitchen = random.below(2) == 0;
      const Cell heat = row % 5 == 0 ? Cell() : Cell(random.uniform(0, 30));
      drawn.first.rows.push_back({kitchen ? "kitchen" : "study", heat});
      drawn.second.emplace_back(kitchen == turned ? "work" : "home");
    }
    return drawn;
  };
  Neuron neuron(settingsFrom({.input = "table", .follow = true}));
  for (const bool turned : {false, true}) {
    const auto [table, labels] = draw(200, turned);
    neuron.learn(table, labels);
    neuron = Neuron::load(neuron.save(Encoding::bits8));
    const auto [asked, truths] = draw(50, turned);
    EXPECT_EQ(neuron.countCorrect(neuron.rowsOf(asked), truths), 50);
  }
}

TEST(SlowFollowingOneKind, TurnedDigitsSilenceNoUprightOnes) {
  constexpr size_t kSide = 28;
  const Dataset mnist =
      readIdx(std::filesystem::path(std::getenv("ATLAS_MNIST")) / "t10k-images-idx3-ubyte");
  const auto digits = [&](size_t first, size_t end) {
    return Examples{mnist.images(rowsBetween(first, end)),
                    mnist.labelTexts(rowsBetween(first, end))};
  };
  // Many of these are like some upright digit, though not like their own.
  Examples turned = digits(600, 900);
  for (size_t row = 0; row < turned.size(); ++row) {
    const View image(turned.images[row].data(), kSide, kSide);
    copy(transposed(image), image);
  }
  Neuron neuron =
      taught(settingsFrom({.inputSize = kSide * kSide, .follow = true}), digits(0, 600));
  EXPECT_THAT(teach(neuron, turned), Contains(Event::forked));
  EXPECT_GT(accuracy(neuron, digits(900, 1100)), 0.8);
}

TEST(FollowingOneKind, CorrectionsOutliveTheAlarmThatTheyRaise) {
  Random random(1);
  // Every `period`th row has the label that the others speak against.
  const auto draw = [&](size_t rows, size_t period) {
    Examples drawn{Matrix(rows, 2), {}};
    for (size_t row = 0; row < rows; ++row) {
      for (float& cell : drawn.images[row]) cell = random.gaussian();
      drawn.labels.emplace_back((drawn.images[row][0] > 0) != (row % period == 0) ? "a" : "b");
    }
    return drawn;
  };
  Neuron neuron =
      taught(settingsFrom({.inputSize = 2, .input = "table", .follow = true}), draw(400, 40));
  const Examples correction = draw(1, 1);
  teach(neuron, correction + draw(100, 100).part(1, 99));
  ASSERT_THAT(teach(neuron, draw(100, 3)), Contains(Event::forked));
  teach(neuron, draw(400, 400));
  EXPECT_EQ(accuracy(neuron, correction), 1);
}

TEST(SlowFollowingOneKind, PhotographsSwapToo) {
  Settings settings = settingsFrom({.inputSize = kPhotoSize, .input = "photographs"});
  settings.layer.prototypes = 6;
  settings.follow = true;
  Neuron neuron = Neuron::load(taught(settings, stripes(500, 1)).save());
  teach(neuron, stripes(600, 2));
  EXPECT_EQ(learnAll(neuron, swapped(stripes(100, 3))).event, Event::forked);
  EXPECT_EQ(accuracy(Neuron::load(neuron.save()), swapped(stripes(50, 4))), 1);
}

TEST_P(Contradicting, SwappedLabelsAreReported) {
  Neuron neuron = taught(settingsFor(GetParam(), false), world.draw(1024));
  EXPECT_THAT(learnAll(neuron, swapped(world.draw(400))).contradicted,
              testing::AllOf(testing::Not(IsEmpty()), testing::IsSubsetOf({"0", "1"})));
}

TEST_P(Contradicting, WrongLabelsAndNewClassesAreNot) {
  Examples noisy = world.draw(2000);
  for (size_t row = 0; row < noisy.size(); row += 7) noisy.labels[row] = noisy.labels[row / 2];
  noisy = noisy + World(1, 4).draw(500);
  Neuron neuron(settingsFor(GetParam(), false));
  for (size_t first = 0; first < noisy.size(); first += 100) {
    EXPECT_THAT(learnAll(neuron, noisy.part(first, 100)).contradicted, IsEmpty());
  }
}

TEST(ContradictingPixels, AnotherWorldIsNot) {
  Neuron neuron = taught(small("plus"), World(1).draw(1024));
  EXPECT_THAT(learnAll(neuron, World(2).draw(512)).contradicted, IsEmpty());
}

TEST(Pausing, AWorldInManyShortRunsForksAsInOne) {
  for (const size_t rows : {1, 7, 50}) {
    Neuron neuron = taught(small("plus"), World(1).draw(1024));
    neuron.flush();
    const Bytes first = bytesOfPage(neuron, 0);
    World next(2);
    for (size_t done = 0; done < 300; done += rows) {
      learnAll(neuron, next.draw(rows));
      neuron.pause();
      neuron = Neuron::load(neuron.save());
    }
    EXPECT_EQ(neuron.pages(), 2) << rows;
    EXPECT_EQ(bytesOfPage(neuron, 0), first) << rows;
  }
}

TEST(Pausing, TheSameWorldInManyShortRunsKeepsOnePage) {
  World world(1);
  Neuron neuron = taught(small("plus"), world.draw(1024));
  for (int run = 0; run < 40; ++run) {
    learnAll(neuron, world.draw(50));
    neuron.pause();
  }
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_LT(neuron.waiting(), 50);
}

}  // namespace atlas::toy::drift_test
