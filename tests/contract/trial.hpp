// What a check of a law works with: neurons of one kind, examples for them, and measures.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <sstream>

#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/options.hpp"
#include "source.hpp"

namespace atlas::contract {

/// One run of one check, on one kind of input, with or without `follow`.
class Trial : public Source {
 public:
  Trial(std::string_view kind, bool follow, uint64_t seed)
      : Source(traitsOf(kind), seed), traits(traitsOf(kind)) {
    options.inputSize = traits.width;
    options.input = kind;
    if (follow) options.follow = true;
    if (traits.prototypes > 0) options.prototypes = traits.prototypes;
  }

  /// A neuron that knows no class. An encoder that learns from its first rows has had them, so all
  /// the neurons of a trial answer at once, and can be merged.
  Neuron blank() {
    if (!blank_) {
      Neuron first(settingsFrom(options));
      const Examples sample = draw({.classes = 16}, 64);
      first.learn(sample.rows, sample.labels);
      first.flush();
      blank_ = first.blank();
    }
    return *blank_;
  }

  Neuron taught(const Examples& examples, ConstRow weights = {}) {
    Neuron neuron = blank();
    neuron.learnWith(examples.rows, examples.labels, {.weights = weights});
    return neuron;
  }

  /// A neuron whose first lesson names its columns.
  Neuron forNamedColumns() const {
    Options unsized = options;
    unsized.inputSize = 0;
    return Neuron(settingsFrom(unsized));
  }

  void atLeast(std::string_view what, double value, double least) {
    note(value >= least, what, " is ", value, " (at least ", least, ")");
  }
  void atMost(std::string_view what, double value, double most) {
    note(value <= most, what, " is ", value, " (at most ", most, ")");
  }
  void require(std::string_view claim, bool holds) { note(holds, claim); }

  bool passed() const { return passed_; }
  std::string report() const { return report_.str(); }

  const Traits traits;
  Options options;

 private:
  template <typename... Parts>
  void note(bool holds, const Parts&... parts) {
    passed_ = passed_ && holds;
    ((report_ << (holds ? "  ok: " : "  WRONG: ")) << ... << parts) << '\n';
  }

  std::optional<Neuron> blank_;
  bool passed_ = true;
  std::ostringstream report_;
};

struct Check {
  int law = 0;
  std::string_view name;
  void (*run)(Trial&) = nullptr;
  std::string_view onlyKind{};  ///< Empty for every kind.
};

std::span<const Check> checks();

inline void teach(Neuron& neuron, const Examples& examples, float weight = 1) {
  const std::vector weights(examples.size(), weight);
  neuron.learnWith(examples.rows, examples.labels, {.weights = weights});
}

inline double share(size_t part, size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// The places of the examples that get another label than their own.
inline std::vector<size_t> mistakes(const Neuron& neuron, const Examples& test) {
  std::vector<size_t> wrong;
  for (size_t row = 0; const Answer& answer : neuron.predictTop(test.rows, 1)) {
    if (neuron.labels()[answer.label] != test.labels[row]) wrong.push_back(row);
    ++row;
  }
  return wrong;
}

inline double accuracy(const Neuron& neuron, const Examples& test) {
  return 1 - share(mistakes(neuron, test).size(), test.size());
}

inline double familiarShare(const Neuron& neuron, const Examples& test) {
  return share(std::ranges::count_if(neuron.predictTop(test.rows, 1), &Answer::familiar),
               test.size());
}

/// The mean total variation distance between two neurons' probabilities: 0 if they are the same,
/// and 1 if each is sure of another label.
inline double disagreement(const Neuron& one, const Neuron& other, const Examples& test) {
  const std::vector<Answer> ours = one.predict(test.rows);
  const std::vector<Answer> theirs = other.predict(test.rows);
  double sum = 0;
  for (size_t row = 0; row < test.size(); ++row) {
    std::map<std::string, double> gaps;
    for (const RankedClass& each : ours[row].ranking)
      gaps[one.labels()[each.label]] += each.probability;
    for (const RankedClass& each : theirs[row].ranking)
      gaps[other.labels()[each.label]] -= each.probability;
    for (const auto& [label, gap] : gaps) sum += std::abs(gap) / 2;
  }
  return sum / static_cast<double>(test.size());
}

/// The expected calibration error: how far the best label's probability is from the share of right
/// answers, in five bins of that probability.
inline double calibrationError(const Neuron& neuron, const Examples& test) {
  std::array<double, 5> excess{};
  for (size_t row = 0; const Answer& answer : neuron.predictTop(test.rows, 1)) {
    const bool right = neuron.labels()[answer.label] == test.labels[row++];
    const auto bin = static_cast<size_t>(answer.probability * excess.size());
    excess[std::min(bin, excess.size() - 1)] += answer.probability - (right ? 1.0 : 0.0);
  }
  double sum = 0;
  for (const double each : excess) sum += std::abs(each);
  return sum / static_cast<double>(test.size());
}

inline std::string fileOf(const Neuron& neuron) {
  const Bytes bytes = neuron.save();
  return {bytes.begin(), bytes.end()};
}

}  // namespace atlas::contract
