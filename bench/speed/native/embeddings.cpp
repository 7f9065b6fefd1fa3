// Usage: embeddings FOLDER SPLIT INPUT CLASSES THREADS [answers | turns]
// Teaches a neuron 100 embeddings of each class and prints its costs as JSON: seconds for one row,
// and bytes. FOLDER is what bench/speed/python/embed.py writes, and SPLIT the rows to ask.
#include <iostream>

#include "answers.hpp"
#include "atlas/files/files.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/options.hpp"
#include "memory.hpp"

namespace {

using atlas::Neuron;

constexpr size_t kWidth = 384;
constexpr size_t kIntents = 150;
constexpr size_t kLearnBatch = 128;
constexpr size_t kMostAsked = 4500;

template <typename Number>
std::vector<Number> numbersIn(const std::string& file) {
  std::vector<Number> numbers(atlas::fileSize(file, 1000) / sizeof(Number));
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(numbers.data()),
            std::ssize(numbers) * ptrdiff_t{sizeof(Number)});
  return numbers;
}

/// At most `most` rows of the first intents, shuffled. For more classes than there are intents,
/// each hundred is the first hundred with its columns in another order.
Examples examplesOf(const std::string& stem, size_t classes, size_t most = SIZE_MAX) {
  const std::vector<float> numbers = numbersIn<float>(stem + ".f32");
  const std::vector<uint32_t> intents = numbersIn<uint32_t>(stem + ".u32");
  const size_t used = classes <= kIntents ? classes : 100;
  const atlas::Rows rows =
      atlas::rowsWhere(intents.size(), [&](size_t i) { return intents[i] < used; });
  std::vector<atlas::Rows> orders{atlas::rowsBetween(0, kWidth)};
  while (orders.size() < classes / used)
    orders.push_back(atlas::Random(orders.size()).permutation(kWidth));

  atlas::Rows chosen = atlas::Random(0).permutation(rows.size() * orders.size());
  chosen.resize(std::min(most, chosen.size()));
  Examples examples{atlas::Matrix(chosen.size(), kWidth), {}};
  for (size_t i = 0; i < chosen.size(); ++i) {
    const size_t row = rows[chosen[i] % rows.size()];
    const size_t order = chosen[i] / rows.size();
    for (size_t k = 0; k < kWidth; ++k)
      examples.rows[i][k] = numbers[row * kWidth + orders[order][k]];
    examples.labels.push_back(std::to_string(order * used + intents[row]));
  }
  return examples;
}

void teach(Neuron& neuron, const Examples& examples, size_t first, size_t count) {
  neuron.learn(examples.rows.view().rowRange(first, count),
               std::span(examples.labels).subspan(first, count));
}

nlohmann::json measure(const std::vector<std::string>& words) {
  const size_t classes = std::stoul(words[3]);
  const std::string job = words.size() > 5 ? words[5] : "";
  const Examples training = examplesOf(words[0] + "/train", classes);
  const Examples asked = examplesOf(words[0] + "/" + words[1], classes, kMostAsked);
  atlas::setThreads(std::stoul(words[4]));
  atlas::Options options{.inputSize = kWidth, .input = words[2]};
  if (words[2] == "features") options.sample = atlas::ColumnSurvey(training.rows);
  forgetPeak();

  Neuron neuron(settingsFrom(options));
  const size_t rows = training.labels.size();
  const double learning = secondsOf([&] {
    for (size_t first = 0; first < rows; first += kLearnBatch)
      teach(neuron, training, first, std::min(kLearnBatch, rows - first));
    neuron.flush();
  });
  nlohmann::json costs{{"learn", learning / static_cast<double>(rows)},
                       {"firstAnswer", timePredict(neuron, asked.rows, 1, 1)}};
  costs["score"] = leastOf(2, [&] { return timePredict(neuron, asked.rows, SIZE_MAX, 1000, 1); });
  costs["accuracy"] = static_cast<double>(neuron.countCorrect(asked.rows, asked.labels)) /
                      static_cast<double>(asked.labels.size());
  if (job == "answers") {
    const size_t data = (training.rows.size() + asked.rows.size()) * sizeof(float);
    costs.update(memoryOf(neuron, static_cast<double>(data)));
    costs.update(timeAnswers(neuron, asked.rows));
  }
  if (job == "turns") {
    const std::string other = words[1] == "test" ? "validation" : "test";
    costs["alone"] = leastOf(3, [&] { return timePredict(neuron, asked.rows, 2000, 1); });
    // Both splits, so that even ten classes have enough rows.
    Examples both = examplesOf(words[0] + "/" + other, classes, kMostAsked);
    both.rows.append(asked.rows);
    both.labels.insert(both.labels.end(), asked.labels.begin(), asked.labels.end());
    costs["turn"] = timeTurns(neuron, both, 500);
  }
  return costs;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 6) atlas::fail("expected FOLDER SPLIT INPUT CLASSES THREADS");
    std::cout << measure({argv + 1, argv + argc}) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
