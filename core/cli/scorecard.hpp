#pragma once

#include <map>

#include "atlas/neuron/neuron.hpp"
#include "atlas/readers/decode.hpp"
#include "atlas/review/scores.hpp"
#include "output.hpp"

namespace atlas::cli {

/// What `eval` says beyond accuracy.
class Scorecard {
 public:
  explicit Scorecard(const Neuron& neuron);

  /// A blank picture has no answer.
  void add(const std::string& truth, const Answer* answer);

  /// The neuron's, and then those that it has not learned.
  const std::vector<std::string>& labels() const { return labels_; }
  std::span<const Graded> answers() const { return answers_; }
  std::map<std::string, ClassScore> classes() const;

  Json json() const;
  /// Lines to go under the accuracy.
  Table facts() const;
  Table coverageTable() const;

 private:
  /// Counts of some of the rows.
  struct Counts {
    uint64_t rows = 0;
    uint64_t unfamiliar = 0;
    uint64_t sure = 0;
    uint64_t sureAndRight = 0;
  };

  std::optional<double> auc() const;
  uint64_t sure() const { return known_.sure + unknown_.sure; }

  std::vector<std::string> labels_;
  size_t learned_;
  bool hasPrecision_;
  std::map<std::string, uint32_t> numbers_;
  std::vector<Graded> answers_;
  Counts known_;
  Counts unknown_;  ///< Rows whose label the neuron has not learned.
};

/// Precision against coverage on the left, and the confusion matrix on the right.
Picture pictureOf(const Scorecard& card);

}  // namespace atlas::cli
