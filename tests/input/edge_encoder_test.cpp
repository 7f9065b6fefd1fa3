#include "atlas/input/edge_encoder.hpp"

#include <cmath>

#include "atlas/neuron/options.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::edge_encoder_test {

/// A soft bar through the middle of the picture, `shift` of the side away from it.
std::vector<float> bar(size_t side, double angle, double shift = 0) {
  std::vector<float> picture(side * side);
  const auto centred = [side](size_t at) {
    return (static_cast<double>(at) + 0.5) / static_cast<double>(side) - 0.5;
  };
  for (size_t at = 0; at < picture.size(); ++at) {
    const double x = centred(at % side);
    const double y = centred(at / side);
    const double off = (x * std::cos(angle) + y * std::sin(angle) - shift) / 0.06;
    picture[at] = static_cast<float>(std::exp(-off * off - std::pow((x * x + y * y) / 0.1, 4)));
  }
  return picture;
}

Matrix encoded(const std::vector<float>& picture) {
  return EdgeEncoder(picture.size(), Straighten::nothing).encode(asConstView(picture));
}

float likeness(ConstRow a, ConstRow b) {
  return dot(a, b) / std::sqrt(squaredNorm(a) * squaredNorm(b));
}

TEST(EdgeEncoder, MindsAStrokesDirectionMoreThanItsPlace) {
  const Matrix upright = encoded(bar(28, 0));
  EXPECT_GT(likeness(upright[0], encoded(bar(28, 0, 0.04))[0]), 0.9);
  EXPECT_LT(likeness(upright[0], encoded(bar(28, 1.57))[0]), 0.6);
}

TEST(EdgeEncoder, ReadsTheSameAtAnySizeAndBrightness) {
  const Matrix usual = encoded(bar(28, 1));
  EXPECT_GT(likeness(usual[0], encoded(bar(100, 1))[0]), 0.99);
  EXPECT_GT(likeness(usual[0], encoded(bar(16, 1))[0]), 0.95);
  std::vector<float> bright = bar(28, 1);
  scale(bright, 255, bright);
  EXPECT_NEAR(likeness(usual[0], encoded(bright)[0]), 1, 1e-5);
  EXPECT_EQ(squaredNorm(encoded(std::vector<float>(784))[0]), 0);
}

TEST(Drawings, AreExplainedAsInkOfTheirOwnSize) {
  constexpr size_t kSide = 40;
  Neuron neuron(settingsFrom({.inputSize = kSide * kSide, .input = "drawings"}));
  for (const double angle : {0.0, 0.2, 0.4, 1.4, 1.6}) {
    neuron.learn(asConstView(bar(kSide, angle)), std::vector<std::string>{angle < 1 ? "|" : "-"});
  }
  std::vector<float> asked = bar(kSide, 0.3);
  const Explanation why = Neuron::load(neuron.save()).explain(asked, "|");
  signedRoot(asked, asked);
  EXPECT_GT(likeness(why.input, asked), 0.98);
  EXPECT_NEAR(squaredNorm(why.input), 1, 0.1);
  EXPECT_GT(likeness(why.reconstructions[2], asked), likeness(why.reconstructions[0], asked));
  EXPECT_EQ(why.landmark.size(), asked.size());
  EXPECT_NEAR(why.unexplained.back(), why.evidence.distances.chart, 1e-4);
}

TEST(Drawings, MustBeGreySquares) {
  for (const size_t size : {9, 783, 3072}) {
    EXPECT_REFUSED(settingsFrom({.inputSize = size, .input = "drawings"}), "grey square pictures");
  }
}

}  // namespace atlas::toy::edge_encoder_test
