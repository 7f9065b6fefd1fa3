#include <gmock/gmock.h>

#include "atlas/input/embedded_rows.hpp"
#include "atlas/math/random.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/text/label_words.hpp"

namespace atlas {
namespace {

TEST(LabelWords, AreThoseThatSaySomething) {
  EXPECT_EQ(wordsOfLabel("card_not_working"), "card not working");
  EXPECT_EQ(wordsOfLabel("weather/findRain-2"), "weather find rain 2");
  EXPECT_EQ(wordsOfLabel("ÜBER_UNS"), "über uns");
  EXPECT_EQ(wordsOfLabel("退款"), "退款");
  EXPECT_EQ(wordsOfLabel("cat"), "cat");
  for (const char* label : {"7", "B", "Class 2", "LABEL_3", "cat-4", "x17b", "other", "True", "?"})
    EXPECT_EQ(wordsOfLabel(label), "") << label;
}

/// Its embedder gives each text an axis of its own.
class NamedClasses : public testing::Test {
 protected:
  using Labels = std::vector<std::string>;

  static Matrix axis(size_t number, float length = 1) {
    Matrix row(1, 16);
    row[0][number] = length;
    return row;
  }
  static void teach(Neuron& into, const std::string& label, size_t example, size_t name) {
    into.learn(axis(example), Labels{label});
    for (const std::string& due : into.unnamed(Labels{label}))
      into.learnNames(Labels{due}, axis(name));
  }

  NamedClasses() {
    teach(neuron, "billing", 0, 1);
    teach(neuron, "shipping", 2, 3);
  }

  std::string answer(size_t number) const {
    return neuron.labels()[neuron.classify(axis(number))[0]];
  }
  uint64_t examples() const {
    uint64_t count = 0;
    for (const PageSummary& page : neuron.summary().pages) {
      for (const ClassSummary& each : page.classes) count += each.learned + each.waiting;
    }
    return count;
  }

  Neuron neuron{settingsFrom({.inputSize = 16, .input = "text"})};
};

TEST_F(NamedClasses, CountOnceAlsoAfterSavingAndMerging) {
  EXPECT_EQ(answer(3), "shipping");
  neuron = Neuron::load(neuron.save(Encoding::bits16));
  teach(neuron, "billing", 4, 1);
  EXPECT_EQ(examples(), 5);
  Neuron other = neuron.blank();
  teach(other, "billing", 5, 1);
  neuron.merge(other);
  EXPECT_EQ(examples(), 6);
  EXPECT_THAT(neuron.unnamed(Labels{"billing", "7", "new", "new"}), testing::ElementsAre("new"));
}

TEST_F(NamedClasses, StartFromTheNameAloneAndFollowARenaming) {
  neuron.learn(Matrix(1, 16), Labels{"password"});
  EXPECT_EQ(neuron.labels().size(), 2);
  neuron.learnNames(Labels{"password"}, axis(6));
  neuron.renameLabel("password", "login");
  EXPECT_THAT(neuron.unnamed(Labels{"login"}), testing::ElementsAre("login"));
  neuron.learnNames(Labels{"login"}, axis(7));
  EXPECT_EQ(answer(7), "login");
  EXPECT_EQ(examples(), 5);
  const Bytes file = neuron.save();
  EXPECT_THAT(std::string(file.begin(), file.end()), Not(testing::HasSubstr("password")));

  neuron.renameLabel("billing", "7");
  neuron.learnNames(Labels{"7"}, Matrix(1, 16));
  EXPECT_EQ(examples(), 4);
}

TEST_F(NamedClasses, LoseToAUsersOwnLesson) {
  neuron.learn(axis(8), Labels{"billing"});
  teach(neuron, "refund", 9, 8);
  EXPECT_EQ(answer(8), "billing");
}

TEST_F(NamedClasses, GoWithTheirClass) {
  teach(neuron, "refund", 4, 5);
  teach(neuron, "typo", 6, 7);
  neuron.unlearn(axis(6), Labels{"typo"});
  neuron.joinLabels("refund", "billing");
  neuron.forgetLabel("shipping");
  EXPECT_EQ(examples(), 3);
  const Bytes file = neuron.save();
  EXPECT_THAT(std::string(file.begin(), file.end()),
              Not(testing::ContainsRegex("typo|refund|shipping")));
}

TEST_F(NamedClasses, AForeignRowIsUnfamiliarUnlessItIsVeryTypical) {
  Random random(1);
  Matrix rows(200, 16);
  Labels labels;
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (float& number : rows[row]) number = static_cast<float>(random.below(100)) / 300;
    rows[row][2 * (row % 2)] = 1;
    labels.emplace_back(row % 2 == 0 ? "billing" : "shipping");
  }
  neuron.learn(rows.view().rowRange(0, 100), std::span(labels).first(100));
  const std::vector<Answer> plain = neuron.predict(rows);
  for (size_t row = 0; row < rows.rows(); ++row)
    scale(rows[row], kForeignLength / std::sqrt(squaredNorm(rows[row])), rows[row]);
  const std::vector<Answer> foreign = neuron.predict(rows);
  size_t turnedAway = 0;
  for (size_t row = 0; row < rows.rows(); ++row) {
    EXPECT_EQ(foreign[row].familiar, plain[row].familiarity >= 0.9F) << row;
    turnedAway += plain[row].familiar && !foreign[row].familiar ? 1 : 0;
  }
  EXPECT_GT(turnedAway, 20);
  EXPECT_TRUE(foreign[0].familiar);
}

}  // namespace
}  // namespace atlas
