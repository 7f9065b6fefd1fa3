#include <cmath>

#include "neuron/toy.hpp"

namespace atlas::toy::input_test {

FOR_EACH_PRESET(Input);

void expectFiniteAnswers(const Neuron& neuron, ConstView images) {
  for (const Answer& answer : Neuron::load(neuron.save()).predict(images)) {
    EXPECT_THAT(answer.probability, testing::AllOf(testing::Gt(0), testing::Le(1)));
    EXPECT_THAT(answer.familiarity, testing::AllOf(testing::Ge(0), testing::Le(1)));
  }
}

TEST_P(Input, BadInputIsRefusedAndChangesNothing) {
  Neuron neuron = taught(settings(), World(1).draw(300));
  const Bytes before = neuron.save();
  Examples bad = World(1, 4).draw(300);
  EXPECT_REFUSED(neuron.learn(Matrix(300, 7), bad.labels), "a row has 7 numbers");
  EXPECT_REFUSED(neuron.predict(Matrix(1, 7)), "takes 144");
  EXPECT_REFUSED(neuron.learn(bad.images, std::span(bad.labels).first(9)), "9 labels");
  EXPECT_REFUSED(neuron.learn(Matrix(0, kSize), {}), "no image");
  EXPECT_REFUSED(neuron.learnWith(bad.images, bad.labels, {.page = 2}), "no page 2");
  EXPECT_REFUSED(neuron.explain(bad.images[0], "cat"), "no label \"cat\"");
  EXPECT_REFUSED(neuron.forgetPage(1), "no page 1");
  EXPECT_REFUSED(neuron.renameLabel("0", "1"), "already has");
  bad.labels.back().clear();
  EXPECT_REFUSED(neuron.learn(bad.images, bad.labels), "label is missing");
  for (const auto& each : {std::pair(NAN, "row 299 holds NaN"), std::pair(-INFINITY, "infinity"),
                           std::pair(1e30F, "larger than")}) {
    bad.images[299][5] = each.first;
    EXPECT_REFUSED(neuron.learn(bad.images, bad.labels), each.second);
    EXPECT_REFUSED(neuron.predict(bad.images), each.second);
  }
  EXPECT_EQ(neuron.save(), before);
}

TEST_P(Input, PredictingBeforeLearningIsRefused) {
  EXPECT_REFUSED(Neuron(settings()).predict(Matrix(1, kSize)), "learned nothing yet");
}

TEST_P(Input, OneExampleOfEachClassIsEnough) {
  const Examples examples = World(1).draw(20);
  Neuron neuron(settings());
  for (size_t row = 0; row < examples.size(); ++row) {
    if (std::ranges::count(neuron.labels(), examples.labels[row]) == 0) {
      teach(neuron, examples.part(row, 1));
    }
  }
  EXPECT_EQ(accuracy(neuron, examples), 1);
}

TEST_P(Input, DuplicatesAndBlankImagesAreLearned) {
  const Examples twins = World(1).draw(2) + Examples{Matrix(1, kSize), {"blank"}};
  Neuron neuron(settings());
  for (int round = 0; round < 200; ++round) teach(neuron, twins);
  EXPECT_EQ(neuron.pages(), 1);
  EXPECT_EQ(accuracy(neuron, twins), 1);
  expectFiniteAnswers(neuron, (twins + World(2).draw(5)).images);
}

TEST_P(Input, RowsOfAnyLengthAndSizeWork) {
  Random random(1);
  for (const size_t size : {1, 2, 3, 17, 65}) {
    for (const float unit : {1e-20F, 1.0F, 1e11F}) {
      Examples rows{Matrix(300, size), {}};
      for (size_t row = 0; row < 300; ++row) {
        for (float& x : rows.images[row]) x = unit * static_cast<float>(random.uniform(-1, 1));
        rows.labels.emplace_back(rows.images[row][0] > 0 ? "größer" : "<b>less</b>");
      }
      Settings sized = Settings::preset(GetParam(), size);
      sized.landmarks = 8;
      sized.directions = 4;
      expectFiniteAnswers(taught(sized, rows), rows.images.view().rowRange(0, 10));
    }
  }
}

TEST(Limits, LabelsPastTheLimitAreRefused) {
  Neuron neuron(Settings::plus(1));
  std::vector<std::string> labels;
  while (labels.size() <= kMostLabels) labels.push_back(std::to_string(labels.size()));
  EXPECT_REFUSED(neuron.learn(Matrix(labels.size(), 1), labels), "at most 10000 labels");
  EXPECT_EQ(neuron.pages(), 0);
}

TEST(Limits, PagesPastTheLimitAreRefused) {
  Neuron neuron(Settings::plus(1));
  const std::vector<std::string> label{"a"};
  neuron.learnWith(Matrix(1, 1), label, {.page = 0});
  while (2 * neuron.pages() <= kMostPages) neuron.merge(Neuron(neuron));
  EXPECT_REFUSED(neuron.merge(Neuron(neuron)), "at most 10000 pages");
}

}  // namespace atlas::toy::input_test
