#include "atlas/drift/experts.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/input/table.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

constexpr float kBriefDiscount = 0.98F;
constexpr float kLastingDiscount = 0.998F;
constexpr float kBriefLossWeight = 0.3F;
constexpr float kLastingLossWeight = 0.1F;
// The pages are one expert among many that are much alike, so they count this many times.
constexpr float kPagesTrust = 6;
// Of the rows that the pages gave one answer, each counts this much of the next. The answer itself
// counts as the latest does.
constexpr float kCorrectionDiscount = 0.8F;
constexpr float kLeastCorrection = 0.02F;
constexpr size_t kVotesPerLabel = 18;  // As many as those two leave.
// A label was given seldom if the average label had this many times as many rows.
constexpr size_t kFewAnswersRatio = 4;
// A label is absent after this many rows without it, and at least this many for each label.
constexpr size_t kRowsOfAbsence = 32;
constexpr size_t kRowsOfAbsencePerLabel = 4;
// Recent rows say nothing of a row if hardly one of them came that far from those before it.
constexpr float kLeastRecentFamiliarity = 0.01F;
// A row counts in the losses by its weight over the mean of so many before it, up to a limit.
constexpr size_t kRowsForMeanWeight = 64;
constexpr float kMostShareOfLoss = 4;
constexpr float kUsualWeightRate = 1.0F / 64;

float brierLoss(ConstRow opinion, Label truth) {
  return std::max(squaredNorm(opinion) - 2 * opinion[truth] + 1, 0.0F);
}

/// The labels that the pages lack get their shares from `other`.
void complete(ConstRow pages, ConstRow other, Row whole) {
  float left = 1;
  for (size_t label = 0; label < pages.size(); ++label) {
    if (pages[label] == kLacking) left = std::max(left - other[label], 0.0F);
  }
  for (size_t label = 0; label < pages.size(); ++label) {
    whole[label] = pages[label] == kLacking ? other[label] : left * pages[label];
  }
}

/// Untried labels get no less than the pages give them, so a class is not forgotten for being
/// absent.
void deferToPages(ConstRow pages, const std::vector<bool>& untried, View others) {
  const Rows labels = rowsWhere(pages.size(), [&](size_t label) { return untried[label]; });
  for (size_t expert = 0; expert < others.rows() && !labels.empty(); ++expert) {
    const Row own = others[expert];
    std::vector<float> kept(pages.size());
    float left = 1;
    for (const size_t label : labels) {
      if (own[label] >= pages[label]) continue;
      left -= kept[label] = pages[label];
      own[label] = 0;
    }
    const float sum = sumOf(own);
    if (sum > 0) scale(own, std::max(left, 0.0F) / sum, own);
    addScaled(own, 1, kept);
  }
}

}  // namespace

float Experts::Loss::cost() const {
  return kBriefLossWeight * brief + kLastingLossWeight * lasting;
}

size_t Experts::floats() const {
  if (recent_.size() == 0) return 0;
  size_t sum = (recent_.size() + ColumnMetric::kFloatsPerColumn) * recent_.width();
  for (const auto& each : linear_) sum += each->floats();
  return sum;
}

float Experts::familiarity(float gap, size_t age) const {
  const size_t rows = recent_.size() - age;
  size_t farther = 0;
  for (; age < recent_.size(); ++age) farther += recent_.note(age).gap >= gap ? 1 : 0;
  return static_cast<float>(farther) / static_cast<float>(rows + 1);
}

bool Experts::isFar(float gap) const {
  float missing = kLeastRecentFamiliarity * static_cast<float>(recent_.size() + 1);
  for (size_t age = 0; age < recent_.size() && missing > 0; ++age) {
    missing -= recent_.note(age).gap >= gap ? 1 : 0;
  }
  return missing > 0;
}

float Experts::familiarityBefore(ConstRow row, size_t age, float leeway) const {
  return familiarity(Neighbours(recent_, metric_, row).gapFrom(age) / leeway, age);
}

void Experts::correct(ConstRow pages, const std::vector<bool>& untried, Row corrected) const {
  struct Vote {
    Label predicted;
    Label truth;
    float influence;
  };
  std::vector<Vote> votes;
  std::vector<float> next(pages.size(), 1);
  std::vector<float> totals(pages.size(), 1);
  votes.reserve(std::min(recent_.size(), kVotesPerLabel * pages.size()));
  for (size_t age = 0, open = pages.size(); age < recent_.size() && open > 0; ++age) {
    const auto& [label, weight, predicted, gap] = recent_.note(age);
    if (!predicted || untried[*predicted] || next[*predicted] < kLeastCorrection) continue;
    votes.push_back({*predicted, label, next[*predicted] * influenceOf(weight)});
    totals[*predicted] += votes.back().influence;
    next[*predicted] *= kCorrectionDiscount;
    if (next[*predicted] < kLeastCorrection) --open;
  }
  for (size_t label = 0; label < pages.size(); ++label) {
    corrected[label] = pages[label] / totals[label];
  }
  for (const auto& [predicted, truth, influence] : votes)
    corrected[truth] += pages[predicted] * influence / totals[predicted];
}

/// Recent rows say nothing against a label that is absent, if few have been taken for it since.
std::vector<bool> Experts::untriedLabels(size_t classes) const {
  const size_t absence = std::max(kRowsOfAbsence, kRowsOfAbsencePerLabel * classes);
  std::vector<bool> untried(classes);
  std::vector<bool> seen(classes);
  std::vector<size_t> predicted(classes);
  size_t present = 0;
  const auto wasSpared = [&](size_t label, size_t rows) {
    return kFewAnswersRatio * predicted[label] * present <= rows;
  };
  for (size_t age = 0; age < recent_.size() && present < classes; ++age) {
    const RecentRows::Note& note = recent_.note(age);
    if (!seen[note.label]) {
      untried[note.label] = age >= absence && wasSpared(note.label, age);
      seen[note.label] = true;
      ++present;
    }
    if (note.predicted) ++predicted[*note.predicted];
  }
  for (size_t label = 0; label < classes; ++label) {
    if (!seen[label]) untried[label] = wasSpared(label, recent_.size());
  }
  return untried;
}

Experts::Reading Experts::consider(ConstRow row, const Opinion& pages) const {
  Reading reading{Neighbours(recent_, metric_, row), {}, Matrix(kCount, pages.size())};
  auto& [near, features, all] = reading;
  features = metric_.standardised(row, near.scales());
  for (size_t i = 0; i < 2 * Neighbours::kHorizons; ++i) {
    near.vote(recent_, i / 2, i % 2 == 1, all[kFirstNeighbours + i]);
  }
  for (size_t i = 0; i < kLinear; ++i) linear_[i]->vote(features, all[kFirstLinear + i]);
  const bool onlyPages = recent_.size() == 0 && std::ranges::max(pages) != kLacking;
  complete(pages, onlyPages ? ConstRow(Opinion(pages.size())) : all[kFirstLinear - 1], all[kPages]);
  const std::vector<bool> untried = untriedLabels(pages.size());
  correct(all[kPages], untried, all[kCorrectedPages]);
  deferToPages(all[kPages], untried,
               all.view().rowRange(kFirstNeighbours, kCount - kFirstNeighbours));
  return reading;
}

Opinion Experts::answer(const Reading& reading, bool alone) const {
  const Matrix& all = reading.opinions;
  if (alone || isFar(reading.near.gap())) {
    return {all[kPages].begin(), all[kPages].end()};
  }
  const float least = std::ranges::min(losses_, {}, &Loss::cost).cost();
  Opinion mixed(all.cols());
  float sum = 0;
  for (size_t i = 0; i < kCount; ++i) {
    const float trust = (i == kPages ? kPagesTrust : 1) * std::exp(least - losses_[i].cost());
    addScaled(mixed, trust, all[i]);
    sum += trust;
  }
  for (float& share : mixed) share = std::min(share / sum, 1.0F);
  return mixed;
}

float Experts::shareOfLoss(float weight) const {
  const size_t rows = std::min(recent_.size() - 1, kRowsForMeanWeight);
  float sum = 0;
  for (size_t age = 1; age <= rows; ++age) sum += recent_.note(age).weight;
  return rows == 0 ? 1 : std::min(weight * static_cast<float>(rows) / sum, kMostShareOfLoss);
}

void Experts::addNewestLosses(float share) {
  for (size_t i = 0; i < kCount; ++i) {
    losses_[i].brief += share * newestLosses_[i];
    losses_[i].lasting += share * newestLosses_[i];
  }
}

void Experts::addToNewest(float weight) {
  const float before = recent_.note(0).weight;
  recent_.addToNewest(weight);
  addNewestLosses(shareOfLoss(before + weight) - shareOfLoss(before));
}

void Experts::learn(ConstRow row, RecentRows::Note note, const Reading& reading, bool test) {
  const float influence = influenceOf(note.weight);
  const auto& [near, features, all] = reading;
  for (auto& each : linear_) each.edit().learn(features, all.cols(), note.label, influence);
  for (size_t i = 0; i < kCount; ++i) {
    newestLosses_[i] = test ? brierLoss(all[i], note.label) : 0;
    if (test)
      losses_[i] = {kBriefDiscount * losses_[i].brief, kLastingDiscount * losses_[i].lasting};
  }
  if (metric_.units() == ColumnUnits::perColumn)
    metric_.reweigh(near.gradient(recent_, row, note.label), influence);
  metric_.observe(row);
  const float weight = std::min(note.weight, 1.0F);
  const float rate = recent_.size() == 0 ? 1 : kUsualWeightRate * weight / usualWeight_;
  usualWeight_ = std::lerp(usualWeight_, weight, std::min(rate, 1.0F));
  note.gap = near.gap();
  recent_.add(row, note);
  addNewestLosses(shareOfLoss(note.weight));
}

void Experts::conceptChanged() {
  recent_.forgetPredictions();
  losses_[kPages] = losses_[kCorrectedPages] = std::ranges::min(losses_, {}, &Loss::cost);
}

Experts Experts::relearned(size_t rows, Relabeling labels, size_t width, ConstRow weights) const {
  size_t classes = 0;
  for (const std::optional<Label>& label : labels) {
    if (label) classes = std::max<size_t>(classes, *label + 1);
  }
  const Opinion noPages(classes, kLacking);
  const bool forgets = std::ranges::count(labels, std::optional<Label>()) > 0;
  Experts fresh(width, metric_.units());
  std::vector<float> row(width, kGap);
  for (size_t age = std::min(rows, recent_.size()); age-- > 0;) {
    const auto& [label, own, predicted, gap] = recent_.note(age);
    const float weight = weights.empty() ? own : weights[age];
    const std::optional<Label> kept = labels[label];
    if (!kept || weight < 1 / kLargestWeight) continue;
    recent_.copyRow(age, row);
    fresh.learn(row, {*kept, weight, predicted && !forgets ? labels[*predicted] : std::nullopt},
                fresh.consider(row, noPages));
  }
  if (forgets) {
    fresh.conceptChanged();
  } else if (fresh.recent_.size() > 0) {
    fresh.losses_ = losses_;
  }
  return fresh;
}

void Experts::write(Writer& out) const {
  out.u32(classes());
  recent_.write(out);
  metric_.write(out);
  for (const auto& each : linear_) each->write(out);
  for (const auto& [brief, lasting] : losses_) {
    out.f32(brief);
    out.f32(lasting);
  }
  out.f32(usualWeight_);
  for (const float loss : newestLosses_) out.f32(loss);
}

void Experts::read(Reader& in, size_t labels) {
  const size_t known = in.u32(labels);
  recent_.read(in, known, metric_.units() == ColumnUnits::perColumn);
  metric_.read(in);
  for (auto& each : linear_) each.edit().read(in, known, recent_.width() + 1);
  for (Loss& loss : losses_) {
    loss = {in.f32(), in.f32()};
    Reader::require(loss.brief >= 0 && loss.lasting >= 0);
  }
  usualWeight_ = std::min(in.f32(), 1.0F);
  Reader::require(recent_.size() == 0 || usualWeight_ >= 0.5F / kLargestWeight);
  if (in.version() == 2) return;
  for (float& loss : newestLosses_) Reader::require((loss = in.f32()) >= 0 && loss < 3);
}

}  // namespace atlas
