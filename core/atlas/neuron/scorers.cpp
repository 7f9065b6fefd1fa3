#include "atlas/neuron/scorers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/scoring/chart_scorer.hpp"
#include "atlas/scoring/code_scorer.hpp"
#include "atlas/scoring/pooled_scorer.hpp"
#include "atlas/scoring/shared_scorer.hpp"
#include "atlas/scoring/table_scorer.hpp"

namespace atlas {
namespace {

constexpr uint64_t kStepsToCalibrate = 8;
// With fewer, probabilities in doubles cost next to nothing.
constexpr size_t kClassesForVectors = 64;

struct ScorerKind {
  bool (*applies)(const Settings&);
  std::vector<Term> (*terms)(const Settings&);
  std::unique_ptr<Scorer> (*make)(const Settings&, const Knowledge&);
};

/// For a scorer whose terms and constructor need no settings.
template <typename Type>
constexpr ScorerKind scorerIf(bool (*applies)(const Settings&)) {
  return {applies, [](const Settings&) { return Type::terms(); },
          [](const Settings&, const Knowledge& knowledge) -> std::unique_ptr<Scorer> {
            return std::make_unique<Type>(knowledge);
          }};
}

/// Every scorer. The first that applies also finds each class's page and nearest landmark.
constexpr auto kScorerKinds = std::to_array<ScorerKind>({
    {[](const Settings& s) { return s.space == LandmarkSpace::code; },
     [](const Settings& s) { return CodeScorer::terms(s.charts); },
     [](const Settings&, const Knowledge& knowledge) -> std::unique_ptr<Scorer> {
       return std::make_unique<CodeScorer>(knowledge);
     }},
    {[](const Settings& s) { return s.space == LandmarkSpace::chart; },
     [](const Settings& s) { return ChartScorer::terms(s.hull); },
     [](const Settings& s, const Knowledge& knowledge) -> std::unique_ptr<Scorer> {
       return std::make_unique<ChartScorer>(knowledge, s.hull);
     }},
    scorerIf<PooledScorer>([](const Settings& s) { return s.space == LandmarkSpace::input; }),
    scorerIf<TableScorer>([](const Settings& s) { return s.isTable(); }),
    scorerIf<SharedScorer>([](const Settings& s) { return s.shared; }),
});

}  // namespace

Vote voteFor(const Settings& settings) {
  std::vector<Term> terms;
  for (const ScorerKind& kind : kScorerKinds) {
    if (kind.applies(settings)) std::ranges::copy(kind.terms(settings), std::back_inserter(terms));
  }
  for (Term& term : terms) {
    if (settings.sharedAlone() && term.group != TermGroup::shared) term.votes = false;
  }
  if (settings.space == LandmarkSpace::chart) return {std::move(terms), Vote::Style::relative};
  const bool calibrates = settings.space == LandmarkSpace::code &&
                          settings.vote == VoteRule::calibrated && !settings.sharedAlone();
  return {std::move(terms), calibrates ? Vote::Style::fromSpread : Vote::Style::absolute};
}

bool fitsOwnWeights(const Vote& vote) {
  return std::ranges::any_of(vote.terms(), &Term::selfFitted);
}

Scorers::Scorers(const Settings& settings, Vote vote, Knowledge knowledge, const Scorers* earlier)
    : vote_(std::move(vote)),
      knowledge_(std::move(knowledge)),
      expectations_(knowledge_, settings.input == "pixels" || settings.input == "drawings") {
  size_t first = 0;
  for (const ScorerKind& kind : kScorerKinds) {
    if (!kind.applies(settings)) continue;
    const std::vector<Term> terms = kind.terms(settings);
    if (!knowledge_.calibrating() || std::ranges::any_of(terms, &Term::calibrated)) {
      std::unique_ptr<Scorer> scorer;
      if (earlier != nullptr)
        scorer = earlier->members_[members_.size()].scorer->continued(knowledge_);
      if (!scorer) scorer = kind.make(settings, knowledge_);
      members_.push_back({std::move(scorer), first, terms.size()});
      vote_.overrule(first, members_.back().scorer->fittedWeights());
    }
    first += terms.size();
  }
  if (settings.sharedAlone() && !settings.layer.none()) oddsFrom_ = members_.back().scorer.get();
}

bool Scorers::untested() const {
  return vote_.style() == Vote::Style::relative && vote_.canCalibrate() &&
         vote_.steps() < kStepsToCalibrate && !knowledge_.calibrating();
}

float Scorers::temperature(const RowEvidence& evidence, ConstRow costs) const {
  // The first weights suit classes of about this many examples, and are too sure for fewer.
  constexpr float kEnoughExamples = 128;
  constexpr float kPower = 0.22F;
  if (!untested()) return 1;
  const size_t best = std::ranges::min_element(costs) - costs.begin();
  if (!(costs[best] < kFar)) return 1;
  const float examples = expectations_.distinctExamples(best, evidence.matches[best]);
  return std::lerp(std::max(std::pow(kEnoughExamples / examples, kPower), 1.0F), 1.0F,
                   static_cast<float>(vote_.steps()) / kStepsToCalibrate);
}

std::vector<double> Scorers::probabilities(const RowEvidence& evidence, ConstRow costs) const {
  if (oddsFrom_ != nullptr) {
    return atlas::probabilities(costs, [this](double lead) { return oddsFrom_->logOdds(lead); });
  }
  const float divisor = temperature(evidence, costs);
  if (costs.size() < kClassesForVectors) {
    return atlas::probabilities(costs, [divisor](double lead) { return lead / divisor; });
  }
  std::vector<float> odds(costs.size());
  scale(odds, 1 / exponentials(odds, -1 / divisor, costs, leastOf(costs)), odds);
  return {odds.begin(), odds.end()};
}

EvidenceTable Scorers::tableFor(size_t rows) const {
  return {rows, knowledge_.classes(), vote_.terms().size()};
}

void Scorers::score(Query query, EvidenceTable& table, size_t firstRow) const {
  query.votesAlone = members_.size() == 1 && vote_.settled() && !untested();
  for (const auto& [scorer, firstTerm, terms] : members_) {
    query.weights = vote_.weights().subspan(firstTerm, terms);
    scorer->score(query, table.part(firstRow, query.rows.rows(), firstTerm, terms));
  }
}

EvidenceTable Scorers::score(const Query& query) const {
  EvidenceTable table = tableFor(query.rows.rows());
  score(query, table, 0);
  return table;
}

void Scorers::classify(Query query, std::span<size_t> labels) const {
  query.weights = vote_.weights();
  const bool mayShortcut = members_.size() == 1 && vote_.settled() && !query.exhaustive;
  if (mayShortcut && members_.front().scorer->classify(query, labels)) return;
  const EvidenceTable table = score(query);
  for (size_t row = 0; row < labels.size(); ++row) {
    labels[row] = table[row].cheapest(vote_.weightsFor(table[row])).value_or(0);
  }
}

}  // namespace atlas
