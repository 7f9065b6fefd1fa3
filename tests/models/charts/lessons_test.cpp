// What charts keep beside their summary: taught rows, weights, and a calibration that can forget.
#include "atlas/math/signature.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::lessons_test {

Examples relabelled(Examples examples, const std::string& label) {
  std::ranges::fill(examples.labels, label);
  return examples;
}

Examples oneOf(const std::string& label) {
  return World(1, 0, 0.04F).draw(40).only({label}).part(0, 1);
}

/// It remembers as many rows as it has landmarks.
Settings remembering() {
  Settings settings = small("plus");
  settings.landmarks = 256;
  return settings;
}

void teachWeighted(Neuron& neuron, const Examples& examples, float weight) {
  neuron.learnWith(examples.images, examples.labels, {std::vector(examples.size(), weight)});
}

TEST(Signatures, SurviveRoundingAndTellOtherRowsApart) {
  Random random(1);
  for (const size_t width : {1, 784, 3584}) {
    for (int round = 0; round < 100; ++round) {
      std::vector<float> row(width);
      for (float& x : row) x = random.gaussian();
      const Signature own = signatureOf(row);
      for (float& x : row) x *= 1 + 2e-7F * random.gaussian();
      EXPECT_TRUE(signaturesMatch(own, signatureOf(row)));
      std::vector<float> longer(width);
      scale(longer, 1.01F, row);
      EXPECT_FALSE(signaturesMatch(own, signatureOf(longer)));
      row.back() += 0.1F;
      EXPECT_FALSE(signaturesMatch(own, signatureOf(row)));
    }
  }
}

TEST(TaughtRows, AnExceptionLeadsItsRankingAndIsExplained) {
  const Examples exception = relabelled(oneOf("0"), "1");
  World world(1);
  Neuron neuron = taught(remembering(), world.draw(600) + exception + world.draw(600));
  neuron.flush();
  neuron = Neuron::load(neuron.save(Encoding::bits8));
  const Answer answer = neuron.predict(exception.images)[0];
  EXPECT_EQ(neuron.labels()[answer.label], "1");
  EXPECT_EQ(answer.ranking[0].label, answer.label);
  EXPECT_GT(answer.ranking[0].score(), answer.ranking[1].score());
  EXPECT_EQ(accuracy(neuron, exception), 1);
  const Explanation why = neuron.explain(exception.images[0], "1");
  EXPECT_EQ(why.terms.back().name, "taught");
  float sum = 0;
  for (const TermScore& term : why.terms) sum += term.score;
  EXPECT_NEAR(sum, answer.ranking[0].score(), 0.01 * std::abs(sum));
}

TEST(TaughtRows, ExceptionsAndTheirCorrectionsOutlastManyUsualRows) {
  const Examples exception = relabelled(oneOf("2"), "3");
  const Examples right = oneOf("0");
  World world(1);
  Neuron neuron = taught(remembering(), world.draw(600) + exception + relabelled(right, "1") +
                                            world.draw(600) + right);
  teach(neuron, world.draw(4000), 256);
  EXPECT_EQ(accuracy(neuron, exception + right), 1);
}

TEST(TaughtRows, FollowMergesAndJoinsAndGoWithTheirPage) {
  const Examples row = oneOf("0");
  World world(1);
  Neuron neuron = taught(remembering(), world.draw(300) + relabelled(row, "1"));
  neuron.merge(taught(remembering(), relabelled(row, "2") + world.draw(300)));
  EXPECT_EQ(accuracy(neuron, relabelled(row, "2")), 1);
  neuron.joinLabels("2", "3");
  EXPECT_EQ(accuracy(neuron, relabelled(row, "3")), 1);
  neuron.forgetPage(1);
  EXPECT_EQ(accuracy(neuron, relabelled(row, "1")), 1);
}

TEST(Repeats, AreWeightsAndStillCountAsExamples) {
  const Examples once = World(1).draw(100);
  Neuron weighted(small("plus"));
  teachWeighted(weighted, once, 4);
  const Examples often = once + once + once + once;
  Neuron repeated = Neuron::load(taught(small("plus"), often, 256).save());
  EXPECT_EQ(repeated.save(), taught(small("plus"), often, 7).save());
  EXPECT_EQ(repeated.waiting(), 400);
  for (Neuron* each : {&weighted, &repeated}) each->flush();
  EXPECT_EQ(examplesOn(repeated, 0), 400);
  EXPECT_EQ(bytesOf(repeated.entry(0, "0")), bytesOf(weighted.entry(0, "0")));
}

TEST(LightRows, GiveWayToLaterRowsButNotToOneHeavyRow) {
  const Examples trusted = World(1).draw(100);
  Neuron neuron(small("plus"));
  teachWeighted(neuron, World(2).draw(600), 1e-5F);
  EXPECT_EQ(accuracy(neuron, World(2, 0, 0.06F).draw(50)), 1);
  teach(neuron, trusted);
  EXPECT_EQ(examplesIn(neuron), 100);
  teachWeighted(neuron, oneOf("0"), 1000);
  teach(neuron, World(1, 0, 0.06F).draw(100));
  EXPECT_EQ(examplesIn(neuron), 201);
}

TEST(LightRows, AddUp) {
  Neuron neuron = taught(small("plus"), World(1).draw(20));
  teachWeighted(neuron, World(1, 0, 0.06F).draw(4000), 0.005F);
  EXPECT_NEAR(examplesIn(neuron), 40, 12);
}

TEST(Calibration, IsRedoneWithoutAForgottenClassAndLeftAloneByOneThatHadNoPart) {
  const auto forgetting = [](uint64_t other) {
    const Examples both =
        World(1, 0, 0.7F).draw(1600) + relabelled(World(other, 0, 0.7F).draw(400), "gone");
    const Rows order = Random(0).permutation(both.size());
    Neuron neuron(small("plus"));
    neuron.learnWith(Matrix::gather(both.images, order), pick(both.labels, order), {.page = 0});
    neuron = Neuron::load(neuron.save());
    neuron.forgetLabel("gone");
    return neuron;
  };
  Neuron neuron = forgetting(2);
  EXPECT_NE(neuron.weights().chart, Neuron(small("plus")).weights().chart);
  EXPECT_EQ(neuron.weights().chart, forgetting(1).weights().chart);

  const Examples more = World(1, 0, 0.7F).draw(300);
  neuron.learnWith(more.images, more.labels, {.page = 0});
  const float before = neuron.weights().chart;
  const Examples late = relabelled(oneOf("0"), "late");
  neuron.learnWith(late.images, late.labels, {.page = 0});
  neuron.forgetLabel("late");
  EXPECT_EQ(neuron.weights().chart, before);
}

TEST(Means, VoteOnlyWhereClassesVaryAlikeInManyDirections) {
  const auto scoreOfMean = [](size_t noisyColumns) {
    Random random(1);
    Examples drawn{Matrix(201, 64), {}};
    for (size_t row = 0; row < drawn.images.rows(); ++row) {
      for (float& x : drawn.images[row].first(noisyColumns)) x = random.gaussian();
      drawn.images[row][0] += row % 2 == 0 ? 3 : -3;
      drawn.labels.push_back(std::to_string(row % 2));
    }
    const Neuron neuron =
        taught(settingsFrom({.inputSize = 64, .input = "features"}), drawn.part(0, 200));
    return Neuron::load(neuron.save()).explain(drawn.images[200], "1").terms.back().score;
  };
  EXPECT_LT(scoreOfMean(64), -1);
  EXPECT_EQ(scoreOfMean(10), 0);
}

}  // namespace atlas::toy::lessons_test
