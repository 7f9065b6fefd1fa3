// What `familiar` and the probabilities say after few examples, and after repeated ones.
#include <cstdlib>
#include <map>

#include "atlas/pictures/digit.hpp"
#include "atlas/pictures/variations.hpp"
#include "atlas/readers/idx.hpp"
#include "input/stripes.hpp"

namespace atlas::toy::familiarity_test {

constexpr size_t kPixels = 784;

/// The first `each` of every digit, from row `first` of MNIST's training set on.
Examples digits(size_t each, size_t first = 0) {
  static const Dataset kMnist =
      readIdx(std::filesystem::path(std::getenv("ATLAS_MNIST")) / "train-images-idx3-ubyte");
  std::map<int, size_t> counts;
  const Rows rows = rowsWhere(kMnist.size(), [&](size_t row) {
    return row >= first && counts[kMnist.labels[row]]++ < each;
  });
  return {kMnist.images(rows), kMnist.labelTexts(rows)};
}

Examples unseenDigits() { return digits(50, 50'000); }

/// Each example as a burst of frames, which a camera has moved by part of a pixel.
Examples filmed(const Examples& examples, size_t frames) {
  Random random(1);
  Examples film{Matrix(examples.size() * frames, kPixels), {}};
  for (size_t row = 0; row < film.images.rows(); ++row) {
    const ConstRow still = examples.images[row / frames];
    const auto share = static_cast<float>(random.uniform(0, 0.4));
    const size_t shift = random.below(2) == 0 ? 1 : 28;
    scale(film.images[row], 1 - share, still);
    addScaled(film.images[row].first(kPixels - shift), share, still.subspan(shift));
    film.labels.push_back(examples.labels[row / frames]);
  }
  return film;
}

/// Grey noise, and specks of ink, in turn.
Matrix noise(size_t width) {
  Random random(2);
  Matrix rows(100, width);
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (float& x : rows[row]) {
      const auto grey = static_cast<float>(random.uniform());
      x = row % 2 == 0 ? grey : std::floor(grey + 0.15F);
    }
  }
  return rows;
}

template <typename Field>
double meanAnswer(const Neuron& neuron, ConstView rows, Field Answer::* field) {
  double sum = 0;
  for (const Answer& answer : neuron.predict(rows)) sum += answer.*field;
  return sum / static_cast<double>(rows.rows());
}

double familiar(const Neuron& neuron, ConstView rows) {
  return meanAnswer(neuron, rows, &Answer::familiar);
}

FOR_EACH_PRESET(SlowFamiliarity);

TEST_P(SlowFamiliarity, NoiseIsUnfamiliarAfterOneOrFiveDigitsAClass) {
  for (const size_t each : {1, 5}) {
    const Neuron neuron = taught(Settings::preset(GetParam(), kPixels), digits(each));
    EXPECT_GT(familiar(neuron, unseenDigits().images), 0.9);
    EXPECT_EQ(familiar(neuron, noise(kPixels)), 0);
    for (const Answer& answer : neuron.predict(noise(kPixels))) EXPECT_LT(answer.probability, 0.97);
  }
}

TEST_P(SlowFamiliarity, RepeatsAndFramesDoNotMakeItStricter) {
  const Settings usual = Settings::preset(GetParam(), kPixels);
  for (const size_t each : {1, 5, 20, 200}) {
    SCOPED_TRACE(each);
    const Examples once = digits(each);
    for (const Examples& stream : {once + once, filmed(once, each < 200 ? 10 : 3)}) {
      const Neuron neuron = taught(usual, stream, 128);
      EXPECT_GT(familiar(neuron, unseenDigits().images), 0.88);
      EXPECT_EQ(familiar(neuron, noise(kPixels)), 0);
    }
  }
}

TEST_P(SlowFamiliarity, TheFamiliarShareIsKept) {
  Neuron neuron = taught(Settings::preset(GetParam(), kPixels), digits(1000).part(0, 8000), 128);
  for (const float share : {0.5F, 0.8F, 0.99F}) {
    neuron.setFamiliarShare(share);
    // It keeps a little more, since the limit is from examples that met a younger neuron.
    EXPECT_THAT(
        1 - familiar(neuron, digits(200, 50'000).images),
        testing::AllOf(testing::Le(1.1 * (1 - share)), testing::Ge(0.6 * (1 - share) - 0.006)));
  }
}

TEST(SlowProbabilities, AreHonestFromAFewDigits) {
  for (const size_t each : {1, 5, 20}) {
    const Neuron neuron = taught(Settings::plus(kPixels), digits(each));
    EXPECT_NEAR(meanAnswer(neuron, unseenDigits().images, &Answer::probability),
                accuracy(neuron, unseenDigits()), each == 1 ? 0.2 : 0.12);
  }
}

FOR_EACH_PRESET(Familiarity);

TEST_P(Familiarity, AFarInputIsUnfamiliarAfterOneExampleAClass) {
  Settings features = settings();
  features.useInput("features");
  World world(1);
  Neuron neuron(features);
  for (const char* label : {"0", "1", "2"}) teach(neuron, world.draw(40).only({label}).part(0, 1));
  Examples test = world.draw(40).only({"0", "1", "2"});
  EXPECT_GT(familiar(neuron, test.images), 0.9);
  for (size_t row = 0; row < test.size(); ++row) scale(test.images[row], 1e6F, test.images[row]);
  EXPECT_EQ(familiar(neuron, test.images), 0);
}

/// By a hand that misplaces each corner by up to a twentieth.
std::vector<float> drawnAnew(Stroke shape, Random& random) {
  for (auto& [x, y] : shape) {
    x += random.uniform(-5, 5);
    y += random.uniform(-5, 5);
  }
  return digitFromStrokes({&shape, 1});
}

TEST(Drawings, OfVeryUnlikeClassesTurnScribblesAway) {
  const std::map<std::string, Stroke> shapes{{"-", {{0, 50}, {50, 50}, {100, 50}}},
                                             {"1", {{50, 0}, {50, 50}, {50, 100}}}};
  Random random(1);
  Matrix scribbles;
  while (scribbles.rows() < 40) {
    Stroke stroke(12);
    for (Point& point : stroke) point = {random.uniform(0, 100), random.uniform(0, 100)};
    scribbles.append(asConstView(drawnAnew(stroke, random)));
  }
  const auto drawings = [&](size_t each, size_t bentCopies) {
    Examples all;
    for (const auto& [label, shape] : shapes) {
      for (size_t i = 0; i < each; ++i) {
        const std::vector<float> drawing = drawnAnew(shape, random);
        all.images.append(asConstView(drawing));
        if (bentCopies > 0) all.images.append(variations(drawing, bentCopies, i));
      }
      all.labels.resize(all.images.rows(), label);
    }
    return all;
  };
  for (const size_t bentCopies : {0, 15}) {
    SCOPED_TRACE(bentCopies);
    const Neuron neuron =
        taught(settingsFrom({.inputSize = kPixels, .input = "drawings"}), drawings(3, bentCopies));
    EXPECT_GE(familiar(neuron, drawings(20, 0).images), 0.85);
    EXPECT_LE(familiar(neuron, scribbles), 0.25);
  }
}

TEST(Photographs, AreNotSureOfLabelsThatAreCoinFlips) {
  Settings settings = settingsFrom({.inputSize = kPhotoSize, .input = "photographs"});
  settings.layer.prototypes = 16;
  Examples stream = stripes(40, 1);
  for (size_t row = 0; row < stream.size(); ++row) stream.labels[row] = row % 4 < 2 ? "a" : "b";
  for (const size_t count : {4, 40}) {
    Neuron neuron = taught(settings, stream.part(0, count));
    neuron.flush();
    EXPECT_LT(meanAnswer(neuron, stripes(100, 2).images, &Answer::probability), 0.8) << count;
  }
}

}  // namespace atlas::toy::familiarity_test
