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
  return taught(settingsFrom({.inputSize = examples.images.cols(), .input = "embeddings"}),
                examples);
}

double familiarShare(const Neuron& neuron, const Examples& examples) {
  const std::vector<Answer> answers = neuron.predict(examples.images);
  return static_cast<double>(std::ranges::count_if(answers, &Answer::familiar)) /
         static_cast<double>(answers.size());
}

std::vector<std::string> labelsFor(const Neuron& neuron, const Examples& examples) {
  return pick(neuron.labels(), neuron.classify(examples.images));
}

/// The formulas of docs/algorithm.md, from the examples themselves, for classes of equal size.
class Formulas {
 public:
  Formulas(const Examples& examples, size_t classes)
      : size_(static_cast<double>(examples.size()) / static_cast<double>(classes)), own_(classes) {
    Vectors offsets;
    for (size_t label = 0; label < classes; ++label) {
      for (const Vector& x : rowsOf(examples.only({std::to_string(label)}).images))
        own_[label].push_back(unit(x));
      means_.push_back(meanOf(own_[label]));
      for (Vector& x : own_[label]) offsets.push_back(x = minus(x, means_[label]));
    }
    centre_ = meanOf(means_);
    for (Vector& mean : means_) mean = minus(mean, centre_);
    metric_ = scatterOf(offsets);
    const auto width = static_cast<double>(centre_.size());
    const double freedom = (size_ - 1) * static_cast<double>(classes);
    double scatter = 0;
    for (const Vector& x : offsets) scatter += inner(x, x);
    const double ridge = scatter / freedom * (0.2 + freedom / width);
    for (size_t i = 0; i < metric_.size(); ++i) {
      for (double& value : metric_[i]) value /= ridge;
      metric_[i][i] += 1;
    }
    for (const Vectors* rows : {&offsets, &means_}) {
      for (const Vector& x : *rows)
        slack_ += 1.5 * inner(x, solve(metric_, x)) / static_cast<double>(rows->size());
    }
  }

  /// Before the factor of sharpness.
  Vector costs(ConstRow input) const {
    const Vector z = minus(unit(vectorOf(input)), centre_);
    Vector all;
    for (size_t label = 0; label < own_.size(); ++label) {
      const Vectors metric = with(metric_, label);
      const auto product = [&](const Vector& u, const Vector& v) {
        return inner(u, solve(metric, v));
      };
      const Vector& m = means_[label];
      all.push_back(std::log(product(minus(z, m), minus(z, m)) / 1e-4) / 2 + 1 -
                    product(z, m) / std::sqrt(product(z, z) * product(m, m)) +
                    0.7 * (1 - 1 / std::sqrt(size_)));
    }
    Rows order = rowsBetween(0, all.size());
    std::ranges::sort(order, {}, [&](size_t label) { return all[label]; });
    const double lead = all[order[1]] - all[order[0]];
    const Vector line = minus(means_[order[0]], means_[order[1]]);
    const Vector normal = solve(with(with(metric_, order[0]), order[1]), line);
    const double place =
        inner(normal, minus(minus(z, means_[order[1]]), line, 0.5)) / inner(normal, line);
    const double gain = 0.65 * std::max(1 - lead / 0.3, 0.0) *
                        std::clamp((size_ - 5) / 15, 0.0, 1.0) * (place - lead);
    for (double& cost : all) cost += std::abs(gain) / 2;
    all[order[0]] -= gain / 2;
    all[order[1]] += gain / 2;
    return all;
  }

 private:
  Vectors with(Vectors metric, size_t label) const {
    const Vectors scatter = scatterOf(own_[label]);
    for (size_t i = 0; i < metric.size(); ++i)
      metric[i] = minus(metric[i], scatter[i], -1 / slack_);
    return metric;
  }

  double size_;
  std::vector<Vectors> own_;
  Vectors means_;
  Vector centre_;
  Vectors metric_;
  double slack_ = 0;
};

TEST(Embeddings, ScoresFollowTheFormulasWithFewAxesAndWithMany) {
  for (const size_t count : {3, 12}) {
    Space space(32, 0.25F);
    const Examples lesson = space.draw(count, 0, 3);
    // Each class is in part on a page and in part waiting, so its charts must be pooled.
    Neuron neuron = knowing(lesson.part(0, 6));
    neuron.flush();
    teach(neuron, lesson.part(6, lesson.size() - 6));
    const Formulas formulas(lesson, 3);
    const Examples test = space.draw(2, 0, 3);
    float runoffs = 0;
    for (size_t row = 0; row < test.size(); ++row) {
      Vector scores = formulas.costs(test.images[row]);
      for (double& score : scores) score *= -neuron.weights().chart;
      const Answer answer = neuron.predict(asConstView(test.images[row]))[0];
      for (const RankedClass& each : answer.ranking) {
        EXPECT_NEAR(each.score(), scores[each.label], 0.01);
      }
      runoffs += neuron.explain(test.images[row], "0").terms.back().distance;
    }
    EXPECT_EQ(runoffs > 0, count > 5);
  }
}

TEST(Embeddings, ASmallClassAmongLargeOnesIsFound) {
  Space space(64, 0.4F);
  const Neuron neuron = knowing(space.draw(100, 0, 5) + space.draw(5, 5, 6));
  EXPECT_GT(accuracy(neuron, space.draw(200, 5, 6)), 0.9);
  EXPECT_GT(accuracy(neuron, space.draw(40, 0, 5)), 0.9);
}

TEST(Embeddings, NeitherForgettingNorMergingLeavesATrace) {
  // More examples and numbers than a chart has directions, so that charts have to drop some.
  Space space(96, 0.2F);
  const Examples all = space.draw(100);
  const Examples test = space.draw(50);
  Neuron whole = knowing(all);
  ASSERT_LT(accuracy(whole, test), 0.99);
  Neuron merged = knowing(all.part(0, 100));
  merged.merge(knowing(all.part(100, 500)));
  EXPECT_EQ(labelsFor(merged, test), labelsFor(whole, test));

  whole.flush();
  const Neuron before = whole;
  const Entry& gone = before.entry(0, "2");
  whole.forgetLabel("2");
  EXPECT_EQ(labelsFor(whole, test), labelsFor(knowing(all.only({"0", "1", "3", "4", "5"})), test));
  const Bytes file = whole.save();
  for (const ConstView rows : {gone.chart()->frame(), gone.keptRows()}) {
    for (size_t i = 0; i < rows.rows(); ++i) {
      const std::span wanted(reinterpret_cast<const uint8_t*>(rows[i].data()), 16);
      EXPECT_TRUE(std::ranges::search(file, wanted).empty());
    }
  }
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
  for (const size_t count : {1, 5, 50}) {
    const Examples once = space.draw(count);
    const Neuron plain = knowing(once);
    for (const Examples& repeated : {once + once, space.shaken(once, 8, 0.1F)}) {
      const Neuron neuron = knowing(repeated);
      EXPECT_GT(familiarShare(neuron, test), familiarShare(plain, test) - 0.04) << count;
      EXPECT_LT(neuron.weights().chart, 1.1 * plain.weights().chart) << count;
    }
  }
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
  for (const size_t count : {1, 5, 300}) {
    Neuron neuron = knowing(space.draw(count, 0, 1));
    neuron.flush();
    EXPECT_GT(neuron.floats(), before);
    EXPECT_LE(before = neuron.floats(), std::min<size_t>(2 * count * 384, 60'000));
  }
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
