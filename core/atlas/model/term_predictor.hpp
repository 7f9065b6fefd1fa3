#pragma once

#include <cmath>

#include "atlas/model/predictor.hpp"

namespace atlas {

/// All of a `Predictor` but its evidence, for one that weighs named terms:
///
///     score = −Σ weight · distance,    probabilities = softmax(scores)
class TermPredictor : public Predictor {
 public:
  TermPredictor(size_t classes, size_t pages) : classes_(classes), pages_(pages) {}

  size_t rowsPerPass() const override;
  void answer(const Query& query, size_t top, const TakeAnswer& take) const override;
  void classify(const Query& query, std::span<size_t> labels) const override;
  std::vector<float> probabilities(ConstRow row) const override;
  Explanation explain(const Query& query, Label label) const override;
  std::vector<Term> terms() const override { return terms_; }

 protected:
  /// The constructor must call it.
  void setTerms(std::vector<Term> terms) { terms_ = std::move(terms); }
  /// Fills in each class's distances and its match.
  virtual void score(const Query& query, const TermColumns& out) const = 0;
  /// The share of known inputs that fit worse than this row, which got that answer.
  virtual float familiarity(const RowEvidence& evidence, ConstRow row,
                            const Answer& answer) const = 0;
  /// By default the terms' own.
  virtual std::vector<float> weightsFor(const RowEvidence& evidence) const;
  /// One probability for each class.
  virtual std::vector<double> shares(const RowEvidence& /*evidence*/, ConstRow costs) const;
  /// Whether the row must be scored again without guesses.
  virtual bool tooCloseToGuess(const Query& /*query*/, const RowEvidence& /*evidence*/,
                               float /*familiarity*/) const {
    return false;
  }
  /// Adds what the model can show beyond its terms.
  virtual void illustrate(const RowEvidence& /*evidence*/, Label /*label*/,
                          Explanation& /*why*/) const {}

  EvidenceTable evidenceOn(const Query& query) const;
  /// The vote alone, without a familiarity. `top` is as for `answer`.
  Answer ballot(const RowEvidence& evidence, size_t top) const;

 private:
  Answer answerFrom(const RowEvidence& evidence, ConstRow row, size_t top) const;

  size_t classes_;
  size_t pages_;
  std::vector<Term> terms_;
};

/// The softmax of the classes' negated costs. `logOdds` first turns the best class's lead over each
/// other class into log-odds.
template <typename LogOdds>
std::vector<double> softmax(ConstRow costs, const LogOdds& logOdds) {
  std::vector<double> shares(costs.begin(), costs.end());
  const double least = std::ranges::min(costs);
  double sum = 0;
  for (double& share : shares)
    sum += share = std::exp(-logOdds(share == least ? 0 : share - least));
  for (double& share : shares) share /= sum;
  return shares;
}

/// The same with the costs divided by a temperature. It is faster among many classes.
std::vector<double> temperedSoftmax(ConstRow costs, float temperature);

}  // namespace atlas
