#include "atlas/models/table/table_fit.hpp"

#include <numeric>
#include <utility>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kMostHeldRows = 1024;
// Very many classes make do with fewer rows.
constexpr size_t kMostHeldMargins = 200'000;
// Each fold in work has a copy of the table, so large ones take turns.
constexpr size_t kMostCellsForParallelFolds = 300'000;
// Trees speak for a class once they have this many of its rows, and until it has grown this much.
constexpr double kLeastRowsForTrees = 8;
constexpr double kGrowthOfYoungClass = 2.5;

// With fewer held rows than this, a row of the given strangeness has a familiarity of 5%.
constexpr size_t kLeastRowsForQuantiles = 40;
constexpr float kUntriedLimit = 9;
constexpr float kStrangestKnown = 1e4F;

std::vector<bool> smallClasses(const TrainingRows& rows) {
  const std::vector<double> weights = rows.classWeights();
  std::vector<bool> small;
  for (const auto& [first, end] : rows.ranges()) {
    const double count = std::min(static_cast<double>(end - first), weights[small.size()]);
    small.push_back(count < kLeastRowsForTrees);
  }
  return small;
}

/// The evidence on some rows of one fold, from the other folds.
struct FoldTrial {
  std::vector<TableWeights> margins;
  std::vector<double> weights;
  std::vector<float> strangeness;

  FoldTrial(const TrainingRows& all, const BoostedTrees& trees, size_t fold) {
    const TrainingRows rest =
        all.select(rowsWhere(all.size(), [&](size_t row) { return all.foldOf(row) != fold; }));
    const TrainingRows held = all.select(chooseRows(all, rest, fold));
    if (held.size() == 0) return;
    const TableEvidence evidence(rest, {.trees = &trees,
                                        .chain = BoostedTrees::chainWithout(fold),
                                        .labels = trees.labels,
                                        .young = smallClasses(all)});
    const Matrix questions = transposed(held.columns);
    EvidenceTable table(held.size(), all.classes, kFittedTableTerms);
    evidence.measure(questions, {}, table.part(0, held.size()));
    for (size_t row = 0; row < held.size(); ++row) {
      addMargins(table[row], held.labels[row]);
      // A row of nothing but gaps is at no distance from any.
      if (std::ranges::all_of(questions[row], [](float cell) { return std::isnan(cell); }))
        continue;
      strangeness.push_back(leastStrangeness(table[row]));
    }
  }

 private:
  /// Of the classes that have other rows. Small ones give more than their share, which `weights`
  /// makes up for.
  Rows chooseRows(const TrainingRows& all, const TrainingRows& rest, size_t fold) {
    const auto others = rest.ranges();
    std::vector<Rows> classes;
    for (size_t row = 0; row < all.size(); ++row) {
      if (all.foldOf(row) != fold || others[all.labels[row]].second == 0) continue;
      if (classes.empty() || all.labels[classes.back()[0]] != all.labels[row])
        classes.emplace_back();
      classes.back().push_back(row);
    }
    const size_t most = std::min(kMostHeldRows, kMostHeldMargins / all.classes) / kTableFolds;
    classes = pick(classes, evenlySpread(classes.size(), most));
    double roots = 0;
    size_t count = 0;
    for (const Rows& own : classes) {
      roots += std::sqrt(own.size());
      count += own.size();
    }
    Rows chosen;
    for (const Rows& own : classes) {
      const double quota = std::ceil(static_cast<double>(most) * std::sqrt(own.size()) / roots);
      double step = 0;
      for (const size_t row : own) step += count > most ? all.weights[row] / quota : 0;
      // Each row that is taken stands for the weight since the last.
      double passed = 0;
      for (const size_t row : own) {
        passed += all.weights[row];
        if (passed < 0.999 * step) continue;
        chosen.push_back(row);
        weights.push_back(std::exchange(passed, 0));
      }
    }
    return chosen;
  }

  void addMargins(const RowEvidence& evidence, Label truth) {
    // A class that is wholly in this fold has no evidence, and gets the worst.
    TableWeights worst;
    worst.fill(std::numeric_limits<double>::lowest());
    for (size_t label = 0; label < evidence.classes(); ++label) {
      for (size_t i = 0; i < worst.size() && evidence.matches[label].found(); ++i) {
        worst[i] = std::max<double>(worst[i], evidence.distances[label][i]);
      }
    }
    for (size_t label = 0; label < evidence.classes(); ++label) {
      TableWeights& margin = margins.emplace_back(worst);
      if (evidence.matches[label].found())
        std::ranges::copy(evidence.distances[label], margin.begin());
      for (size_t i = 0; i < margin.size(); ++i) margin[i] -= evidence.distances[truth][i];
    }
  }
};

}  // namespace

/// A step that throws changes nothing, so a call may be cancelled.
class TableFit::Work {
 public:
  Work(std::shared_ptr<const KeptRows> kept, std::vector<double> totals)
      : kept_(std::move(kept)), totals_(std::move(totals)) {}

  /// False if only `result` is left.
  bool step() {
    if (!rows_) {
      rows_ = TrainingRows::of(*kept_, totals_);
      return true;
    }
    if (!booster_) {
      booster_.emplace(*rows_);
      return true;
    }
    for (size_t chain = 0; chain < booster_->trees().chains.size(); ++chain) {
      if (booster_->isGrown(chain)) continue;
      booster_->addTree(chain);
      return true;
    }
    if (booster_->restartWithoutNoise()) return true;
    for (size_t fold = 0; fold < kTableFolds; ++fold) {
      if (trials_[fold]) continue;
      trials_[fold] = std::make_unique<const FoldTrial>(*rows_, booster_->trees(), fold);
      return true;
    }
    return false;
  }

  FittedTable result() {
    while (!rows_ || !booster_) step();
    const TrainingRows& rows = *rows_;
    Booster& booster = *booster_;
    const auto grow = [&](size_t chain) {
      for (; !booster.isGrown(chain); checkCancellation()) booster.addTree(chain);
    };
    parallelFor(booster.trees().chains.size(), grow);
    if (booster.restartWithoutNoise()) parallelFor(booster.trees().chains.size(), grow);
    parallelFor(rows.columns.size() <= kMostCellsForParallelFolds ? kTableFolds : 0,
                [&](size_t fold) {
                  if (!trials_[fold])
                    trials_[fold] = std::make_unique<const FoldTrial>(rows, booster.trees(), fold);
                });
    while (step()) checkCancellation();

    FittedTable fitted{booster.trees(), kPriorTableWeights, {}};
    std::vector<TableWeights> margins;
    std::vector<double> weights;
    for (const std::unique_ptr<const FoldTrial>& each : trials_) {
      const FoldTrial& trial = *each;
      margins.insert(margins.end(), trial.margins.begin(), trial.margins.end());
      weights.insert(weights.end(), trial.weights.begin(), trial.weights.end());
      std::ranges::copy(trial.strangeness, std::back_inserter(fitted.strangeness));
    }
    std::ranges::sort(fitted.strangeness);
    if (weights.empty()) return fitted;
    // Against the prior, they count for as many rows as they are worth (Kish, 1965).
    const double factor = std::accumulate(weights.begin(), weights.end(), 0.0) /
                          std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
    for (double& weight : weights) weight *= factor;
    fitted.weights = fitTableVote(margins, weights).weights;
    return fitted;
  }

 private:
  std::shared_ptr<const KeptRows> kept_;
  std::vector<double> totals_;
  std::optional<TrainingRows> rows_;
  std::optional<Booster> booster_;
  std::array<std::unique_ptr<const FoldTrial>, kTableFolds> trials_;
};

TableFit::TableFit(std::shared_ptr<const KeptRows> rows, std::vector<double> totals)
    : work_(std::make_unique<Work>(std::move(rows), std::move(totals))) {}

TableFit::TableFit(FittedTable finished) : result_(std::move(finished)) {}

TableFit::~TableFit() = default;

void TableFit::advance() const {
  const std::unique_lock lock(working_, std::try_to_lock);
  if (!lock || !work_ || work_->step()) return;
  result_ = work_->result();
  work_.reset();
}

const FittedTable& TableFit::result() const {
  const std::scoped_lock lock(working_);
  if (work_) result_ = work_->result();
  work_.reset();
  return result_;
}

float FittedTable::familiarity(float own) const {
  if (own > kStrangestKnown) return 0;
  if (strangeness.size() < kLeastRowsForQuantiles) return std::pow(0.05F, own / kUntriedLimit);
  const auto stranger = strangeness.end() - std::ranges::lower_bound(strangeness, own);
  const float share = static_cast<float>(stranger + 1) / static_cast<float>(strangeness.size() + 1);
  return share * std::min((strangeness.back() + 1) / (own + 1), 1.0F);
}

TreesInUse DatedFit::treesFor(const TrainingRows& now, std::span<const double> totalsNow) const {
  TreesInUse use{.trees = &fit->result().trees, .time = time, .young = smallClasses(now)};
  for (const Label own : use.trees->labels) {
    const Label label = use.labels.emplace_back(labels[own]);
    if (kGrowthOfYoungClass * totals[own] < totalsNow[label]) use.young[label] = true;
  }
  return use;
}

void DatedFit::write(Writer& out) const {
  out.u64(time);
  out.u32(rows);
  out.u32(labels.size());
  for (size_t own = 0; own < labels.size(); ++own) {
    out.u32(labels[own]);
    out.f64(totals[own]);
  }
  const FittedTable& fitted = fit->result();
  fitted.trees.write(out);
  for (const double weight : fitted.weights) out.f64(weight);
  out.u32(fitted.strangeness.size());
  for (const float each : fitted.strangeness) out.f32(each);
}

DatedFit DatedFit::read(Reader& in, size_t width, size_t knownLabels, uint64_t now) {
  DatedFit dated;
  dated.time = in.counter();
  Reader::require(dated.time <= now);
  dated.rows = in.u32();
  std::vector<bool> used(knownLabels);
  for (size_t left = in.count(knownLabels); left > 0; --left) {
    const Label label = dated.labels.emplace_back(in.u32(knownLabels - 1));
    Reader::require(!used[label]);
    used[label] = true;
    dated.totals.push_back(in.f64());
  }
  FittedTable fitted;
  fitted.trees = BoostedTrees::read(in, width, dated.labels.size());
  for (double& weight : fitted.weights) Reader::require(std::abs(weight = in.f64()) < 1e6);
  for (size_t left = in.count(); left > 0; --left) {
    const float least = fitted.strangeness.empty() ? 0 : fitted.strangeness.back();
    Reader::require(fitted.strangeness.emplace_back(in.f32()) >= least);
  }
  dated.fit = std::make_shared<const TableFit>(std::move(fitted));
  return dated;
}

}  // namespace atlas
