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
// A label was given seldom if the average label had this many times as many rows.
constexpr size_t kFewAnswersRatio = 4;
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

/// Untried labels keep what the pages give them, so a class is not forgotten for being absent.
void deferToPages(ConstRow pages, const std::vector<bool>& untried, View others) {
  if (std::ranges::count(untried, true) == 0) return;
  std::vector<float> kept(pages.size());
  float left = 1;
  for (size_t label = 0; label < kept.size(); ++label) {
    if (untried[label]) left -= kept[label] = pages[label];
  }
  for (size_t expert = 0; expert < others.rows(); ++expert) {
    scale(others[expert], std::max(left, 0.0F), others[expert]);
    addScaled(others[expert], 1, kept);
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

float Experts::familiarity(float gap) const {
  const Rows farther =
      rowsWhere(recent_.size(), [&](size_t age) { return recent_.note(age).gap >= gap; });
  return static_cast<float>(farther.size()) / static_cast<float>(recent_.size() + 1);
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

/// Recent rows say nothing of a label that none of them had, and that few were taken for.
std::vector<bool> Experts::untriedLabels(size_t classes) const {
  std::vector<bool> untried(classes, true);
  std::vector<size_t> predicted(classes);
  size_t present = 0;
  for (size_t age = 0; age < recent_.size() && present < classes; ++age) {
    const RecentRows::Note& note = recent_.note(age);
    present += untried[note.label] ? 1 : 0;
    untried[note.label] = false;
    if (note.predicted) ++predicted[*note.predicted];
  }
  for (size_t label = 0; label < classes; ++label) {
    if (kFewAnswersRatio * predicted[label] * present > recent_.size()) untried[label] = false;
  }
  return untried;
}

Matrix Experts::opinions(const Neighbours& near, ConstRow features, const Opinion& pages) const {
  Matrix all(kCount, pages.size());
  for (size_t i = 0; i < 2 * Neighbours::kHorizons; ++i) {
    near.vote(i / 2, i % 2 == 1, all[kFirstNeighbours + i]);
  }
  for (size_t i = 0; i < kLinear; ++i) linear_[i]->vote(features, all[kFirstLinear + i]);
  complete(pages, all[kFirstLinear - 1], all[kPages]);
  const std::vector<bool> untried = untriedLabels(pages.size());
  correct(all[kPages], untried, all[kCorrectedPages]);
  deferToPages(all[kPages], untried,
               all.view().rowRange(kFirstNeighbours, kCount - kFirstNeighbours));
  return all;
}

Experts::Verdict Experts::answer(ConstRow row, const Opinion& pages) const {
  Opinion mixed(pages.size());
  if (recent_.size() == 0 && std::ranges::max(pages) != kLacking) {
    complete(pages, Opinion(pages.size()), mixed);
    return {mixed, 0};
  }
  const Neighbours near(recent_, metric_, row);
  const Matrix all = opinions(near, metric_.standardised(row, near.scales()), pages);
  const float least = std::ranges::min(losses_, {}, &Loss::cost).cost();
  float sum = 0;
  for (size_t i = 0; i < kCount; ++i) {
    const float trust = (i == kPages ? kPagesTrust : 1) * std::exp(least - losses_[i].cost());
    addScaled(mixed, trust, all[i]);
    sum += trust;
  }
  for (float& share : mixed) share = std::min(share / sum, 1.0F);
  return {mixed, near.gap()};
}

void Experts::learn(ConstRow row, RecentRows::Note note, const Opinion& pages) {
  const float influence = influenceOf(note.weight);
  const Neighbours near(recent_, metric_, row);
  const std::vector<float> features = metric_.standardised(row, near.scales());
  const Matrix all = opinions(near, features, pages);
  for (auto& each : linear_) each.edit().learn(features, pages.size(), note.label, influence);
  for (size_t i = 0; i < kCount; ++i) {
    const float loss = influence * brierLoss(all[i], note.label);
    losses_[i] = {kBriefDiscount * losses_[i].brief + loss,
                  kLastingDiscount * losses_[i].lasting + loss};
  }
  if (metric_.units() == ColumnUnits::perColumn)
    metric_.reweigh(near.gradient(note.label), influence);
  metric_.observe(row);
  // In logarithms, so that one heavy row does not silence the next hundreds.
  usualWeight_ = recent_.size() == 0 || note.weight == usualWeight_
                     ? note.weight
                     : usualWeight_ * std::pow(note.weight / usualWeight_, kUsualWeightRate);
  note.gap = near.gap();
  recent_.add(row, note);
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
  Experts fresh(width, metric_.units());
  std::vector<float> row(width, kGap);
  for (size_t age = std::min(rows, recent_.size()); age-- > 0;) {
    const auto& [label, own, predicted, gap] = recent_.note(age);
    const float weight = weights.empty() ? own : weights[age];
    const std::optional<Label> kept = labels[label];
    if (!kept || weight < 1 / kLargestWeight) continue;
    recent_.copyRow(age, row);
    fresh.learn(row, {*kept, weight, predicted ? labels[*predicted] : predicted}, noPages);
  }
  if (fresh.recent_.size() > 0) fresh.losses_ = losses_;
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
  usualWeight_ = in.f32();
  Reader::require(recent_.size() == 0 || usualWeight_ >= 0.5F / kLargestWeight);
}

}  // namespace atlas
