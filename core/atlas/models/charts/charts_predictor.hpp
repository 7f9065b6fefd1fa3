#pragma once

#include "atlas/model/added_evidence.hpp"
#include "atlas/model/term_predictor.hpp"
#include "atlas/models/charts/expectations.hpp"
#include "atlas/models/charts/rehearsals.hpp"

namespace atlas {

class ChartsModel;

/// The scorer gathers each class's evidence, and the vote weighs it.
class ChartsPredictor : public TermPredictor {
 public:
  /// `added` may be null.
  ChartsPredictor(const ChartsModel& model, Knowledge knowledge,
                  std::unique_ptr<const AddedEvidence> added);
  ChartsPredictor(const ChartsPredictor&) = delete;
  ChartsPredictor& operator=(const ChartsPredictor&) = delete;
  ~ChartsPredictor() override = default;

  const ChartsModel& model() const { return model_; }
  void classify(const Query& query, std::span<size_t> labels) const override;

  /// How some rows fared before they were learned.
  struct Outcomes {
    std::span<Fare> atBest;
    std::span<Fare> atOwn;
    Row probabilities;  ///< Of the best class.
  };
  /// Fills in the evidence on the rows too.
  void rehearse(const Batch& rows, const TermColumns& evidence, const Outcomes& out) const;

 private:
  void score(const Query& query, const TermColumns& out) const override { score(query, {}, out); }
  void score(const Query& query, ConstView codes, const TermColumns& out) const;
  float familiarity(const RowEvidence& evidence, ConstRow row, const Answer& answer) const override;
  std::vector<float> weightsFor(const RowEvidence& evidence) const override;
  std::vector<double> shares(const RowEvidence& evidence, ConstRow costs) const override;
  bool tooCloseToGuess(const Query& query, const RowEvidence& evidence,
                       float familiarity) const override;
  void illustrate(const RowEvidence& evidence, Label label, Explanation& why) const override;

  /// Whether the vote's first weights have yet to be calibrated.
  bool untested() const;
  /// What the scores on one input are divided by, until the vote has been calibrated.
  float temperature(const RowEvidence& evidence, ConstRow costs) const;

  const ChartsModel& model_;
  Knowledge knowledge_;
  Expectations expectations_;
  std::unique_ptr<const Scorer> scorer_;
  std::unique_ptr<const AddedEvidence> added_;
  size_t ownTerms_;
};

}  // namespace atlas
