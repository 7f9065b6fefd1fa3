#include "atlas/review/track_record.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/hash.hpp"
#include "atlas/review/copies.hpp"

namespace atlas {
namespace {

/// A rehearsal says nothing of rows of no known class, and those are seldom more familiar.
constexpr float kLeastRehearsedFamiliarity = 0.2F;
/// In units of `rowsPerMistake`: the traffic that makes a settled record.
constexpr double kSettledTraffic = 40;
constexpr float kLeastCheckChance = 0.02F;
/// A row that was not drawn for a check gets another draw after this many lessons.
constexpr uint64_t kLessonsPerDraw = 512;

/// Higher where mistakes are likelier (Neyman's allocation), and while the record is young.
float checkChance(float score, float precision, double trafficRows) {
  const double doubt = std::max(1.0 - score, 0.0) / (1 - precision);
  const double youth = kSettledTraffic * rowsPerMistake(precision) / std::max(trafficRows, 1.0);
  const double chance = kLeastCheckChance * (1 + std::sqrt(doubt));
  return static_cast<float>(std::min(chance * std::clamp(std::sqrt(youth), 1.0, 4.0), 0.5));
}

void dropOldest(std::vector<Outcome>& outcomes, size_t count) {
  outcomes.erase(outcomes.begin(), outcomes.begin() + static_cast<ptrdiff_t>(count));
}

void keepLatest(std::vector<Outcome>& outcomes, size_t most) {
  if (outcomes.size() > most) dropOldest(outcomes, outcomes.size() - most);
}

float scoreOfAnswer(const Answer& answer) {
  return answer.familiar ? std::min(answer.probability, 1.0F) : 0;
}

}  // namespace

Outcome TrackRecord::tested(ConstRow input, const Answer& answer) {
  return {.row = static_cast<uint32_t>(rowHash(input)),
          .answer = static_cast<Label>(answer.label),
          .score = scoreOfAnswer(answer)};
}

Outcome TrackRecord::judge(ConstRow input, const Answer& answer, const Goal& goal) const {
  Outcome outcome = tested(input, answer);
  const bool rehearsed =
      outcome.score >= rehearsalLimit_ && answer.familiarity >= kLeastRehearsedFamiliarity;
  if (outcome.score < trafficLimit_ && !rehearsed) return outcome;
  // A row that has been taught gets a new draw, or a frequent one would be checked every time.
  const auto taught = std::ranges::count(traffic_, outcome.row, &Outcome::row);
  const uint64_t draw =
      mixHash(mixHash(mixHash(goal.seed, outcome.row), lessons_ / kLessonsPerDraw),
              static_cast<uint64_t>(taught));
  const float chance = checkChance(outcome.score, goal.precision, trafficRows_);
  const bool drawn = static_cast<float>(draw >> 40U) * 0x1p-24F < chance;
  outcome.route = drawn ? Outcome::Route::checked : Outcome::Route::unasked;
  if (drawn) outcome.chance = chance;
  return outcome;
}

std::optional<float> TrackRecord::limit() const {
  const float least = std::min(trafficLimit_, rehearsalLimit_);
  return least < kNeverSure ? std::optional(least) : std::nullopt;
}

bool TrackRecord::knowsTraffic(float precision) const {
  const double needed = kSettledTraffic * (trafficLimit_ < kNeverSure ? 0.5 : 1);
  return trafficRows_ >= needed * rowsPerMistake(precision) || traffic_.size() == kMostOutcomes;
}

void TrackRecord::addTraffic(std::span<const Outcome> outcomes, float precision) {
  // One more outcome hardly moves a long record, and a refit takes longer than a table's lesson.
  constexpr size_t kLongRecord = 200;
  constexpr uint64_t kLessonsPerRefit = 8;
  const auto alarming = [](const Outcome& each) {
    return each.wrong() && each.route != Outcome::Route::asked;
  };
  const bool due = lessons_ % kLessonsPerRefit + outcomes.size() >= kLessonsPerRefit;
  lessons_ += outcomes.size();
  traffic_.insert(traffic_.end(), outcomes.begin(), outcomes.end());
  keepLatest(traffic_, kMostOutcomes);
  if (due || traffic_.size() < kLongRecord || std::ranges::any_of(outcomes, alarming))
    refit(precision);
}

void TrackRecord::addRehearsal(std::span<const Outcome> outcomes, float precision) {
  // A file that comes twice has been learned by heart.
  std::set<uint32_t> seen;
  for (const Outcome& each : rehearsal_) seen.insert(each.row);
  for (const Outcome& each : outcomes) {
    if (!seen.contains(each.row))
      rehearsal_.push_back({each.row, each.truth, each.answer, each.score});
  }
  keepLatest(rehearsal_, kMostOutcomes);
  refit(precision);
}

void TrackRecord::refit(float precision) {
  if (const std::optional<size_t> change = latestChange(traffic_, precision)) {
    dropOldest(traffic_, *change);
    rehearsal_.clear();
  }
  edited_ = false;
  if (traffic_.empty()) lessons_ = 0;
  trafficRows_ = static_cast<float>(trafficOf(traffic_));
  // Where each answer by itself claims half the risk that is allowed.
  const float plainest = (1 + precision) / 2;
  trafficLimit_ = limitFor(traffic_, precision);
  // Rows of a class that it hardly knows are answered wrongly and surely, and the few checks would
  // take hundreds of rows to show that.
  if (trafficLimit_ < plainest)
    trafficLimit_ = std::lerp(trafficLimit_, plainest, noveltyOf(traffic_));
  if (knowsTraffic(precision)) rehearsal_.clear();
  rehearsalLimit_ = std::max(limitFor(rehearsal_, precision), plainest);
}

void TrackRecord::relabel(Relabeling labels) {
  for (std::vector<Outcome>* outcomes : {&traffic_, &rehearsal_}) {
    std::vector<Outcome> kept;
    for (Outcome each : *outcomes) {
      const std::optional<Label> truth = labels[each.truth];
      const std::optional<Label> answer = labels[each.answer];
      if (!truth || !answer) continue;
      each.truth = *truth;
      each.answer = *answer;
      kept.push_back(each);
    }
    *outcomes = std::move(kept);
  }
  edited_ = true;
}

void TrackRecord::unlearn(ConstView inputs, std::span<const Label> labels) {
  std::set<std::pair<uint32_t, Label>> gone;
  for (size_t row = 0; row < labels.size(); ++row)
    gone.emplace(static_cast<uint32_t>(rowHash(inputs[row])), labels[row]);
  for (std::vector<Outcome>* outcomes : {&traffic_, &rehearsal_}) {
    std::erase_if(*outcomes,
                  [&](const Outcome& each) { return gone.contains({each.row, each.truth}); });
  }
  edited_ = true;
}

void TrackRecord::merge(const TrackRecord& other) {
  // In turns from the latest back, so that each side keeps its share.
  std::vector<Outcome> ours = rehearsal_;
  std::vector<Outcome> theirs = other.rehearsal_;
  ours.insert(ours.end(), traffic_.begin(), traffic_.end());
  theirs.insert(theirs.end(), other.traffic_.begin(), other.traffic_.end());
  *this = {};
  for (size_t age = std::max(ours.size(), theirs.size()); age > 0; --age) {
    for (const std::vector<Outcome>* side : {&ours, &theirs}) {
      if (age <= side->size()) rehearsal_.push_back((*side)[side->size() - age]);
    }
  }
  keepLatest(rehearsal_, kMostOutcomes);
  edited_ = true;
}

void TrackRecord::write(Writer& out) const {
  out.u64(lessons_);
  for (const float each : {trafficRows_, trafficLimit_, rehearsalLimit_}) out.f32(each);
  for (const std::vector<Outcome>* outcomes : {&traffic_, &rehearsal_}) {
    out.u32(outcomes->size());
    for (const Outcome& each : *outcomes) {
      for (const uint32_t number : {each.row, each.truth, each.answer}) out.u32(number);
      out.f32(each.score);
      out.f32(each.chance);
      out.u8(static_cast<uint8_t>(each.route));
    }
  }
}

TrackRecord TrackRecord::read(Reader& in, size_t knownLabels) {
  constexpr float kLeastChanceInFile = 1e-3F;
  TrackRecord record;
  record.lessons_ = in.counter();
  record.trafficRows_ = in.f32();
  for (float* limit : {&record.trafficLimit_, &record.rehearsalLimit_}) {
    *limit = in.f32();
    Reader::require(*limit >= kLeastSureScore);
  }
  for (std::vector<Outcome>* outcomes : {&record.traffic_, &record.rehearsal_}) {
    outcomes->resize(in.count(kMostOutcomes));
    for (Outcome& each : *outcomes) {
      for (uint32_t* number : {&each.row, &each.truth, &each.answer}) *number = in.u32();
      each.score = in.f32();
      each.chance = in.f32();
      each.route = static_cast<Outcome::Route>(in.u8(2));
      Reader::require(each.truth < knownLabels && each.answer < knownLabels && each.score >= 0 &&
                      each.score <= 1 && each.chance >= kLeastChanceInFile && each.chance <= 1);
    }
  }
  return record;
}

}  // namespace atlas
