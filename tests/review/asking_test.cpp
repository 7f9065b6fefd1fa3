// `sure`, `pickToLabel` and `review`, for each kind of input with and without `follow`.
#include <set>

#include "neuron/toy.hpp"

namespace atlas {
namespace {

class Asking : public testing::TestWithParam<std::tuple<const char*, bool>> {
 protected:
  static Neuron fresh(float precision = 0) {
    const auto [input, follow] = GetParam();
    return Neuron(settingsFrom(
        {.inputSize = toy::kSize, .input = input, .follow = follow, .precision = precision}));
  }

  static std::vector<bool> sureOf(const Neuron& neuron, const toy::Examples& questions) {
    std::vector<bool> sure;
    for (const Answer& answer : neuron.predictTop(questions.images, 0)) sure.push_back(answer.sure);
    return sure;
  }

  static Neuron taught(const toy::Examples& examples, float precision = 0.9F) {
    Neuron neuron = fresh(precision);
    neuron.learn(examples.images, examples.labels);
    return neuron;
  }

  toy::World world_{1};
};

TEST_P(Asking, TheRecordIsSavedAndChangesNoAnswer) {
  const toy::Examples examples = world_.draw(100);
  const toy::Examples questions = world_.draw(60);
  Neuron neuron = taught(examples);
  const Bytes file = neuron.save();
  const std::vector<bool> sure = sureOf(neuron, questions);
  EXPECT_GT(std::ranges::count(sure, true), 20);
  EXPECT_EQ(sureOf(Neuron::load(file), questions), sure);
  EXPECT_REFUSED(neuron.learn(questions.images, examples.labels), "one label");
  EXPECT_REFUSED(neuron.setPrecision(1), "below 1");
  EXPECT_EQ(neuron.save(), file);

  neuron.setPrecision(0);
  EXPECT_EQ(neuron.save(), taught(examples, 0).save());
  EXPECT_EQ(std::ranges::count(sureOf(neuron, questions), true), 0);
}

TEST_P(Asking, TheRecordIsMergedAndForgotten) {
  Neuron neuron = taught(world_.draw(80));
  neuron.merge(taught(toy::World(1, 4).draw(80)));
  EXPECT_TRUE(neuron.sureLimit());
  neuron.joinLabels("7", "6");
  for (const char* label : {"0", "1", "2", "3", "4"}) neuron.forgetLabel(label);
  neuron = Neuron::load(neuron.save());
  EXPECT_TRUE(neuron.sureLimit());
  for (const char* label : {"5", "6"}) neuron.forgetLabel(label);
  EXPECT_FALSE(neuron.sureLimit());
}

TEST_P(Asking, PicksEveryClassAndNoCopy) {
  const toy::Examples rare = world_.draw(200).only({"3"}).part(0, 10);
  const toy::Examples usual = world_.draw(200).only({"0", "1", "2"});
  const toy::Examples pile = usual + rare + usual;
  const Rows picked = fresh().pickToLabel(pile.images, 12);
  const std::vector<std::string> labels = pick(pile.labels, picked);
  EXPECT_EQ(std::set(picked.begin(), picked.end()).size(), 12);
  EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), 4);
  EXPECT_EQ(fresh().pickToLabel(pile.images, SIZE_MAX).size(), usual.size() + rare.size());

  const std::vector<std::string> next =
      pick(pile.labels, taught(usual, 0).pickToLabel(pile.images, 3));
  EXPECT_THAT(next, testing::Contains("3"));
}

TEST_P(Asking, ReviewFindsAWrongLabelAndIgnoresASecondImport) {
  toy::Examples examples = world_.draw(80) + toy::World(1, 4).draw(1);
  examples.labels[70] = examples.labels[70] == "0" ? "1" : "0";
  const Review once = fresh().review(examples.images, examples.labels);
  ASSERT_FALSE(once.suspects.empty());
  EXPECT_EQ(once.suspects[0].row, 70);
  EXPECT_GT(once.accuracy(), 0.85);
  EXPECT_EQ(once.count + once.untested, 81);
  EXPECT_EQ(once.classes.back().count, 0);

  const toy::Examples both = examples + examples;
  const Review twice = fresh().review(both.images, both.labels, {.confirmed = {151}});
  EXPECT_EQ(twice.count, once.count);
  EXPECT_EQ(twice.interval, once.interval);
  EXPECT_EQ(twice.suspects.size(), once.suspects.size() - 1);
}

INSTANTIATE_TEST_SUITE_P(Slow, Asking,
                         testing::Combine(testing::Values("pixels", "drawings", "embeddings",
                                                          "table"),
                                          testing::Bool()));

/// Each row's label is random, and only its near-copies give it away.
TEST(Review, NearCopiesDoNotTestEachOther) {
  Random random(3);
  toy::Examples examples;
  for (size_t i = 0; i < 150; ++i) {
    std::vector<float> row(32);
    for (float& x : row) x = random.gaussian();
    const std::string label = std::to_string(random.below(2));
    for (size_t copies = 1 + random.below(6); copies > 0; --copies) {
      for (float& x : row) x += 0.03F * random.gaussian();
      examples.images.append(asConstView(row));
      examples.labels.push_back(label);
    }
  }
  for (const char* input : {"embeddings", "table"}) {
    const Neuron neuron(settingsFrom({.inputSize = 32, .input = input}));
    const Review review = neuron.review(examples.images, examples.labels);
    EXPECT_EQ(review.count, examples.size());
    EXPECT_LT(review.accuracy(), 0.62) << input;
    EXPECT_GT(review.interval.second - review.interval.first, 0.15);
  }
}

}  // namespace
}  // namespace atlas
