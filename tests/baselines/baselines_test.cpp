#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <set>

#include "atlas/baselines/gaussians.hpp"
#include "atlas/baselines/methods.hpp"
#include "atlas/baselines/replay.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::baselines_test {
namespace {

using testing::ElementsAre;

constexpr size_t kInputs = 53;  // More than one strip of the backward pass.
constexpr size_t kClasses = 4;
constexpr std::array<size_t, 5> kLabels{0, 1, 3, 1, 0};

Matrix noise(size_t rows, size_t cols, uint64_t seed) {
  Random random(seed);
  Matrix matrix(rows, cols);
  for (size_t i = 0; i < rows; ++i) {
    for (float& value : matrix[i]) value = random.gaussian();
  }
  return matrix;
}

double logSoftmax(ConstRow logits, size_t label, double temperature, const ClassMask& mask) {
  double sum = 0;
  for (size_t c = 0; c < logits.size(); ++c) sum += mask[c] ? std::exp(logits[c] / temperature) : 0;
  return logits[label] / temperature - std::log(sum);
}

/// Compares backpropagation with central differences of the mean of rowLoss(logits, row).
void expectGradient(const std::function<double(ConstRow, size_t)>& rowLoss,
                    const std::function<void(ConstView, View)>& errorsOf) {
  Network network(kInputs, kClasses, Random(1));
  const Matrix images = noise(kLabels.size(), kInputs, 2);
  Matrix errors(kLabels.size(), kClasses);
  Matrix gradient = network.zeros();
  errorsOf(network.forward(images), errors);
  network.backward(errors, gradient[0]);

  const auto lossAt = [&](float& parameter, float value) {
    const float original = std::exchange(parameter, value);
    const ConstView logits = network.forward(images);
    parameter = original;
    double sum = 0;
    for (size_t i = 0; i < logits.rows(); ++i) sum += rowLoss(logits[i], i);
    return sum / kLabels.size();
  };
  // A step now and then crosses the kink of a ReLU, so a few may disagree: far fewer than the
  // smallest group of parameters, the biases of the last layer, which are all checked.
  constexpr float kStep = 3e-4F;
  const size_t count = gradient.cols();
  size_t wrong = 0;
  size_t large = 0;
  for (size_t i = 0; i < count; i += i + 32 < count ? 13 : 1) {
    float& parameter = network.parameters()[i];
    const double slope =
        (lossAt(parameter, parameter + kStep) - lossAt(parameter, parameter - kStep)) / (2 * kStep);
    wrong += std::abs(slope - gradient[0][i]) > 1e-3 ? 1 : 0;
    large += std::abs(slope) > 5e-3 ? 1 : 0;
  }
  EXPECT_LE(wrong, 2);
  EXPECT_GT(large, 200);
}

TEST(Network, CrossEntropyGradientIsNumericallyRight) {
  for (const ClassMask& mask : {ClassMask(kClasses, true), ClassMask{true, true, false, true}}) {
    expectGradient(
        [&](ConstRow logits, size_t i) { return -0.8 * logSoftmax(logits, kLabels[i], 1, mask); },
        [&](ConstView logits, View out) { crossEntropyErrors(logits, kLabels, 0.8F, out, mask); });
  }
}

TEST(Network, SquaredErrorGradientIsNumericallyRight) {
  const Matrix targets = noise(kLabels.size(), kClasses, 3);
  expectGradient(
      [&](ConstRow logits, size_t i) {
        double sum = 0;
        for (size_t c = 0; c < kClasses; ++c) sum += std::pow(logits[c] - targets[i][c], 2);
        return 0.5 * sum / kClasses;
      },
      [&](ConstView logits, View out) { squaredErrors(logits, targets, 0.5F, out); });
}

TEST(Network, DistillationGradientIsNumericallyRight) {
  const Matrix teacher = noise(kLabels.size(), kClasses, 3);
  const ClassMask mask{true, false, true, true};
  expectGradient(
      [&](ConstRow logits, size_t i) {
        double sum = 0;
        for (const size_t c : {0, 2, 3}) {
          sum -= std::exp(logSoftmax(teacher[i], c, 2, mask)) * logSoftmax(logits, c, 2, mask);
        }
        return 3 * sum;
      },
      [&](ConstView logits, View out) { addDistillationErrors(logits, teacher, 2, 3, out, mask); });
}

TEST(Network, SquaresEachExamplesGradient) {
  Network network(kInputs, kClasses, Random(1));
  const Matrix images = noise(3, kInputs, 2);
  const Matrix errors = noise(3, kClasses, 3);
  Matrix gradient = network.zeros();
  std::vector<float> expected(gradient.cols());
  for (size_t row = 0; row < 3; ++row) {
    network.forward(images.view().rowRange(row, 1));
    network.backward(errors.view().rowRange(row, 1), gradient[0]);
    for (size_t i = 0; i < expected.size(); ++i) expected[i] += gradient[0][i] * gradient[0][i];
  }
  network.forward(images);
  network.backwardSquared(errors, gradient[0]);
  const float size = squaredNorm(expected);
  addScaled(expected, -1, gradient[0]);
  EXPECT_LT(squaredNorm(expected), 1e-10F * size);
}

TEST(Buffer, KeepsAFairSampleAndDrawsWithoutRepeats) {
  Buffer buffer(400, Random(1));
  for (size_t i = 0; i < 4000; ++i) {
    const std::array image{static_cast<float>(i)};
    const std::array logit{-image[0]};
    buffer.offer(asConstView(image), std::array{i}, asConstView(logit));
  }
  Memories drawn;
  ASSERT_EQ(buffer.draw(1000, drawn), 400);
  EXPECT_EQ(std::set(drawn.labels.begin(), drawn.labels.end()).size(), 400);
  std::array<double, 4> quarters{};
  for (size_t i = 0; i < 400; ++i) {
    ASSERT_EQ(drawn.images[i][0], static_cast<float>(drawn.labels[i]));
    ASSERT_EQ(drawn.logits[i][0], -drawn.images[i][0]);
    ++quarters[drawn.labels[i] / 1000];
  }
  EXPECT_THAT(quarters, testing::Each(testing::DoubleNear(100, 25)));
}

TEST(Agem, TakesNoStepAgainstAFinishedTask) {
  const Matrix image = noise(1, kInputs, 1);
  const auto answerAfterContradiction = [&](Learner&& learner) {
    const std::array<size_t, 1> before{0};
    const std::array<size_t, 1> after{1};
    for (size_t i = 0; i < 20; ++i) learner.learn(image, before);
    learner.endTask({0, [&](const BatchVisitor& visit) { visit(image, before); }});
    for (size_t i = 0; i < 40; ++i) learner.learn(image, after);
    return learner.classify(image)[0];
  };
  const NetworkSettings settings{.inputSize = kInputs, .classes = 2, .rate = 0.01F, .buffer = 1};
  EXPECT_EQ(answerAfterContradiction(Sgd(settings)), 1);
  EXPECT_EQ(answerAfterContradiction(Agem(settings)), 0);
}

TEST(Gaussians, ScoreTheLogLikelihood) {
  // Each class is its mean ± v, so Σ = vᵀv + εI, whose inverse and determinant are known.
  constexpr size_t kSize = 150;
  constexpr float kRidge = 2;
  const Matrix means = noise(2, kSize, 1);
  const Matrix v = noise(1, kSize, 2);
  Gaussians gaussians(kSize);
  for (size_t i = 0; i < 300; ++i) {
    Matrix image(means.view().rowRange(i % 2, 1));
    addScaled(image[0], i % 4 < 2 ? 1 : -1, v[0]);
    gaussians.learn(image[0], i % 2);
  }
  const Matrix query = noise(1, kSize, 3);
  Matrix scores(1, 2);
  fill(scores, -1e9F);
  gaussians.score(query, kRidge, scores);

  const double length = squaredNorm(v[0]);
  EXPECT_NEAR(gaussians.variance(), length / kSize, 1e-3);
  const double epsilon = kRidge;
  const double logDeterminant = (kSize - 1) * std::log(epsilon) + std::log(epsilon + length);
  for (size_t c = 0; c < 2; ++c) {
    Matrix gap = query;
    addScaled(gap[0], -1, means[c]);
    const double along = std::pow(dot(gap[0], v[0]), 2) / (epsilon + length);
    EXPECT_NEAR(scores[0][c], -(logDeterminant + (squaredNorm(gap[0]) - along) / epsilon) / 2,
                0.01);
  }
}

TEST(Methods, CountFloatsAsTheArticleDoes) {
  const auto floats = [](const char* name) {
    MethodOptions options;
    options.set("buffer", "3");
    const auto learner = findMethod(name).create({784, 10}, options);
    learner->learn(noise(kLabels.size(), 784, 1), kLabels);
    return learner->floats();
  };
  EXPECT_EQ(floats("sgd"), 89'610);
  EXPECT_EQ(floats("er"), 89'610 + 3 * 785);
  EXPECT_EQ(floats("der"), 89'610 + 3 * 794);
  EXPECT_EQ(floats("derpp"), 89'610 + 3 * 795);
}

TEST(Methods, AllLearnTwoTasksOfAnyLabels) {
  // The second task's labels are the lower ones, so a learner cannot get by with arrival order.
  const Matrix images = noise(4, 64, 1);
  const std::array<size_t, 4> labels{3, 2, 1, 0};
  for (const Method& method : methods()) {
    const auto learner = method.create({64, 4, Family::split}, {});
    for (size_t world = 0; world < 2; ++world) {
      const size_t count = 2 + 2 * world;
      const Boundary task{world, [&](const BatchVisitor& visit) {
                            for (size_t i = 0; i < 60; ++i) {
                              visit(images.view().rowRange(0, count),
                                    LabelSpan(labels).first(count));
                            }
                          }};
      learner->beginTask(task);
      task.revisit([&](ConstView batch, LabelSpan truth) { learner->learn(batch, truth); });
      learner->endTask(task);
    }
    learner->endStream();
    EXPECT_THAT(learner->classify(images), ElementsAre(3, 2, 1, 0)) << method.name;
  }
}

}  // namespace
}  // namespace atlas::baselines_test
