#include <cmath>

#include "atlas/drift/drift.hpp"
#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/model/very_row.hpp"

namespace atlas {
namespace {

constexpr float kLeastProbability = 1e-30F;

/// Gives the evidence the whole neuron's page numbers.
void renumber(Evidence& evidence, const Concept& from) {
  for (uint32_t* page : {&evidence.landmarkPage, &evidence.chartPage}) *page = from.pages()[*page];
}

/// The active concept gives an opinion, and the experts weigh it.
class DriftPredictor : public Predictor {
 public:
  explicit DriftPredictor(const Drift& drift) : drift_(drift) {}

  size_t rowsPerPass() const override { return kRowsPerTask; }
  std::vector<Term> terms() const override { return drift_.terms(); }

  std::vector<double> importances() const override {
    const bool blank = drift_.active().labels().empty();
    if (blank && !drift_.flushed()) return drift_.afterFlush().predictor().importances();
    return blank ? std::vector<double>() : drift_.active().model().predictor().importances();
  }

  void answer(const Query& query, size_t top, const TakeAnswer& take) const override {
    for (size_t row = 0; row < query.rows.rows(); ++row) {
      Answer own = answerTo(query.rows[row], query.exhaustive, query.rows.rows() == 1);
      if (top != kInLabelOrder) {
        std::ranges::stable_sort(own.ranking, std::greater(), &RankedClass::probability);
        own.ranking.resize(top);
      }
      take(row, std::move(own));
    }
  }

  Explanation explain(const Query& query, Label label) const override {
    // A label that still waits is explained as it will be learned.
    if (!drift_.active().ownLabel(label) && !drift_.flushed()) {
      return drift_.afterFlush().predictor().explain(query, label);
    }
    for (size_t index = 0; index < drift_.concepts(); ++index) {
      const Concept chosen = drift_.usable(index);
      const std::optional<Label> own = chosen.ownLabel(label);
      if (!own) continue;
      Explanation why = chosen.model().predictor().explain(
          {.rows = query.rows, .exhaustive = query.exhaustive, .precise = true}, *own);
      renumber(why.evidence, chosen);
      why.rival = chosen.labels()[why.rival];
      return why;
    }
    fail("no page can explain that label");
  }

 private:
  /// Its ranking is in the order of the labels.
  Answer answerTo(ConstRow row, bool exhaustive, bool alone) const {
    const Concept& active = drift_.active();
    Answer whole{.ranking = std::vector<RankedClass>(drift_.classes())};
    std::vector<float> shares;
    const auto take = [&](size_t /*row*/, const Answer& own) {
      whole.familiarity = own.familiarity;
      for (const RankedClass& each : own.ranking) {
        shares.push_back(each.probability);
        renumber((whole.ranking[active.labels()[each.label]] = each).evidence, active);
      }
    };
    if (!active.labels().empty()) {
      active.model().predictor().answer(
          {.rows = asConstView(row), .exhaustive = exhaustive, .precise = true}, kInLabelOrder,
          take);
    }
    const Experts& experts = drift_.stream().experts;
    Opinion pages = drift_.opinionFrom(shares, drift_.classes());
    Experts::Reading reading = experts.consider(row, pages);
    Opinion opinion = experts.answer(reading, drift_.stream().firstRun.isUnderWay());
    if (const std::optional<Label> taught = drift_.stream().lessonOn(row)) {
      liftToLead(opinion, *taught);
      scale(opinion, 1 / sumOf(opinion), opinion);
    }
    for (size_t label = 0; label < opinion.size(); ++label) {
      RankedClass& each = whole.ranking[label];
      each.label = label;
      each.probability = opinion[label];
      each.sharedScore = std::log(std::max(each.probability, kLeastProbability)) -
                         (each.landmarkScore + each.chartScore);
    }
    whole.label = std::ranges::max_element(opinion) - opinion.begin();
    whole.probability = opinion[whole.label];
    if (!drift_.knows(whole.label)) {
      whole.familiarity = std::max(whole.familiarity, experts.familiarity(reading.near.gap()));
    }
    if (alone && !exhaustive) {
      drift_.lastQuestion().keep(std::make_shared<const LastQuestion::Work>(
          LastQuestion::Work{{row.begin(), row.end()}, std::move(pages), std::move(reading)}));
    }
    return whole;
  }

  const Drift& drift_;
};

}  // namespace

std::unique_ptr<const Predictor> Drift::predictor(const Predictor* /*earlier*/) const {
  return std::make_unique<DriftPredictor>(*this);
}

}  // namespace atlas
