#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "atlas/error.hpp"
#include "atlas/streams/benchmarks.hpp"
#include "atlas/streams/runner.hpp"

namespace atlas::streams_test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;

constexpr size_t kClasses = 4;

/// Images of 2×2 whose every pixel is the label.
SharedDataset tiny(size_t count) {
  Dataset data{2, 2, {}, {}};
  for (size_t row = 0; row < count; ++row) {
    data.labels.push_back(static_cast<int>(row % kClasses));
    data.pixels.insert(data.pixels.end(), 4, static_cast<uint8_t>(row % kClasses));
  }
  return std::make_shared<const Dataset>(data);
}

Stream make(std::string_view name, const StreamOptions& options) {
  const std::span kinds = streamKinds();
  return std::ranges::find(kinds, name, &StreamKind::name)->make({tiny(2000), tiny(120)}, options);
}

std::vector<size_t> classSizes(const Examples& examples) {
  std::vector<size_t> sizes(kClasses);
  for (const Example& example : examples) ++sizes[example.label];
  return sizes;
}

std::vector<uint32_t> rowsOf(const Examples& examples) {
  std::vector<uint32_t> rows;
  for (const Example& example : examples) rows.push_back(example.row);
  return rows;
}

std::vector<float> shown(const World& world) {
  std::vector<float> image(world.inputSize());
  std::iota(image.begin(), image.end(), 1);
  std::vector<float> out(image.size());
  world.show(image, out);
  return out;
}

TEST(World, PermutationDependsOnSeedAndIndexAlone) {
  const std::vector<float> pixels = shown(World::permuted(50, 1, 2));
  EXPECT_THAT(pixels, testing::UnorderedElementsAreArray(shown(World::plain(50))));
  EXPECT_EQ(pixels, shown(World::permuted(50, 1, 2)));
  EXPECT_NE(pixels, shown(World::permuted(50, 1, 3)));
  EXPECT_NE(pixels, shown(World::permuted(50, 2, 2)));
}

TEST(World, TurnsAnticlockwiseAndLeavesBlanks) {
  EXPECT_THAT(shown(World::rotated(3, 3, 90)), ElementsAre(3, 6, 9, 2, 5, 8, 1, 4, 7));
  EXPECT_THAT(shown(World::rotated(1, 3, 90)), ElementsAre(0, 2, 0));
}

TEST(Streams, ShowEachImageOnceInEachWorld) {
  for (const char* name : {"permuted", "rotated", "recurring", "drifting", "blurred", "noisy"}) {
    const Stream stream = make(name, {.worlds = 3});
    for (const Stream& variant : {stream, joined(stream, 0)}) {
      std::set<std::pair<size_t, size_t>> seen;
      size_t count = 0;
      for (const Task& task : variant.tasks) {
        for (const Example& example : task.training()) {
          seen.emplace(variant.sources[example.source].world, example.row);
          ++count;
        }
      }
      EXPECT_EQ(count, 6000) << name;
      EXPECT_EQ(seen.size(), 6000) << name;
    }
  }
}

TEST(Streams, LongerOneStartsLikeShorterOne) {
  const auto second = [](const StreamOptions& options) {
    return rowsOf(make("permuted", options).tasks[1].training());
  };
  EXPECT_EQ(second({.worlds = 2}), second({.worlds = 5}));
  EXPECT_NE(second({.worlds = 2}), second({.seed = 1, .worlds = 2}));
  EXPECT_TRUE(std::ranges::is_sorted(second({.worlds = 2, .shuffle = false})));
}

TEST(Streams, ShortenedTaskStaysMixedToItsEnd) {
  for (const Task& task : make("permuted", {.worlds = 10, .perClass = 200}).tasks) {
    const Examples examples = task.training();
    EXPECT_THAT(classSizes(examples), Each(200));
    EXPECT_THAT(classSizes({examples.end() - 12, examples.end()}), Each(testing::Lt(12)));
  }
}

TEST(Streams, SplitDealsOutTheClasses) {
  const Stream stream = make("split", {.worlds = 2, .perClass = 7});
  EXPECT_THAT(classSizes(stream.tasks[0].training()), ElementsAre(7, 7, 0, 0));
  EXPECT_THAT(classSizes(stream.tasks[1].test()), ElementsAre(0, 0, 30, 30));
  EXPECT_THROW(make("split", {.worlds = 3}), Error);
}

TEST(Streams, RecurringWorldsTakeTurns) {
  std::vector<size_t> worlds;
  for (const Task& task : make("recurring", {.worlds = 2}).tasks) worlds.push_back(task.world);
  EXPECT_THAT(worlds, ElementsAre(0, 1, 0, 1, 0, 1));
}

TEST(Streams, DriftNeverJumps) {
  const Stream stream = make("drifting", {.worlds = 2});
  const uint32_t first = stream.tasks[0].training().front().source;
  uint32_t latest = first;
  for (const Task& task : stream.tasks) {
    for (const Example& example : task.training()) {
      ASSERT_LE(example.source - std::exchange(latest, example.source), 1);
    }
  }
  EXPECT_EQ(latest - first, 59);
  EXPECT_EQ(shown(stream.sources[latest].look), shown(World::rotated(2, 2, 59)));
}

TEST(Streams, BlurredWorldFadesIn) {
  const Stream stream = make("blurred", {.worlds = 2});
  const auto newShare = [&](size_t task, size_t first) {
    const Examples examples = stream.tasks[task].training();
    double share = 0;
    for (const Example& example : std::span(examples).subspan(first, 400)) {
      share += static_cast<double>(stream.sources[example.source].world) / 400;
    }
    return share;
  };
  EXPECT_EQ(newShare(0, 1200), 0);
  EXPECT_NEAR(newShare(0, 1600), 0.25, 0.06);
  EXPECT_NEAR(newShare(1, 0), 0.75, 0.06);
  EXPECT_NEAR(newShare(1, 400), 1, 1e-9);
}

TEST(Streams, NoiseSparesTheTests) {
  const Task task = make("noisy", {}).tasks[0];
  const auto wrong = [](const Example& example) { return example.label != example.row % kClasses; };
  EXPECT_NEAR(static_cast<double>(std::ranges::count_if(task.training(), wrong)), 200, 40);
  EXPECT_EQ(std::ranges::count_if(task.test(), wrong), 0);
}

TEST(Streams, UnequalClassesSpanAHundredfold) {
  const Task task = make("unequal", {}).tasks[0];
  const std::vector<size_t> sizes = classSizes(task.training());
  EXPECT_EQ(std::ranges::max(sizes), 500);
  EXPECT_THAT(std::ranges::min(sizes), testing::AnyOf(5, 6));
  EXPECT_THAT(classSizes(task.test()), Each(30));
}

TEST(Streams, ValidationIsHeldOutOfTraining) {
  const Data data = holdOut({1, 1, {0, 1, 2, 3, 4, 5, 6}, {10, 11, 12, 13, 14, 15, 16}});
  EXPECT_THAT(data.training->pixels, ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(data.test->pixels, ElementsAre(6));
  EXPECT_THAT(data.test->labels, ElementsAre(16));
}

TEST(Metrics, FollowTheirDefinitions) {
  const AccuracyMatrix matrix{{0.8}, {0.9, 0.7}, {0.5, 0.6, 1}};
  EXPECT_NEAR(backwardTransfer(matrix), (-0.3 - 0.1) / 2, 1e-12);
  EXPECT_NEAR(forgetting(matrix), (0.4 + 0.1) / 2, 1e-12);
  EXPECT_NEAR(standardDeviation(std::vector{1.0, 2.0, 3.0}), 1, 1e-12);

  // One bin is too sure by 0.5, and the other too shy by 0.5: they must not cancel.
  const std::vector<Guess> guesses{{0, 1}, {0, 1}, {1, 0.5F}, {1, 0.5F}};
  EXPECT_NEAR(calibrationError(guesses, std::vector<size_t>{0, 1, 1, 1}), 0.5, 1e-6);
}

TEST(Metrics, JudgeForks) {
  ForkJudge judge;
  const auto batch = [&](size_t world, bool startsTask, size_t page, size_t pages) {
    for (size_t i = 0; i < 10; ++i) judge.see(world, startsTask && i == 0);
    judge.observe({.page = page, .pages = pages});
  };
  batch(0, true, 0, 1);
  batch(1, true, 0, 1);
  batch(1, false, 1, 2);  // Found after two batches.
  batch(1, false, 2, 3);  // False: the world has not changed.
  batch(0, true, 0, 3);   // Returned at once.
  batch(1, true, 3, 4);   // False: that world has a page.
  batch(2, true, 3, 4);   // Missed.
  batch(3, true, 3, 4);   // Missed.
  const Forks forks = judge.verdict();
  EXPECT_THAT(forks.delays, ElementsAre(20, 10));
  EXPECT_EQ(forks.spurious, 2);
  EXPECT_EQ(forks.missed, 2);
}

/// Reads the label off the image, but only for the classes of the latest task.
class Forgetful : public Learner {
 public:
  void beginTask(const Boundary& /*task*/) override { known_.clear(); }
  void learn(ConstView /*images*/, LabelSpan labels) override {
    known_.insert(labels.begin(), labels.end());
    batches.push_back(labels.size());
  }
  std::vector<size_t> classify(ConstView images) override {
    std::vector<size_t> answers;
    for (size_t i = 0; i < images.rows(); ++i) {
      const auto label = static_cast<size_t>(std::lround(images[i][0] * 255));
      answers.push_back(known_.contains(label) ? label : *known_.begin());
    }
    return answers;
  }
  std::vector<size_t> classifyExhaustively(ConstView images) override {
    std::vector<size_t> answers(images.rows(), 2);
    return answers;
  }
  size_t floats() const override { return 7; }
  std::optional<Paging> paging() const override { return Paging{.pages = 1}; }

  std::vector<size_t> batches;

 private:
  std::set<size_t> known_;
};

TEST(Runner, MeasuresALearnerThatForgets) {
  Forgetful learner;
  std::vector<double> progress;
  const atlas::Run result = run(make("split", {.worlds = 2}), learner,
                                {.batch = 600,
                                 .matrixSample = 10,
                                 .curveSample = 10,
                                 .shortcutSample = 1000,
                                 .tracePoints = 2,
                                 .progress = [&](double done) { progress.push_back(done); }});
  EXPECT_THAT(learner.batches, ElementsAre(600, 400, 600, 400));
  EXPECT_THAT(result.taskAccuracies, ElementsAre(0, 1));
  EXPECT_THAT(result.matrix, ElementsAre(ElementsAre(1), ElementsAre(0, 1)));
  EXPECT_THAT(result.curve, ElementsAre(1, 0.5));
  EXPECT_EQ(result.bytes, 28);
  EXPECT_EQ(result.trace.size(), 4);
  EXPECT_EQ(result.forks.value_or(Forks()).missed, 1);
  EXPECT_EQ(result.shortcuts.value_or(ShortcutCheck()).changed, 30);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_THAT(progress.back(), DoubleNear(1, 1e-9));
}

}  // namespace
}  // namespace atlas::streams_test
