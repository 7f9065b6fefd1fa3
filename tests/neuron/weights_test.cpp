// Weights for examples, and joining labels.
#include "neuron/toy.hpp"

namespace atlas::toy::weights_test {

using testing::FloatNear;
using testing::Pointwise;

FOR_EACH_PRESET(Weights);

std::vector<float> copyOf(ConstRow row) { return {row.begin(), row.end()}; }

TEST_P(Weights, AWeightOfThreeGivesTheChartOfThreeCopies) {
  const Examples few = World(1).draw(60).only({"0"}).part(0, 6);
  Settings sharing = settings();
  sharing.shared = true;
  Neuron weighted(sharing);
  weighted.learnWith(few.images, few.labels, {std::vector<float>{1, 3, 1, 1, 3, 1}, 0});
  const Examples copies = few + few.part(1, 1) + few.part(1, 1) + few.part(4, 1) + few.part(4, 1);
  Neuron repeated(sharing);
  repeated.learnWith(copies.images, copies.labels, {.page = 0});

  const Chart& ours = *weighted.entry(0, "0").chart();
  const Chart& theirs = *repeated.entry(0, "0").chart();
  EXPECT_THAT(copyOf(ours.mean()), Pointwise(FloatNear(1e-5F), copyOf(theirs.mean())));
  EXPECT_THAT(ours.deviations(), Pointwise(FloatNear(1e-4F), theirs.deviations()));
  const Examples other = World(1).draw(60).only({"1"});
  for (Neuron* each : {&weighted, &repeated})
    each->learnWith(other.images, other.labels, {.page = 0});
  const float expected = repeated.predict(few.images)[0].ranking[1].evidence.distances.shared;
  EXPECT_NEAR(weighted.predict(few.images)[0].ranking[1].evidence.distances.shared, expected,
              1e-3 * expected);
}

TEST(WeightsOnTheChart, AWeightedExampleIsItsOwnLandmark) {
  const Examples few = World(1).draw(60).only({"0"}).part(0, 5);
  Neuron neuron(small("plus"));
  neuron.learnWith(few.images, few.labels, {std::vector<float>{0.1F, 9, 1, 0.5F, 4}});
  for (const Answer& answer : Neuron::load(neuron.save()).predict(few.images)) {
    EXPECT_LT(answer.ranking[0].evidence.distances.landmark, 1e-4);
  }
}

TEST_P(Weights, ZeroLeavesARowOutAndABadWeightIsRefused) {
  const Examples kept = World(1).draw(300);
  const Examples all = kept + World(1, 4).draw(5);
  std::vector<float> weights(300, 1);
  weights.resize(305, 0);
  Neuron neuron(settings());
  neuron.learnWith(all.images, all.labels, {weights});
  EXPECT_EQ(neuron.save(), taught(settings(), kept, 300).save());
  for (const float bad : {-1.0F, NAN, 2e6F}) {
    weights[7] = bad;
    EXPECT_REFUSED(neuron.learnWith(all.images, all.labels, {weights}), "weight of row 7");
  }
  EXPECT_REFUSED(neuron.learnWith(kept.images, kept.labels, {weights}), "305 weights");
}

TEST_P(Weights, JoinedLabelsKeepAllThatBothKnew) {
  World world(1, 0, 0.5F);
  Neuron neuron = taught(settings(), world.draw(700));
  const uint64_t examples = examplesIn(neuron);
  const Examples test = world.draw(200);
  std::vector<std::string> expected;
  for (const size_t best : neuron.classify(test.images)) {
    expected.push_back(neuron.labels()[best] == "3" ? "1" : neuron.labels()[best]);
  }
  EXPECT_REFUSED(neuron.joinLabels("3", "9"), "no label \"9\"");
  neuron.joinLabels("3", "1");
  EXPECT_THAT(neuron.labels(), testing::UnorderedElementsAre("0", "1", "2"));
  EXPECT_EQ(examplesIn(neuron), examples);
  EXPECT_GE(neuron.countCorrect(test.images, expected), 199);
}

}  // namespace atlas::toy::weights_test
