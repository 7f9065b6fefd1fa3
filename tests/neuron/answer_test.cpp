#include "neuron/toy.hpp"

namespace atlas::toy::answer_test {

FOR_EACH_PRESET(Answers);

double familiarShare(const Neuron& neuron, const Examples& examples) {
  const std::vector<Answer> answers = neuron.predict(examples.images);
  return static_cast<double>(std::ranges::count_if(answers, &Answer::familiar)) /
         static_cast<double>(answers.size());
}

TEST_P(Answers, ScalingAllInputChangesNoPrediction) {
  // So noisy that many answers are close, and the weights decide them.
  World world(1, 0, 1.2F);
  Examples stream = world.draw(1024);
  Examples test = world.draw(300);
  const Neuron plain = taught(settings(), stream);
  const std::vector<size_t> expected = plain.classify(test.images);
  ASSERT_LT(accuracy(plain, test), 0.99);
  for (Matrix* images : {&stream.images, &test.images}) {
    for (size_t row = 0; row < images->rows(); ++row) scale((*images)[row], 100, (*images)[row]);
  }
  EXPECT_EQ(taught(settings(), stream).classify(test.images), expected);
}

TEST_P(Answers, PredictingHasNoSideEffect) {
  const Examples stream = World(1).draw(1100) + World(2).draw(1100);
  const Examples test = World(3).draw(10);
  Neuron asked(settings());
  for (size_t first = 0; first < stream.size(); first += 100) {
    teach(asked, stream.part(first, 100), 100);
    asked.predict(test.images);
    asked.classify(test.images);
    asked.explain(test.images[0], "0");
  }
  EXPECT_EQ(asked.save(), taught(settings(), stream, 100).save());
}

TEST_P(Answers, RankEveryClassWithProbabilitiesThatAddUp) {
  const Neuron neuron = taught(settings(), World(1).draw(600));
  for (const Answer& answer : neuron.predict(World(2).draw(20).images)) {
    ASSERT_EQ(answer.ranking.size(), kClasses);
    EXPECT_EQ(answer.label, answer.ranking.front().label);
    EXPECT_TRUE(std::ranges::is_sorted(answer.ranking, std::greater(), &RankedClass::probability));
    float sum = 0;
    for (const RankedClass& each : answer.ranking) sum += each.probability;
    EXPECT_NEAR(sum, 1, 1e-5);
  }
}

TEST_P(Answers, ShortcutsAgreeWithExhaustiveScoring) {
  Neuron neuron(settings());
  Examples test;
  for (uint64_t number = 0; number < 3; ++number) {
    World world(number, 0, 0.6F);
    const Examples stream = world.draw(1024);
    neuron.learnWith(stream.images, stream.labels, {.page = number});
    test = test + world.draw(100);
  }
  const std::vector<size_t> quick = neuron.classify(test.images);
  const std::vector<Answer> full = neuron.predict(test.images);
  neuron.setExhaustive(true);
  EXPECT_EQ(neuron.classify(test.images), quick);
  for (size_t row = 0; row < test.size(); ++row) EXPECT_EQ(full[row].label, quick[row]);
}

TEST_P(Answers, FamiliarFollowsWhatTheNeuronHasSeen) {
  World calm(1, 0, 0.02F);
  World noisy(1, 0, 0.3F);
  Neuron sheltered = taught(settings(), calm.draw(2048));
  sheltered.flush();  // The few examples that wait are a young class, which tolerates more.
  const Neuron seasoned = taught(settings(), noisy.draw(2048));
  EXPECT_GT(familiarShare(sheltered, calm.draw(200)), 0.88);
  EXPECT_LT(familiarShare(sheltered, noisy.draw(200)), 0.05);
  EXPECT_GT(familiarShare(seasoned, noisy.draw(200)), 0.88);
  EXPECT_LT(familiarShare(seasoned, World(2).draw(200)), 0.05);
}

TEST_P(Answers, AnExplanationRebuildsTheInputStepByStep) {
  World world(1);
  const Neuron neuron = taught(settings(), world.draw(512));
  const Examples one = world.draw(1);
  const Explanation why = neuron.explain(one.images[0], one.labels[0]);
  ASSERT_EQ(why.unexplained.size(), settings().directions + 1);
  EXPECT_TRUE(std::ranges::is_sorted(why.unexplained, std::greater()));
  EXPECT_NEAR(why.unexplained.back(), why.evidence.distances.chart, 1e-4);
  std::vector<float> sum(why.reconstructions[3].begin(), why.reconstructions[3].end());
  addScaled(sum, 1, why.leftovers[3]);
  EXPECT_THAT(sum, testing::Pointwise(testing::FloatNear(1e-5F), why.input));
}

TEST(Vote, HandSetWeightsStayAndCalibratedOnesMove) {
  Settings settings = small("paper");
  World world(1, 0, 1);
  Neuron calibrated = taught(settings, world.draw(256));
  const float early = calibrated.weights().chart;
  teach(calibrated, world.draw(512));
  EXPECT_NE(calibrated.weights().chart, early);
  settings.vote = VoteRule::handSet;
  const EvidenceTerms weights = taught(settings, world.draw(512)).weights();
  EXPECT_FLOAT_EQ(weights.landmark, 50);
  EXPECT_FLOAT_EQ(weights.chart, 0.2F);
}

}  // namespace atlas::toy::answer_test
