#include "atlas/scoring/pooled_scorer.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// These were picked on validation data. The runoff decides this share of a tie.
constexpr float kRunoffShare = 0.65F;
// Its say grows from none to all as the smaller class grows between these sizes.
constexpr float kFewestForRunoff = 5;
constexpr float kEnoughForRunoff = 20;

}  // namespace

std::vector<Term> PooledScorer::terms() {
  std::vector<Term> terms{{"chart", TermGroup::chart, kPooledWeights[kPooledChart]},
                          {"cosine", TermGroup::shared, kPooledWeights[kPooledCosine]},
                          {"size", TermGroup::shared, kPooledWeights[kPooledSize]},
                          {"runoff", TermGroup::shared, kPooledWeights[kPooledRunoff]}};
  for (Term& term : terms) {
    term.weight *= PooledFit::kUsualSharpness;
    term.calibrated = false;
    term.selfFitted = true;
  }
  return terms;
}

PooledScorer::PooledScorer(const Knowledge& knowledge) : schedule_(knowledge.atlas) {
  catchUp(knowledge);
}

std::unique_ptr<Scorer> PooledScorer::continued(const Knowledge& later) const {
  auto next = std::make_unique<PooledScorer>(*this);
  next->catchUp(later);
  return next;
}

void PooledScorer::catchUp(const Knowledge& knowledge) {
  const size_t first = schedule_.seen();
  const Batch latest = knowledge.waiting.range(first, knowledge.waiting.size() - first);
  for (size_t i = 0; i < latest.size(); ++i) schedule_.add(latest.labels[i], latest.weights[i]);
  if (!fit_ || schedule_.fitted() > first) {
    const Atlas& atlas = knowledge.atlas;
    const bool keep = worthKeeping(knowledge.classes(), atlas.shape);
    const std::span<const PooledClass> earlier =
        fit_ && keep ? fit_->pooled() : std::span<const PooledClass>();
    fit_ = std::make_shared<const PooledFit>(
        poolClasses(atlas, knowledge.waiting.range(0, schedule_.fitted()), earlier), keep);
    charts_ = fit_->charts();
    columns_ = fit_->columns();
  }
  for (size_t i = std::max(schedule_.fitted(), first) - first; i < latest.size(); ++i) {
    charts_.add(latest.labels[i], latest.rows[i], latest.weights[i]);
    columns_.update(charts_, latest.labels[i]);
  }
}

/// Two classes that are much alike differ along directions that only they share, and which the
/// scatter of all classes hides. So a close call is heard again under those two charts alone.
void PooledScorer::holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const {
  using Place = std::pair<float, Label>;
  Place leader{kFar, 0};
  Place second{kFar, 0};
  for (Label label = 0; label < out.classes; ++label) {
    if (out.match(row, label).guessed) continue;
    const Place own{costOf(out.distances(row, label), kPooledWeights), label};
    second = std::min(second, std::max(leader, own));
    leader = std::min(leader, own);
  }
  const float lead = second.first - leader.first;
  const float smaller = std::min(charts_[leader.second].distinct, charts_[second.second].distinct);
  if (!(lead < kClearLead) || smaller <= kFewestForRunoff) return;
  const float say =
      kRunoffShare * (1 - lead / kClearLead) *
      std::min((smaller - kFewestForRunoff) / (kEnoughForRunoff - kFewestForRunoff), 1.0F);
  const float gain = say * (charts_.between(whitenedRow, leader.second, second.second) - lead);
  for (Label label = 0; label < out.classes; ++label) {
    const float side = label == leader.second ? -1.0F : label == second.second ? 1.0F : 0.0F;
    out.distances(row, label)[kPooledRunoff] = (std::abs(gain) + side * gain) / 2;
  }
}

void PooledScorer::score(const Query& query, const TermColumns& out) const {
  const Matrix rows = charts_.whitened(query.rows);
  std::vector<float> energies(rows.rows());
  for (size_t row = 0; row < rows.rows(); ++row) energies[row] = squaredNorm(rows[row]);
  PooledTerms terms(charts_, columns_, {query.rows, rows, energies}, out);
  if (fit_->guesses() != nullptr && query.mayGuess()) {
    terms.measureShortlist(*fit_->guesses(), fit_->sharpness());
  } else {
    terms.measureAll();
  }
  for (size_t row = 0; row < rows.rows(); ++row) holdRunoff(rows[row], row, out);
}

std::vector<float> PooledScorer::fittedWeights() const {
  std::vector<float> weights(kPooledWeights.begin(), kPooledWeights.end());
  for (float& weight : weights) weight *= fit_->sharpness();
  return weights;
}

std::optional<float> PooledScorer::familiarity(const RowEvidence& evidence) const {
  return fit_->familiarity(evidence);
}

}  // namespace atlas
