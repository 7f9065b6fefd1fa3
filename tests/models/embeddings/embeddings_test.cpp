#include "atlas/neuron/options.hpp"
#include "models/plain.hpp"

namespace atlas::toy::embeddings_test {

using namespace plain;

/// Made-up embeddings: all classes vary along the same few strong directions, plus noise.
class Space {
 public:
  explicit Space(size_t width, float separation = 0.6F)
      : random_(width),
        means_(gaussians(12, width, separation)),
        nuisance_(gaussians(4, width, 0.5F)) {}

  /// `count` of each class from `first` up to `end`, in turn.
  Examples draw(size_t count, size_t first = 0, size_t end = 6) {
    Examples drawn{gaussians(count * (end - first), means_.cols(), 0.6F), {}};
    for (size_t row = 0; row < drawn.images.rows(); ++row) {
      const size_t label = first + row % (end - first);
      addScaled(drawn.images[row], 1, means_[label]);
      for (size_t i = 0; i < nuisance_.rows(); ++i)
        addScaled(drawn.images[row], random_.gaussian(), nuisance_[i]);
      drawn.labels.push_back(std::to_string(label));
    }
    return drawn;
  }

  Examples noise(size_t count) { return {gaussians(count, means_.cols(), 1), {count, "noise"}}; }

  /// Each example `times` in a row, as the frames of a video.
  Examples shaken(const Examples& examples, size_t times, float shake) {
    Examples frames{gaussians(examples.size() * times, means_.cols(), shake), {}};
    for (size_t row = 0; row < frames.images.rows(); ++row) {
      addScaled(frames.images[row], 1, examples.images[row / times]);
      frames.labels.push_back(examples.labels[row / times]);
    }
    return frames;
  }

 private:
  Matrix gaussians(size_t rows, size_t cols, float deviation) {
    Matrix all(rows, cols);
    for (size_t row = 0; row < rows; ++row) {
      for (float& x : all[row]) x = deviation * random_.gaussian();
    }
    return all;
  }

  Random random_;
  Matrix means_;
  Matrix nuisance_;
};

Neuron knowing(const Examples& examples) {
  Neuron neuron(settingsFrom({.inputSize = examples.images.cols(), .input = "embeddings"}));
  neuron.learn(examples.images, examples.labels);
  return neuron;
}

double familiarShare(const Neuron& neuron, const Examples& examples) {
  const std::vector<Answer> answers = neuron.predict(examples.images);
  return static_cast<double>(std::ranges::count_if(answers, &Answer::familiar)) /
         static_cast<double>(answers.size());
}

std::vector<std::string> labelsFor(const Neuron& neuron, const Examples& examples) {
  return pick(neuron.labels(), neuron.classify(examples.images));
}

Neuron flushed(Neuron neuron) {
  neuron.flush();
  return neuron;
}

/// The terms of docs/algorithm.md, from the examples themselves, which must all be neighbours.
class Formulas {
 public:
  Formulas(const Examples& examples, size_t classes) {
    for (size_t label = 0; label < classes; ++label) {
      Vectors own = rowsOf(examples.only({std::to_string(label)}).images);
      for (Vector& x : own) x = unit(x);
      means_.push_back(meanOf(own));
      sizes_.push_back(static_cast<double>(own.size()));
      for (const Vector& x : own) {
        rows_.push_back(x);
        labels_.push_back(label);
        residuals_.push_back(minus(x, means_[label]));
        variance_ += inner(residuals_.back(), residuals_.back()) /
                     static_cast<double>(examples.size() - classes);
      }
    }
  }

  double angle(const Vector& x, size_t label) const {
    Vectors metric = scatterOf(residuals_);
    const auto count = static_cast<double>(residuals_.size());
    double own = 0;
    double across = 0;
    for (const Vector& u : residuals_) {
      own += inner(u, u) / count;
      for (const Vector& v : residuals_)
        across += &u == &v ? 0 : std::pow(inner(u, v), 2) / count / (count - 1);
    }
    const double ridge = variance_ * std::clamp(0.012 * own * own / across, 0.35, 1.6);
    for (size_t i = 0; i < metric.size(); ++i) metric[i][i] += ridge;
    const auto product = [&](const Vector& u, const Vector& v) {
      return inner(u, solve(metric, v));
    };
    const Vector z = minus(x, meanOf(means_));
    const Vector m = minus(means_[label], meanOf(means_));
    const double n = sizes_[label];
    const double coherence = inner(m, m) / (inner(m, m) + 1 - inner(means_[label], means_[label]));
    return (0.03 + 0.08 / std::sqrt(n)) * std::log(coherence + 0.01) -
           (1 - 0.7 / n) * std::pow(n, -0.17) * product(z, m) /
               std::sqrt(product(z, z) * product(m, m));
  }

  double kernel(const Vector& x, size_t label) const {
    const double spread = 1 - inner(meanOf(rows_), meanOf(rows_));
    const auto kernels = [&](const Vector& u) {
      Vector all;
      for (const Vector& v : rows_) all.push_back(std::exp(2.2 * (inner(u, v) - 1) / spread));
      return all;
    };
    Vectors system;
    for (const Vector& u : rows_) system.emplace_back(kernels(u))[system.size() - 1] += 0.05;
    const Vector shares = solve(system, kernels(x));
    double vote = 0;
    for (size_t i = 0; i < shares.size(); ++i) vote += labels_[i] == label ? shares[i] : 0;
    return -vote;
  }

  double mean(const Vector& x, size_t label) const {
    const Vector offset = minus(x, means_[label]);
    return inner(offset, offset) - variance_ / sizes_[label];
  }

 private:
  Vectors rows_;
  Rows labels_;
  Vectors residuals_;
  Vectors means_;
  Vector sizes_;
  double variance_ = 0;
};

TEST(Embeddings, TermsFollowTheFormulas) {
  Space space(32, 0.25F);
  const Examples lesson = space.draw(2, 0, 3) + space.draw(20, 1, 3);
  // Two classes lie on two pages, and must be pooled.
  Neuron neuron = knowing(lesson.part(0, 6));
  neuron.merge(knowing(lesson.part(6, 40)));
  const Formulas formulas(lesson, 3);
  const Examples test = space.draw(2, 0, 3);
  for (size_t row = 0; row < test.size(); ++row) {
    const Vector x = unit(vectorOf(test.images[row]));
    for (size_t label = 0; label < 3; ++label) {
      const auto terms = neuron.explain(test.images[row], std::to_string(label)).terms;
      EXPECT_NEAR(terms[0].distance, formulas.angle(x, label), 1e-3);
      EXPECT_NEAR(terms[1].distance, formulas.kernel(x, label), 1e-3);
      EXPECT_NEAR(terms[2].distance, formulas.mean(x, label), 1e-3);
    }
  }
}

TEST(Embeddings, TinyClassesLeaveAVariedOneItsInputs) {
  Space space(64, 0.4F);
  const auto rest = [&](size_t count) {
    Examples mixed = space.draw(count, 4, 12);
    std::ranges::fill(mixed.labels, "anything else");
    return mixed;
  };
  const Neuron neuron = knowing(rest(8) + space.draw(2, 0, 3) + space.draw(5, 3, 4));
  EXPECT_GT(accuracy(neuron, rest(30)), 0.95);
  EXPECT_GT(accuracy(neuron, space.draw(100, 3, 4)), 0.7);
}

TEST(Embeddings, AClassBetweenTwoOthersIsFound) {
  Space space(64);
  const auto graded = [&](size_t count) {
    Examples drawn = space.noise(count);
    for (size_t row = 0; row < count; ++row) {
      for (float& x : drawn.images[row]) x += 1;
      drawn.images[row][0] += 5 * (static_cast<float>(row % 3) - 1);
      drawn.labels[row] = std::to_string(row % 3);
    }
    return drawn;
  };
  EXPECT_GT(accuracy(knowing(graded(300)), graded(300)), 0.95);
}

TEST(Embeddings, AmongManyClassesAStrayLessonTakesAndReachesRowsLikeIt) {
  Space space(96);
  const Examples centres = space.noise(80);
  Examples lesson = space.shaken(centres, 40, 0.5F);
  for (size_t row = 0; row < lesson.size(); ++row) lesson.labels[row] = std::to_string(row / 40);
  Neuron neuron = knowing(lesson);
  Examples strays = space.noise(2);
  strays.labels = {"3", "70"};
  teach(neuron, strays);
  EXPECT_EQ(accuracy(neuron, space.shaken(strays, 10, 0.2F)), 1);
  // More than a class has outposts, and each in the middle of another class.
  Examples corrections = centres.part(10, 20);
  std::ranges::fill(corrections.labels, "0");
  teach(neuron, corrections);
  EXPECT_EQ(accuracy(neuron, corrections), 1);

  const Matrix asked = space.shaken(centres.part(0, 20), 1, 1).images;
  for (size_t row = 0; const Answer& answer : neuron.predict(asked))
    EXPECT_EQ(answer.probability, neuron.predict(asConstView(asked[row++]))[0].probability);
}

TEST(Embeddings, ShortcutsChangeOnlyCloseCallsAndNoRowDependsOnItsBatch) {
  Space space(96);
  // So many classes that their outposts are shortlisted.
  const Examples centres = space.noise(300);
  Examples lesson = space.shaken(centres, 6, 1);
  for (size_t row = 0; row < lesson.size(); ++row) lesson.labels[row] = std::to_string(row / 6);
  Examples strays = space.noise(3);
  strays.labels = {"3", "150", "299"};
  const Neuron neuron = knowing(lesson + strays);
  EXPECT_EQ(accuracy(neuron, space.shaken(strays, 10, 0.3F)), 1);

  Neuron exhaustive = neuron;
  exhaustive.setExhaustive(true);
  const Matrix asked = space.shaken(centres, 1, 1.5F).images;
  const std::vector<Answer> slow = exhaustive.predict(asked);
  size_t cutShort = 0;
  for (size_t row = 0; const Answer& answer : neuron.predict(asked)) {
    EXPECT_TRUE(answer.label == slow[row].label || slow[row].probability < 0.5F) << row;
    const float score = answer.ranking[0].score();
    cutShort += score != slow[row].ranking[0].score() ? 1 : 0;
    EXPECT_EQ(score, neuron.predict(asConstView(asked[row++]))[0].ranking[0].score());
  }
  EXPECT_GT(cutShort, 30);
}

TEST(Embeddings, TheLaterOfTwoLabelsWinsInAFileAndAfterAMerge) {
  Space space(32);
  const Examples lesson = space.draw(10);
  const Examples row = space.draw(1, 0, 1);
  for (const auto& [first, second] : {std::pair("1", "4"), {"4", "1"}}) {
    const Examples earlier = lesson + Examples{row.images, {first}};
    const Examples later{row.images, {second}};
    EXPECT_EQ(accuracy(Neuron::load(knowing(earlier + later).save()), later), 1);
    Neuron merged = knowing(earlier);
    merged.merge(knowing(later));
    EXPECT_EQ(accuracy(merged, later), 1);
  }
}

TEST(Unlearning, LeavesTheFileOfANeuronThatNeverHadTheLesson) {
  Space space(48, 0.3F);
  const Examples first = space.draw(30);
  const Examples second = space.draw(30);
  Examples wrong = space.draw(1, 0, 3);
  wrong.labels = {"4", "4", "a label of its own"};
  Neuron neuron = knowing(first + wrong + second);
  ASSERT_EQ(accuracy(neuron, wrong), 1);
  neuron.unlearn(wrong.images, wrong.labels);
  EXPECT_EQ(neuron.save(), flushed(knowing(first + second)).save());
}

TEST(Unlearning, TakesOffAsMuchWeightAsItIsGiven) {
  Space space(48);
  const Examples lesson = space.draw(5);
  const Examples one = space.draw(1, 0, 1);
  Neuron neuron = knowing(lesson + one + one + one);
  neuron.unlearn(one.images, one.labels);
  EXPECT_EQ(neuron.save(), flushed(knowing(lesson + one + one)).save());
  neuron.unlearn(one.images, one.labels, std::vector{2.0F});
  EXPECT_EQ(neuron.save(), flushed(knowing(lesson)).save());
  neuron.unlearn(lesson.images, lesson.labels);
  EXPECT_TRUE(Neuron::load(neuron.save()).labels().empty());
}

TEST(Unlearning, IsRefusedWholeUnlessEveryRowIsStillKept) {
  Space space(48);
  const Examples lesson = space.draw(200, 0, 2);
  Neuron neuron =
      taught(settingsFrom({.inputSize = 48, .input = "embeddings", .landmarks = 8}), lesson);
  const Bytes before = neuron.save();
  const Examples latest = lesson.part(398, 2);
  for (const Examples& other : {lesson.part(0, 1), space.draw(1, 0, 1), latest}) {
    const Examples both = latest + other;
    EXPECT_REFUSED(neuron.unlearn(both.images, both.labels), "row 2 is not among the examples");
  }
  EXPECT_REFUSED(neuron.unlearn(latest.images, std::vector<std::string>{"1", "0"}), "row 0");
  EXPECT_EQ(neuron.save(), before);
  neuron.unlearn(latest.images, latest.labels);
  EXPECT_EQ(examplesIn(neuron), 398);

  Neuron summary = taught(Settings::plus(48), lesson);
  EXPECT_REFUSED(summary.unlearn(latest.images, latest.labels), "cannot take single ones back");
}

TEST(Unlearning, ReachesTheRecentRowsOfANeuronThatFollows) {
  Space space(48);
  const Examples wrong{space.draw(1, 0, 1).images, {"3"}};
  Neuron neuron = taught(settingsFrom({.inputSize = 48, .input = "embeddings", .follow = true}),
                         space.draw(30) + wrong);
  const auto holdsIt = [&] {
    const std::vector<float> row = neuron.explain(wrong.images[0], "3").input;
    const Bytes file = neuron.save();
    return !std::ranges::search(file, std::span(reinterpret_cast<const uint8_t*>(row.data()), 16))
                .empty();
  };
  ASSERT_TRUE(holdsIt());
  neuron.unlearn(wrong.images, wrong.labels);
  EXPECT_FALSE(holdsIt());
  EXPECT_EQ(examplesIn(neuron), 180);
  EXPECT_EQ(labelsFor(Neuron::load(neuron.save()), wrong)[0], "0");
}

TEST(ClassWeights, MultiplyTheOddsAndAreSaved) {
  Space space(32, 0.15F);
  Neuron plain = knowing(space.draw(20, 0, 3));
  plain.renameLabel("1", "a=b,c");
  plain.setFamiliarShare(1);
  Neuron weighted = plain;
  weighted.setClassWeight("a=b\\,c=4,later=2");
  weighted = Neuron::load(weighted.save());
  const Examples test = space.draw(20, 0, 3);
  const auto odds = [](const Neuron& neuron, ConstRow row) {
    double ratio = 0;
    neuron.predictEach(asConstView(row), [&](size_t, const Answer& answer) {
      ratio = answer.ranking[1].probability / answer.ranking[0].probability;
    });
    return ratio;
  };
  for (size_t row = 0; const Answer& answer : weighted.predict(test.images)) {
    EXPECT_NEAR(odds(weighted, test.images[row]) / odds(plain, test.images[row]), 4, 1e-3);
    EXPECT_EQ(answer.label, answer.ranking[0].label);
    EXPECT_EQ(answer.label, weighted.classify(asConstView(test.images[row++]))[0]);
  }
  weighted.setClassWeight("a=b\\,c=2");
  EXPECT_NEAR(odds(weighted, test.images[0]) / odds(plain, test.images[0]), 2, 1e-3);
  for (const char* bad : {"even", "a=", "a=-1", "a=nan", "a=1,a=2", "a=1,"})
    EXPECT_REFUSED(weighted.setClassWeight(bad), "weight");
  EXPECT_REFUSED(settingsFrom({.inputSize = 9, .classWeight = "balanced"}), "does not apply");
}

TEST(ClassWeights, BalancedFindsMoreOfARareClass) {
  Space space(32, 0.12F);
  Neuron neuron = knowing(space.draw(2000, 0, 1) + space.draw(60, 1, 2));
  const Examples even = space.draw(200, 0, 2);
  const double before = accuracy(neuron, even);
  neuron.setClassWeight("balanced");
  EXPECT_GT(accuracy(neuron, even), before + 0.03);
}

TEST(Embeddings, ASmallClassAmongLargeOnesIsFound) {
  Space space(64, 0.4F);
  const Neuron neuron = knowing(space.draw(100, 0, 5) + space.draw(5, 5, 6));
  EXPECT_GT(accuracy(neuron, space.draw(200, 5, 6)), 0.9);
  EXPECT_GT(accuracy(neuron, space.draw(40, 0, 5)), 0.9);
}

TEST(Embeddings, NeitherForgettingNorMergingLeavesATrace) {
  Space space(96, 0.2F);
  const Examples all = space.draw(100);
  const Examples test = space.draw(50);
  Neuron whole = flushed(knowing(all));
  ASSERT_LT(accuracy(whole, test), 0.99);
  Neuron merged = knowing(all.part(0, 100));
  merged.merge(knowing(all.part(100, 500)));
  EXPECT_EQ(labelsFor(merged, test), labelsFor(whole, test));

  whole.forgetLabel("2");
  EXPECT_EQ(whole.save(), flushed(knowing(all.only({"0", "1", "3", "4", "5"}))).save());
}

TEST(Embeddings, NoiseIsUnfamiliarAndNeverCertainFromOneExampleOn) {
  Space space(128, 1.5F);
  for (const auto& [count, classes] : {std::pair(1, 1), {1, 6}, {5, 1}, {5, 6}, {40, 6}}) {
    const Neuron neuron = knowing(space.draw(count, 0, classes));
    EXPECT_GT(familiarShare(neuron, space.draw(120 / classes, 0, classes)), 0.8) << count;
    for (const Answer& answer : neuron.predict(space.noise(30).images)) {
      EXPECT_FALSE(answer.familiar) << count;
      EXPECT_LT(answer.probability, 0.99);
    }
  }
}

TEST(Embeddings, RowsThatAllLieCloseTogetherAreToldFromNoiseToo) {
  // As those of a picture model do, whose numbers are all positive.
  const auto lifted = [](Examples examples) {
    for (size_t row = 0; row < examples.size(); ++row) {
      for (float& x : examples.images[row]) x += 8;
    }
    return examples;
  };
  Space space(128, 1.5F);
  for (const auto& [count, classes] : {std::pair(1, 2), {1, 3}, {4, 2}}) {
    const Neuron neuron = knowing(lifted(space.draw(count, 0, classes)));
    EXPECT_GT(familiarShare(neuron, lifted(space.draw(40, 0, classes))), 0.9) << classes;
    // Half again as far as the classes are from each other. One example cannot rule out much less.
    const Examples wide = space.shaken(space.noise(30), 1, 3.5F);
    EXPECT_EQ(familiarShare(neuron, lifted(wide)), 0) << classes;
  }
}

TEST(Embeddings, RepeatsAndFramesOfOneVideoMakeItNeitherStricterNorSurer) {
  Space space(64, 0.4F);
  const Examples test = space.draw(50);
  const auto overconfidence = [&](const Neuron& neuron) {
    double sum = 0;
    for (const Answer& answer : neuron.predictTop(test.images, 1)) sum += answer.probability;
    return sum / static_cast<double>(test.size()) - accuracy(neuron, test);
  };
  for (const size_t count : {1, 5, 50}) {
    const Examples once = space.draw(count);
    const Neuron plain = knowing(once);
    for (const Examples& repeated : {once + once, space.shaken(once, 8, 0.1F)}) {
      const Neuron neuron = knowing(repeated);
      EXPECT_GT(familiarShare(neuron, test), familiarShare(plain, test) - 0.04) << count;
      EXPECT_LT(overconfidence(neuron), std::max(overconfidence(plain), 0.0) + 0.05) << count;
    }
  }
}

TEST(Embeddings, OneSteadyRecordingAClassTurnsAwayWhatOneExampleDoes) {
  Space space(64, 0.4F);
  const Examples once = space.draw(1);
  // Too far from their example to be known, though they lean towards it.
  const Examples strangers = space.shaken(once, 50, 6);
  const double plain = familiarShare(knowing(once), strangers);
  EXPECT_LT(plain, 0.5);
  EXPECT_NEAR(familiarShare(knowing(space.shaken(once, 8, 0.05F)), strangers), plain, 0.1);
}

/// Rows as far apart as ResNet-18's of a camera: things in one room, and their frames.
class CameraRows : public testing::Test {
 protected:
  /// Each `times`, about this squared distance from where it was.
  Examples moved(const Examples& from, size_t times, float distance) {
    Examples all = space_.shaken(from, times, std::sqrt(distance / kWidth));
    for (size_t i = 0; i < all.size(); ++i)
      scale(all.images[i], 1 / std::sqrt(squaredNorm(all.images[i])), all.images[i]);
    return all;
  }
  Examples things(size_t count) {
    Examples room{Matrix(1, kWidth), {"room"}};
    room.images[0][0] = 1;
    Examples all = moved(room, count, 0.04F);
    for (size_t i = 0; i < count; ++i) all.labels[i] = std::to_string(i);
    return all;
  }
  static Neuron seeing(const Examples& examples) {
    Neuron neuron(settingsFrom({.inputSize = kWidth, .input = "images"}));
    neuron.learn(examples.images, examples.labels);
    return neuron;
  }

  static constexpr size_t kWidth = 768;
  Space space_{kWidth};
};

TEST_F(CameraRows, AThingThatWasHeldStillIsFamiliarOnceItMoves) {
  for (const size_t count : {1, 2, 5}) {
    const Examples taught = things(count);
    const Neuron neuron = seeing(moved(taught, 10, 0.008F));
    EXPECT_GT(familiarShare(neuron, moved(taught, 20, 0.025F)), 0.9) << count;
    EXPECT_EQ(familiarShare(neuron, moved(taught, 20, 0.3F)), 0) << count;
  }
}

TEST_F(CameraRows, AnOnlyPictureTurnsAwayAnotherScene) {
  const Examples only = things(1);
  EXPECT_EQ(familiarShare(seeing(only), moved(only, 20, 0.05F)), 1);
  EXPECT_EQ(familiarShare(seeing(only), moved(only, 20, 0.3F)), 0);
}

TEST(Embeddings, TheFamiliarShareIsKeptAndSaved) {
  Space space(64);
  Neuron neuron = knowing(space.draw(60));
  const Examples test = space.draw(100);
  for (const float share : {0.5F, 0.8F, 0.99F}) {
    neuron.setFamiliarShare(share);
    EXPECT_NEAR(familiarShare(Neuron::load(neuron.save()), test), share, 0.08);
  }
  EXPECT_REFUSED(neuron.setFamiliarShare(1.5F), "at most 1");
}

TEST(Embeddings, FloatsGrowWithTheExamplesUpToALimit) {
  Space space(384);
  size_t before = 0;
  for (const size_t count : {1, 5, 3000}) {
    Neuron neuron = knowing(space.draw(count, 0, 1));
    neuron.flush();
    EXPECT_GT(neuron.floats(), before);
    EXPECT_LE(before = neuron.floats(), std::min<size_t>(count, 1024) * 384 / 2);
  }
}

TEST(Embeddings, ABudgetAlsoHoldsForClassesThatWereMergedIn) {
  Space space(32);
  Neuron neuron(settingsFrom({.inputSize = 32, .input = "embeddings", .budget = 5000}));
  neuron.merge(knowing(space.draw(300, 0, 1)));
  teach(neuron, space.draw(300, 0, 1));
  EXPECT_LE(neuron.floats(), 5000);
}

TEST(Embeddings, BlankRowsAndEqualClassesGetFiniteAnswers) {
  Space space(8);
  const Examples one = space.draw(1, 0, 1);
  const Examples odd = one + Examples{one.images, {"twin"}} + Examples{Matrix(1, 8), {"blank"}};
  for (const Examples& lesson : {odd, odd + odd + space.draw(30, 0, 2)}) {
    for (const Answer& answer : knowing(lesson).predict((odd + space.noise(3)).images)) {
      EXPECT_THAT(answer.probability, testing::AllOf(testing::Gt(0), testing::Le(1)));
      EXPECT_THAT(answer.familiarity, testing::AllOf(testing::Ge(0), testing::Le(1)));
    }
  }
}

}  // namespace atlas::toy::embeddings_test
