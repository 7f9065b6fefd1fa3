#include "atlas/models/table/table_tuning.hpp"

#include <numeric>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

constexpr uint64_t kTableFolds = 8;
// Folds are held out until there are this many rows. Very many classes make do with fewer.
constexpr size_t kEnoughHeldRows = 1024;
constexpr size_t kMostHeldMargins = 500'000;
// The first is the usual one. Another must lower the loss by this much: 0 is for columns that
// matter only together, and 2 for a few that matter much more than the rest.
constexpr std::array kRelevancePowers{1, 2, 0};
constexpr double kUnusualPowerCost = 3;

// With fewer held rows than this, a row of the given strangeness has a familiarity of 5%.
constexpr size_t kLeastRowsForQuantiles = 40;
constexpr float kUntriedLimit = 9;
constexpr float kStrangestKnown = 1e4F;

/// The held rows' evidence in one metric.
struct MetricTrial {
  std::vector<TableWeights> margins;
  std::vector<float> strangeness;

  void add(const RowEvidence& evidence, Label truth) {
    // A class that is wholly in this fold has no evidence, and gets the worst.
    TableWeights worst;
    worst.fill(std::numeric_limits<double>::lowest());
    for (size_t label = 0; label < evidence.classes(); ++label) {
      for (size_t i = 0; i < worst.size(); ++i) {
        worst[i] = std::max<double>(worst[i], evidence.distances[label][i]);
      }
    }
    for (size_t label = 0; label < evidence.classes(); ++label) {
      TableWeights& margin = margins.emplace_back(worst);
      if (evidence.matches[label].found())
        std::ranges::copy(evidence.distances[label], margin.begin());
      for (size_t i = 0; i < margin.size(); ++i) margin[i] -= evidence.distances[truth][i];
    }
    strangeness.push_back(leastStrangeness(evidence));
  }
};

/// The fold's rows whose class has others, thinned to between `enough` and twice that.
Rows testableRows(const TableRows& stored, uint64_t fold, const Rows& rest, size_t enough) {
  std::vector<bool> present(stored.classes());
  for (const size_t row : rest) present[stored.all.labels[row]] = true;
  const Rows all = rowsWhere(stored.all.size(), [&](size_t row) {
    return stored.hashes[row] % kTableFolds == fold && present[stored.all.labels[row]];
  });
  const size_t step = std::max<size_t>(all.size() / enough, 1);
  return pick(all, rowsWhere(all.size(), [step](size_t i) { return i % step == 0; }));
}

/// Weights that give each class its true share, which the stored rows do not, and have a mean of 1.
std::vector<double> heldWeights(const Batch& all, const Rows& held,
                                std::span<const double> shares) {
  std::vector<double> inClass(shares.size());
  for (const size_t row : held) inClass[all.labels[row]] += all.weights[row];
  std::vector<double> weights;
  weights.reserve(held.size());
  for (const size_t row : held) {
    weights.push_back(all.weights[row] * shares[all.labels[row]] / inClass[all.labels[row]]);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight *= static_cast<double>(held.size()) / sum;
  return weights;
}

}  // namespace

TableTuning TableTuning::of(const TablePages& table) {
  const TableRows stored(table);

  const size_t enough = std::min(kEnoughHeldRows, kMostHeldMargins / stored.classes());
  std::array<MetricTrial, kRelevancePowers.size()> trials;
  Rows held;
  // A row's fold comes from its hash, so its copies in other classes leave with it.
  for (uint64_t fold = 0; fold < kTableFolds && held.size() < enough; ++fold) {
    const Rows rest = rowsWhere(
        stored.all.size(), [&](size_t row) { return stored.hashes[row] % kTableFolds != fold; });
    const Rows out = testableRows(stored, fold, rest, enough);
    if (out.empty()) continue;
    held.insert(held.end(), out.begin(), out.end());
    const Batch questions = stored.all.select(out);
    TableEvidence evidence(stored.all.select(rest), stored.classes(), kRelevancePowers[0]);
    for (size_t i = 0; i < trials.size(); ++i) {
      if (i > 0) evidence.setPower(kRelevancePowers[i]);
      EvidenceTable found(out.size(), stored.classes(), kFittedTableTerms);
      evidence.measure(questions.rows, stored.shares, {}, found.part(0, out.size()));
      for (size_t row = 0; row < out.size(); ++row)
        trials[i].add(found[row], questions.labels[row]);
    }
  }
  TableTuning best;
  if (held.empty()) return best;
  const std::vector<double> rowWeights = heldWeights(stored.all, held, stored.shares);
  double least = INFINITY;
  for (size_t i = 0; i < trials.size(); ++i) {
    const FittedTableVote fitted = fitTableVote(trials[i].margins, rowWeights);
    const double loss = fitted.loss + (i == 0 ? 0 : kUnusualPowerCost);
    if (loss >= least) continue;
    least = loss;
    best = {fitted.weights, kRelevancePowers[i], std::move(trials[i].strangeness)};
  }
  std::sort(best.strangeness.begin(), best.strangeness.end());
  return best;
}

float TableTuning::familiarity(float own) const {
  if (own > kStrangestKnown) return 0;
  if (strangeness.size() < kLeastRowsForQuantiles) return std::pow(0.05F, own / kUntriedLimit);
  const auto stranger = strangeness.end() - std::ranges::lower_bound(strangeness, own);
  const float share = static_cast<float>(stranger + 1) / static_cast<float>(strangeness.size() + 1);
  return share * std::min((strangeness.back() + 1) / (own + 1), 1.0F);
}

void TableTuning::write(Writer& out) const {
  for (const double weight : weights) out.f64(weight);
  out.u8(power);
  out.u32(strangeness.size());
  for (const float each : strangeness) out.f32(each);
}

TableTuning TableTuning::read(Reader& in) {
  TableTuning tuning;
  for (double& weight : tuning.weights) {
    weight = in.f64();
    Reader::require(weight >= 0 && weight < 1e9);
  }
  tuning.power = in.u8(2);
  for (size_t left = in.count(); left > 0; --left) {
    const float least = tuning.strangeness.empty() ? 0 : tuning.strangeness.back();
    Reader::require(tuning.strangeness.emplace_back(in.f32()) >= least);
  }
  return tuning;
}

}  // namespace atlas
