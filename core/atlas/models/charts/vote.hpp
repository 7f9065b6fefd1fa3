#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/model/evidence.hpp"

namespace atlas {

/// Turns evidence into scores, whose softmax is the probability of each class:
///
///     score = −Σ weight · distance / unit, over the terms
///
/// In the article the unit is 1. In a `relative` vote it is the input's own distance to its two
/// nearest classes, so an input far from everything gets a cautious answer.
class Vote {
 public:
  enum class Style : uint8_t {
    /// The terms' own weights, with a unit of 1.
    absolute,
    /// The article's calibrated vote. Until its first step, a term's weight is the inverse of its
    /// spread across the classes.
    fromSpread,
    relative,
  };

  Vote(std::vector<Term> terms, Style style);

  std::span<const Term> terms() const { return terms_; }
  /// With their weights as they are now.
  std::vector<Term> weightedTerms() const;
  /// One for each term, also for those that do not vote.
  ConstRow weights() const { return weights_; }
  /// False while the weights depend on the input's spread.
  bool settled() const { return steps_ > 0 || style_ != Style::fromSpread; }
  uint64_t steps() const { return steps_; }
  Style style() const { return style_; }
  /// The weights over the unit, for one input. 0 for a term that does not vote.
  std::vector<float> weightsFor(const RowEvidence& evidence) const;

  /// Whether any term that votes has a weight to calibrate.
  bool canCalibrate() const;
  /// One Adam step on the cross-entropy, in the logarithms of the weights. `counts` say how much
  /// each row weighs, and may be empty.
  void calibrate(const EvidenceTable& evidence, std::span<const Label> truths, ConstRow counts);
  /// Averages the weights, each side by the steps it has taken.
  void merge(const Vote& other);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  /// Adam's state for one term.
  struct Fitted {
    double logWeight = 0;
    double firstMoment = 0;
    double secondMoment = 0;
  };

  std::vector<double> gradient(const RowEvidence& evidence, Label truth) const;
  void restore(std::string_view name, const Fitted& saved);
  void updateWeights();

  std::vector<Term> terms_;
  Style style_;
  uint64_t steps_ = 0;
  std::vector<Fitted> fitted_;
  std::vector<float> weights_;
};

}  // namespace atlas
