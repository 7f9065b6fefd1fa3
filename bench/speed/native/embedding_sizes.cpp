// Usage: embedding_sizes WIDTH EXAMPLES CLASSES
// Teaches a neuron made-up embeddings, and prints its costs as JSON: seconds of processor time for
// one row or one load, and bytes.
#include <ctime>
#include <iostream>

#include "answers.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/neuron/options.hpp"

namespace {

using atlas::Neuron;

template <typename Work>
double processorSeconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The classes take turns. Each row is its class's centre plus as much noise.
Examples madeUp(size_t width, size_t count, size_t classes) {
  atlas::Random random(0);
  const auto noise = [&](size_t rows) {
    atlas::Matrix all(rows, width);
    for (size_t i = 0; i < rows; ++i) {
      for (float& value : all[i]) value = static_cast<float>(random.uniform(-1, 1));
    }
    return all;
  };
  const atlas::Matrix centres = noise(classes);
  Examples examples{noise(count), {}};
  for (size_t i = 0; i < count; ++i) {
    atlas::addScaled(examples.rows[i], 1, centres[i % classes]);
    examples.labels.push_back(std::to_string(i % classes));
  }
  return examples;
}

nlohmann::json measureSize(size_t width, size_t count, size_t classes) {
  // A small neuron must not grow much meanwhile, so it takes few turns, and often.
  const size_t turns = std::clamp<size_t>(count / 2, 1, 500);
  const size_t repeats = std::max<size_t>(200 / turns, 1);
  const Examples all = madeUp(width, count + turns + 1, classes);
  const auto teach = [&](Neuron& neuron, size_t first, size_t size) {
    neuron.learn(all.rows.view().rowRange(first, size), std::span(all.labels).subspan(first, size));
  };
  const auto ask = [&](const Neuron& neuron, size_t row) {
    return processorSeconds([&] { neuron.predict(all.rows.view().rowRange(row, 1)); });
  };

  Neuron taught(atlas::settingsFrom({.inputSize = width, .input = "embeddings"}));
  const double learning = processorSeconds([&] { teach(taught, 0, count); });
  const atlas::Bytes file = taught.save();
  ask(taught, count);
  double answers = 0;
  double turning = 0;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    Neuron neuron = taught;
    for (size_t row = count; row < count + turns; ++row) {
      turning += ask(neuron, row);
      // That answer has derived all that the last lesson outdated, so this one is an answer alone.
      answers += ask(neuron, row + 1);
      turning += processorSeconds([&] { teach(neuron, row, 1); });
    }
  }
  double loads = 0;
  double firstAnswers = 0;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    std::optional<Neuron> loaded;
    loads += processorSeconds([&] { loaded = Neuron::load(file); });
    if (loaded) firstAnswers += ask(*loaded, count);
  }
  const auto times = static_cast<double>(repeats);
  return {{"learn", learning / static_cast<double>(count)},
          {"answer", answers / times / static_cast<double>(turns)},
          {"turn", turning / times / static_cast<double>(turns)},
          {"load", loads / times},
          {"firstAnswer", firstAnswers / times},
          {"bytes", file.size()}};
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) atlas::fail("expected WIDTH EXAMPLES CLASSES");
    std::cout << measureSize(std::stoul(argv[1]), std::stoul(argv[2]), std::stoul(argv[3])) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
