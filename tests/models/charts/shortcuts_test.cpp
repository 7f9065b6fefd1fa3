// What scoring skips, guesses or keeps from an earlier answer must hardly change an answer.
#include "atlas/neuron/options.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::shortcuts_test {

/// Classes in families that are easily confused. Each has a few clumps, one of them rare and far
/// out, and directions of its own to vary along.
class Clumps {
 public:
  Clumps(size_t classes, size_t width, float noise)
      : classes_(classes), noise_(noise), parts_(classes * kParts, width), specks_(1U << 14U) {
    for (size_t row = 0; row < parts_.rows(); ++row) {
      for (float& x : parts_[row]) x = random_.gaussian();
    }
    for (float& x : specks_) x = random_.gaussian();
  }

  Examples draw(size_t count) {
    const size_t width = parts_.cols();
    Examples drawn{Matrix(count, width), {}};
    for (size_t row = 0; row < count; ++row) {
      const size_t label = next_++ % classes_;
      const auto add = [&](float share, size_t owner, size_t part) {
        addScaled(drawn.images[row], share, parts_[owner * kParts + part]);
      };
      add(0.6F, label / 3, 0);
      add(0.2F, label, 1);
      const bool rare = random_.below(25) == 0;
      add(rare ? 0.8F : 0.2F, label, rare ? 2 : 3 + random_.below(2));
      for (size_t part = 5; part < kParts; ++part) add(0.1F * random_.gaussian(), label, part);
      for (int twice = 0; twice < 2; ++twice) {
        addScaled(drawn.images[row], noise_,
                  ConstRow(specks_).subspan(random_.below(specks_.size() - width), width));
      }
      drawn.labels.push_back(std::to_string(label));
    }
    return drawn;
  }

 private:
  static constexpr size_t kParts = 9;

  Random random_{7};
  size_t classes_;
  size_t next_ = 0;
  float noise_;
  Matrix parts_;
  std::vector<float> specks_;
};

Matrix byLabel(const Neuron& neuron, ConstView rows, float (*figure)(const RankedClass&)) {
  Matrix all(rows.rows(), neuron.labels().size());
  neuron.predictEach(rows, [&](size_t row, const Answer& answer) {
    std::ranges::transform(answer.ranking, all[row].begin(), figure);
  });
  return all;
}

float probabilityOf(const RankedClass& each) { return each.probability; }
float scoreOf(const RankedClass& each) { return each.score(); }

float largestDifference(ConstView a, ConstView b) {
  float most = 0;
  std::vector<float> difference(a.cols());
  for (size_t row = 0; row < a.rows(); ++row) {
    subtract(difference, a[row], b[row]);
    most = std::max({most, largestOf(difference), -leastOf(difference)});
  }
  return most;
}

struct Case {
  const char* preset;
  const char* input;
  size_t classes;
  size_t examples;  ///< Of each class.
  size_t width;
  float noise;
};

Settings settingsOf(const Case& own) {
  return settingsFrom({.inputSize = own.width, .input = own.input, .preset = own.preset});
}

std::string nameOf(const testing::TestParamInfo<Case>& each) {
  return std::string(each.param.preset) + "_" + each.param.input + "_" + std::to_string(each.index);
}

struct SlowShortcuts : testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(, SlowShortcuts,
                         testing::Values(Case{"plus", "pixels", 12, 700, 144, 0.55F},
                                         Case{"paper", "pixels", 12, 700, 144, 0.55F}),
                         nameOf);

TEST_P(SlowShortcuts, ChangeOneAnswerInAThousandAndNoProbabilityByAHundredth) {
  const Case& own = GetParam();
  Clumps source(own.classes, own.width, own.noise);
  const Examples lesson = source.draw(own.classes * own.examples);
  const Neuron quick = taught(settingsOf(own), lesson, 128);
  Neuron exhaustive = quick;
  exhaustive.setExhaustive(true);
  const Examples fresh = source.draw(1400);
  ASSERT_THAT(accuracy(exhaustive, fresh), testing::AllOf(testing::Gt(0.5), testing::Lt(0.995)));
  // Also rows that it was taught, and rows of classes that it has never seen.
  const Examples asked = fresh + lesson.part(lesson.size() - 400, 400) +
                         Clumps(2 * own.classes, own.width, own.noise).draw(200);

  const std::vector<Answer> answers = quick.predictTop(asked.images, 0);
  const std::vector<size_t> right = exhaustive.classify(asked.images);
  const auto changed = [&](size_t row) { return answers[row].label != right[row]; };
  EXPECT_LE(1000 * rowsWhere(right.size(), changed).size(), right.size());
  const auto difference = [&](auto figure) {
    return largestDifference(byLabel(quick, asked.images, figure),
                             byLabel(exhaustive, asked.images, figure));
  };
  EXPECT_LE(difference(probabilityOf), 0.01);
  EXPECT_GT(difference(scoreOf), 0.05) << "nothing was guessed";
}

TEST_P(SlowShortcuts, GiveARowTheSameAnswerAloneAsInABatch) {
  const Case& own = GetParam();
  Clumps source(own.classes, own.width, own.noise);
  const Neuron neuron = taught(settingsOf(own), source.draw(own.classes * own.examples), 128);
  const Matrix rows = source.draw(150).images;
  const Matrix together = byLabel(neuron, rows, scoreOf);
  for (size_t row = 0; row < rows.rows(); ++row) {
    const Matrix alone = byLabel(neuron, rows.view().rowRange(row, 1), scoreOf);
    ASSERT_EQ(largestDifference(alone, together.view().rowRange(row, 1)), 0) << row;
  }
}

TEST_P(SlowShortcuts, MarkEveryGuessAndMeasureOnRequest) {
  const Case& own = GetParam();
  Clumps source(own.classes, own.width, own.noise);
  const Neuron neuron = taught(settingsOf(own), source.draw(own.classes * own.examples), 128);
  const Matrix rows = source.draw(20).images;
  const std::vector<Answer> measured = neuron.predictTop(rows, own.classes, Unlikely::measure);
  size_t guesses = 0;
  for (size_t row = 0; const Answer& answer : neuron.predict(rows)) {
    for (const RankedClass& each : answer.ranking) {
      const RankedClass& truth =
          *std::ranges::find(measured[row].ranking, each.label, &RankedClass::label);
      EXPECT_FALSE(truth.guessed);
      guesses += each.guessed ? 1 : 0;
      if (each.guessed) continue;
      EXPECT_NEAR(each.evidence.distances.landmark, truth.evidence.distances.landmark, 1e-3);
      EXPECT_NEAR(each.evidence.distances.hull, truth.evidence.distances.hull, 1e-3);
    }
    ++row;
  }
  EXPECT_GT(guesses, 0U);
}

TEST_P(SlowShortcuts, ExplainTheAnswerAsItWasGivenAndNeverAGuess) {
  const Case& own = GetParam();
  Clumps source(own.classes, own.width, own.noise);
  const Neuron quick = taught(settingsOf(own), source.draw(own.classes * own.examples), 128);
  Neuron exhaustive = quick;
  exhaustive.setExhaustive(true);
  const Matrix rows = source.draw(20).images;
  for (size_t row = 0; const Answer& answer : quick.predict(rows)) {
    const auto distances = [&](const Neuron& neuron, const RankedClass& each) {
      return neuron.explain(rows[row], neuron.labels()[each.label]).evidence.distances;
    };
    const RankedClass& best = answer.ranking.front();
    EXPECT_EQ(distances(quick, best).chart, best.evidence.distances.chart);
    const EvidenceTerms last = distances(quick, answer.ranking.back());
    const EvidenceTerms truth = distances(exhaustive, answer.ranking.back());
    EXPECT_NEAR(last.chart, truth.chart, 1e-3 * truth.chart);
    EXPECT_NEAR(last.landmark, truth.landmark, 1e-3);
    EXPECT_NEAR(last.hull, truth.hull, 1e-3);
    ++row;
  }
}

struct Turns : testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(, Turns,
                         testing::Values(Case{"plus", "embeddings", 12, 83, 32, 0.3F},
                                         Case{"plus", "pixels", 4, 60, 64, 0.3F},
                                         Case{"plus", "table", 4, 60, 6, 0.3F}),
                         nameOf);

/// A neuron that is asked after each example builds on its last answer. One from a file cannot.
TEST_P(Turns, EndInTheAnswersOfANeuronThatWasNeverAsked) {
  const Case& own = GetParam();
  Clumps source(own.classes, own.width, own.noise);
  Neuron neuron = taught(settingsOf(own), source.draw(own.classes * own.examples));
  const Matrix rows = source.draw(3).images;
  for (int turn = 0; turn < 70; ++turn) {
    Examples one = source.draw(1);
    if (turn == 50) one.labels[0] = "new";
    const float weight = turn % 9 == 0 ? 2.5F : 1;
    neuron.learnWith(one.images, one.labels, {.weights = {&weight, 1}});
    if (turn == 60) neuron.forgetLabel("1");
    if (turn % 7 == 6) continue;
    const Matrix scores = byLabel(neuron, rows, scoreOf);
    if (turn % 3 > 0) continue;
    ASSERT_EQ(largestDifference(scores, byLabel(Neuron::load(neuron.save()), rows, scoreOf)), 0)
        << turn;
  }
}

TEST(Rankings, CanBeCutShortOrLeftInTheOrderOfTheLabels) {
  for (const bool follow : {false, true}) {
    Clumps source(70, 24, 0.3F);
    const Neuron neuron = taught(
        settingsFrom({.inputSize = 24, .input = "embeddings", .follow = follow}), source.draw(280));
    const Matrix rows = source.draw(20).images;
    const std::vector<Answer> whole = neuron.predict(rows);
    const std::vector<Answer> cut = neuron.predictTop(rows, 3);
    const Matrix probabilities = byLabel(neuron, rows, probabilityOf);
    for (size_t row = 0; row < rows.rows(); ++row) {
      ASSERT_EQ(whole[row].ranking.size(), 70);
      ASSERT_EQ(cut[row].ranking.size(), 3);
      EXPECT_EQ(cut[row].probability, whole[row].ranking[0].probability);
      EXPECT_EQ(cut[row].ranking[2].label, whole[row].ranking[2].label);
      EXPECT_TRUE(std::ranges::is_sorted(whole[row].ranking, std::greater(), probabilityOf));
      for (const RankedClass& each : whole[row].ranking)
        EXPECT_EQ(each.probability, probabilities[row][each.label]);
    }
  }
}

}  // namespace atlas::toy::shortcuts_test
