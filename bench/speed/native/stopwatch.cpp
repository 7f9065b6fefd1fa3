// Usage: stopwatch FOLDER paper|plus|embeddings SIZE THREADS times|shortcuts
// Teaches a neuron SIZE worlds of MNIST or classes of CLINC150, and prints figures as JSON: seconds
// for one row, and bytes. One process measures one neuron, for the sake of its peak memory.
#include <chrono>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "atlas/math/threads.hpp"
#include "atlas/neuron/neuron.hpp"
#include "workloads.hpp"

namespace {

using atlas::Answer;
using atlas::ConstView;
using atlas::Neuron;

constexpr size_t kLearnBatch = 128;
constexpr size_t kAskBatch = 1000;
constexpr size_t kAskedAlone = 1024;

/// One thread's time on the processor is less disturbed by other programs than the clock is.
double now() {
  if (atlas::threads() == 1) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double secondsOf(const std::function<void()>& work) {
  const double start = now();
  work();
  return now() - start;
}

/// A line of Linux's account of this process. Elsewhere it is NaN.
double bytesOf(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == name && status >> word) return std::stod(word) * 1024;
  }
  return std::nan("");
}

double timeLearning(Neuron& neuron, const Workload& work) {
  double seconds = 0;
  for (size_t first = 0; first < work.lessons; first += kLearnBatch) {
    const Examples some = work.range(first, std::min(kLearnBatch, work.lessons - first));
    seconds += secondsOf([&] { neuron.learn(some.rows, some.labels); });
  }
  return (seconds + secondsOf([&] { neuron.flush(); })) / static_cast<double>(work.lessons);
}

/// The faster of two passes, since the first makes the caches.
double timePredict(const Neuron& neuron, ConstView rows, size_t batch, size_t top) {
  const auto pass = [&] {
    for (size_t first = 0; first < rows.rows(); first += batch)
      neuron.predictTop(rows.rowRange(first, std::min(batch, rows.rows() - first)), top);
  };
  return std::min(secondsOf(pass), secondsOf(pass)) / static_cast<double>(rows.rows());
}

/// Predicting a row and then learning it.
double timeTurns(Neuron neuron, const Examples& stream) {
  const auto turns = [&] {
    for (size_t i = 0; i < kAskedAlone; ++i) {
      const ConstView row = stream.rows.view().rowRange(i, 1);
      neuron.predict(row);
      neuron.learn(row, std::span(stream.labels).subspan(i, 1));
    }
  };
  return secondsOf(turns) / kAskedAlone;
}

nlohmann::json changesByShortcuts(const Neuron& neuron, const Examples& asked) {
  Neuron exhaustive = neuron;
  exhaustive.setExhaustive(true);
  const std::vector<Answer> slow = exhaustive.predictTop(asked.rows, 1);
  const auto count = static_cast<double>(slow.size());
  double labels = 0;
  double familiar = 0;
  std::vector<float> moved;
  for (const Answer& fast : neuron.predictTop(asked.rows, 1)) {
    const Answer& other = slow[moved.size()];
    labels += fast.label != other.label ? 1 : 0;
    familiar += fast.familiar != other.familiar ? 1 : 0;
    moved.push_back(std::abs(fast.probability - other.probability));
  }
  std::ranges::sort(moved);
  return {{"labels", labels / count},
          {"familiar", familiar / count},
          {"usuallyMoved", moved[moved.size() * 99 / 100]},
          {"mostMoved", moved.back()},
          {"exhaustive",
           timePredict(exhaustive, asked.rows.view().rowRange(0, kAskBatch), kAskBatch, 1)}};
}

nlohmann::json measure(const std::vector<std::string>& words) {
  const size_t size = std::stoul(words[2]);
  const Workload work =
      words[1] == "embeddings" ? intents(words[0], size) : digits(words[0], words[1], size);
  const Examples asked = work.range(work.lessons, work.questions);
  atlas::setThreads(std::stoul(words[3]));
  std::ofstream("/proc/self/clear_refs") << 5;  // Forgets the peak of reading the data.
  const double dataBytes = bytesOf("VmRSS:");

  Neuron neuron(work.settings);
  nlohmann::json figures{{"learn", timeLearning(neuron, work)}};
  figures["batched"] = timePredict(neuron, asked.rows, kAskBatch, 1);
  figures["accuracy"] = static_cast<double>(neuron.countCorrect(asked.rows, asked.labels)) /
                        static_cast<double>(work.questions);
  size_t saved = 0;
  neuron.saveTo([&](std::span<const uint8_t> piece) { saved += piece.size(); });
  figures["bytes"] = saved;
  figures["peakBytes"] = bytesOf("VmHWM:") - dataBytes;
  if (words[4] == "shortcuts") {
    figures.update(changesByShortcuts(neuron, asked));
  } else {
    figures["alone"] = timePredict(neuron, asked.rows.view().rowRange(0, kAskedAlone), 1, SIZE_MAX);
    figures["turn"] = timeTurns(neuron, asked);
  }
  return figures;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 6) atlas::fail("expected FOLDER KIND SIZE THREADS JOB");
    std::cout << measure({argv + 1, argv + argc}) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
