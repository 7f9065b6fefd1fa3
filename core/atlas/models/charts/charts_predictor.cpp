#include "atlas/models/charts/charts_predictor.hpp"

#include "atlas/error.hpp"
#include "atlas/memory/reconstruction.hpp"
#include "atlas/model/familiarity.hpp"
#include "atlas/models/charts/chart_scorer.hpp"
#include "atlas/models/charts/charts_model.hpp"
#include "atlas/models/charts/code_scorer.hpp"

namespace atlas {
namespace {

constexpr uint64_t kStepsToCalibrate = 8;

}  // namespace

ChartsPredictor::ChartsPredictor(const ChartsModel& model, Knowledge knowledge,
                                 std::unique_ptr<const AddedEvidence> added)
    : TermPredictor(model.classes(), model.pages()),
      model_(model),
      knowledge_(std::move(knowledge)),
      expectations_(knowledge_, model.design().pictures, model.design().edges),
      added_(std::move(added)),
      ownTerms_(model.vote().terms().size() - model.design().addedTerms.size()) {
  setTerms(model.terms());
  if (model.shape().space == LandmarkSpace::code) {
    scorer_ = std::make_unique<CodeScorer>(knowledge_);
  } else {
    scorer_ = std::make_unique<ChartScorer>(knowledge_, model.design().hull);
  }
}

void ChartsPredictor::score(const Query& query, ConstView codes, const TermColumns& out) const {
  const Vote& vote = model_.vote();
  const bool votesAlone = !added_ && vote.settled() && !untested();
  scorer_->score({query, codes, vote.weights().first(ownTerms_), votesAlone},
                 out.terms(0, ownTerms_));
  if (added_) added_->score(query.rows, out.terms(ownTerms_, out.all.cols() - ownTerms_));
}

void ChartsPredictor::classify(const Query& query, std::span<size_t> labels) const {
  const bool mayShortcut = !added_ && model_.vote().settled() && !query.exhaustive;
  if (mayShortcut && scorer_->classify({query, {}, model_.vote().weights()}, labels)) return;
  TermPredictor::classify(query, labels);
}

void ChartsPredictor::rehearse(const Batch& rows, const TermColumns& evidence,
                               const Outcomes& out) const {
  score({rows.rows}, rows.codes, evidence);
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto fareAt = [&](size_t label) {
      return Fare{expectations_.surprise(label, evidence.match(row, label)),
                  expectations_.isRepeat(label, evidence[row])};
    };
    const Answer best = ballot(evidence[row], 0);
    out.probabilities[row] = best.probability;
    out.atBest[row] = fareAt(best.label);
    out.atOwn[row] = best.label == rows.labels[row] ? out.atBest[row] : fareAt(rows.labels[row]);
  }
}

std::vector<float> ChartsPredictor::weightsFor(const RowEvidence& evidence) const {
  std::vector<float> weights = model_.vote().weightsFor(evidence);
  for (size_t term = 0; added_ && term < ownTerms_; ++term)
    weights[term] *= 1 - added_->shareOfVote();
  return weights;
}

bool ChartsPredictor::untested() const {
  const Vote& vote = model_.vote();
  return vote.style() == Vote::Style::relative && vote.canCalibrate() &&
         vote.steps() < kStepsToCalibrate && !knowledge_.calibrating();
}

float ChartsPredictor::temperature(const RowEvidence& evidence, ConstRow costs) const {
  // The first weights suit classes of about this many examples, and are too sure for fewer.
  constexpr float kEnoughExamples = 128;
  constexpr float kPower = 0.22F;
  if (!untested()) return 1;
  const size_t best = std::ranges::min_element(costs) - costs.begin();
  if (!(costs[best] < kFar)) return 1;
  const float examples = expectations_.distinctExamples(best, evidence.matches[best]);
  return std::lerp(std::max(std::pow(kEnoughExamples / examples, kPower), 1.0F), 1.0F,
                   static_cast<float>(model_.vote().steps()) / kStepsToCalibrate);
}

std::vector<double> ChartsPredictor::shares(const RowEvidence& evidence, ConstRow costs) const {
  std::vector<double> theirs = added_ ? added_->shares(costs) : std::vector<double>();
  return theirs.empty() ? temperedSoftmax(costs, temperature(evidence, costs)) : std::move(theirs);
}

float ChartsPredictor::familiarity(const RowEvidence& evidence, ConstRow row,
                                   const Answer& answer) const {
  const float surprise = expectations_.surprise(answer.label, evidence.matches[answer.label]);
  return std::min(model_.novelty().familiarity(surprise, answer.probability),
                  expectations_.mostFamiliarity(answer.label, evidence, row));
}

/// Probabilities jump at the limit of familiarity, and fall steeply with it far out, so no guess
/// may count there.
bool ChartsPredictor::tooCloseToGuess(const Query& query, const RowEvidence& evidence,
                                      float familiarity) const {
  constexpr float kMargin = 0.05F;
  return std::abs(familiarity - query.leastFamiliarity) < kMargin * query.leastFamiliarity ||
         (familiarity < kFarOut && std::ranges::any_of(evidence.matches, &Match::guessed));
}

void ChartsPredictor::illustrate(const RowEvidence& /*evidence*/, Label label,
                                 Explanation& why) const {
  const ChartEntry* best = knowledge_.page(why.evidence.chartPage).find(label);
  if (best == nullptr || best->chart() == nullptr) fail("no chart can explain that label");
  addReconstructions(*best->chart(), why);
  why.landmark = best->landmarkAsRow(why.evidence.landmarkIndex);
}

}  // namespace atlas
