#pragma once

#include <ctime>
#include <functional>
#include <vector>

#include "atlas/neuron/neuron.hpp"
#include "commands.hpp"

namespace atlas::cli {

struct TestFirstOptions {
  bool on = false;
  bool json = false;
  uint64_t reportEvery = 1000;
  uint64_t saveEvery = 0;  ///< 0 to save only at the end.
};

/// `--test-first`, and the options that need it.
void addTestFirstOptions(CLI::App& command, TestFirstOptions& options);

/// Names a label that the step found contradicted, and suggests `--follow`.
std::string contradictionNote(const Step& step);

/// Answers each row before it is learned, and keeps the score.
class TestFirst {
 public:
  /// `save` is called every `saveEvery` rows.
  TestFirst(const TestFirstOptions& options, std::function<void()> save)
      : options_(options), save_(std::move(save)), stretchRows_(options.reportEvery) {}

  /// Makes a feed give out rows as they come, and read few ahead.
  static void adapt(FeedOptions& read);

  /// As `Neuron::learnWith`. A row that comes before the neuron can answer counts as wrong.
  Step learn(Neuron& neuron, ConstView inputs, std::span<const std::string> labels,
             LearnOptions options);
  /// On standard output.
  void printResult(const Neuron& neuron) const;

 private:
  /// All that has happened up to some row.
  struct Tally {
    uint64_t rows = 0;
    uint64_t right = 0;
    double seconds = 0;  ///< Of the processor.
    size_t floats = 0;
  };

  Tally now(const Neuron& neuron) const;
  void report(const Neuron& neuron);

  TestFirstOptions options_;
  std::function<void()> save_;
  std::clock_t start_ = std::clock();
  Tally total_;
  uint64_t reportedRight_ = 0;
  bool suggestedFollow_ = false;
  /// At the end of each stretch. Stretches double in length, so that an endless stream has few.
  std::vector<Tally> curve_;
  uint64_t stretchRows_;
};

}  // namespace atlas::cli
