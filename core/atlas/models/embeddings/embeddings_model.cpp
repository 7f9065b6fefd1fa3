#include "atlas/models/embeddings/embeddings_model.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/memory/reconstruction.hpp"
#include "atlas/model/term_predictor.hpp"
#include "atlas/models/embeddings/fit_schedule.hpp"
#include "atlas/models/embeddings/pooled_fit.hpp"

namespace atlas {
namespace {

// These were picked on validation data. The runoff decides this share of a tie.
constexpr float kRunoffShare = 0.65F;
// Its say grows from none to all as the smaller class grows between these sizes.
constexpr float kFewestForRunoff = 5;
constexpr float kEnoughForRunoff = 20;

std::vector<Term> pooledTerms(float sharpness) {
  std::vector<Term> terms{{"chart", TermGroup::chart, kPooledWeights[kPooledChart]},
                          {"cosine", TermGroup::shared, kPooledWeights[kPooledCosine]},
                          {"size", TermGroup::shared, kPooledWeights[kPooledSize]},
                          {"runoff", TermGroup::shared, kPooledWeights[kPooledRunoff]}};
  for (Term& term : terms) {
    term.weight *= sharpness;
    term.selfFitted = true;
  }
  return terms;
}

/// The evidence for embeddings: on each class's whitened chart, the distance to its mean and the
/// angle to it, a term that takes back the head start of classes with many examples, and a runoff
/// between the best two.
///
/// All of it is derived from the charts, the samples and the waiting examples, so neither merging
/// nor forgetting leaves a trace.
class PooledPredictor : public TermPredictor {
 public:
  PooledPredictor(const EmbeddingsModel& model, const PooledPredictor* earlier);

 private:
  void score(const Query& query, const TermColumns& out) const override;
  float familiarity(const RowEvidence& evidence, ConstRow /*row*/,
                    const Answer& /*answer*/) const override {
    return fit_->familiarity(evidence);
  }
  void illustrate(const RowEvidence& evidence, Label label, Explanation& why) const override;
  void holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const;

  const EmbeddingsModel& model_;
  FitSchedule schedule_;
  std::shared_ptr<const PooledFit> fit_;
  /// The fit's, with the examples that have come since.
  WhitenedCharts charts_;
  ClassColumns columns_;
};

/// It takes in only the waiting examples that `earlier` has not seen.
PooledPredictor::PooledPredictor(const EmbeddingsModel& model, const PooledPredictor* earlier)
    : TermPredictor(model.classes(), model.pages()),
      model_(model),
      schedule_(earlier != nullptr ? earlier->schedule_ : FitSchedule(model)),
      fit_(earlier != nullptr ? earlier->fit_ : nullptr) {
  const size_t first = schedule_.seen();
  const Batch latest = model.waiting().range(first, model.waiting().size() - first);
  for (size_t i = 0; i < latest.size(); ++i) schedule_.add(latest.labels[i], latest.weights[i]);
  if (earlier == nullptr || schedule_.fitted() > first) {
    const bool keep = worthKeeping(model.classes(), model.shape());
    const std::span<const PooledClass> known =
        fit_ && keep ? fit_->pooled() : std::span<const PooledClass>();
    fit_ = std::make_shared<const PooledFit>(
        poolClasses(model, model.waiting().range(0, schedule_.fitted()), known), keep);
    charts_ = fit_->charts();
    columns_ = fit_->columns();
  } else {
    charts_ = earlier->charts_;
    columns_ = earlier->columns_;
  }
  setTerms(pooledTerms(fit_->sharpness()));
  for (size_t i = std::max(schedule_.fitted(), first) - first; i < latest.size(); ++i) {
    charts_.add(latest.labels[i], latest.rows[i], latest.weights[i]);
    columns_.update(charts_, latest.labels[i]);
  }
}

/// Two classes that are much alike differ along directions that only they share, and which the
/// scatter of all classes hides. So a close call is heard again under those two charts alone.
void PooledPredictor::holdRunoff(ConstRow whitenedRow, size_t row, const TermColumns& out) const {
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

void PooledPredictor::score(const Query& query, const TermColumns& out) const {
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

void PooledPredictor::illustrate(const RowEvidence& /*evidence*/, Label label,
                                 Explanation& why) const {
  const size_t page = why.evidence.chartPage;
  const EmbeddingEntry& best =
      *(page < model_.pages() ? model_.page(page) : model_.waitingPage()).find(label);
  addReconstructions(*best.chart(), why);
  // Samples do not vote, so nobody has looked for the nearest.
  const Nearest nearest = best.sampled().samples.nearest(asConstView(why.input)).front();
  why.evidence.landmarkIndex = nearest.index;
  why.evidence.distances.landmark = nearest.distance;
  why.landmark.assign(best.keptRows()[nearest.index].begin(), best.keptRows()[nearest.index].end());
}

}  // namespace

std::vector<Term> EmbeddingsModel::terms() const { return pooledTerms(PooledFit::kUsualSharpness); }

std::unique_ptr<const Predictor> EmbeddingsModel::predictor(const Predictor* earlier) const {
  return std::make_unique<PooledPredictor>(*this, static_cast<const PooledPredictor*>(earlier));
}

}  // namespace atlas
