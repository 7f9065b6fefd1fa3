#include "atlas/drift/change_detector.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

// The usual error rate is that of so many rows.
constexpr float kLeastRowsForRate = 64;
constexpr float kMostRowsForRate = 512;
constexpr float kLeastErrorRate = 0.02F;
constexpr float kAlarmEvidence = 9;
// A change spoils this share of the answers that used to be right.
constexpr float kSpoiledShare = 0.15F;
// The rows that raise an alarm are chosen for being wrong. So it must last for some more, on which
// an explanation can be tried fairly.
constexpr uint32_t kRowsToConfirm = 32;

// The same for one label, which starts as if it had been wrong in one of three answers.
constexpr float kLeastLabelErrorRate = 0.1F;
constexpr float kSpoiledShareOfLabel = 0.85F;
constexpr float kLabelAlarmEvidence = 12;
constexpr float kPriorLabelRows = 3;
// With fewer labels, the test on all answers notices each.
constexpr size_t kLeastLabelsForOwnTests = 5;

}  // namespace

void ChangeDetector::Test::observe(bool wrong, float influence, float usualRate, float changedRate,
                                   uint64_t clock) {
  if (evidence == 0) start = clock - 1;
  streak = {streak.rows + influence, streak.errors + (wrong ? influence : 0)};
  evidence +=
      influence * std::log(wrong ? changedRate / usualRate : (1 - changedRate) / (1 - usualRate));
  if (evidence <= 0) endStreak();
}

void ChangeDetector::Test::endStreak() {
  const float rows = usual.rows + streak.rows;
  const float kept = rows > kMostRowsForRate ? kMostRowsForRate / rows : 1;
  usual = {kept * rows, kept * (usual.errors + streak.errors)};
  streak = {};
  evidence = 0;
}

size_t ChangeDetector::streak() const {
  return whole_.evidence > 0 ? std::min<uint64_t>(clock_ - whole_.start, kLongestStreak) : 0;
}

bool ChangeDetector::suspicious() const { return whole_.evidence >= kAlarmEvidence / 3; }

bool ChangeDetector::settled() const { return whole_.usual.rows >= kLeastRowsForRate; }

float ChangeDetector::usualRate() const {
  return std::clamp((whole_.usual.errors + 1) / (whole_.usual.rows + 2), kLeastErrorRate,
                    1 - kLeastErrorRate);
}

float ChangeDetector::changedRate() const { return std::lerp(usualRate(), 1.0F, kSpoiledShare); }

bool ChangeDetector::observeLabel(Label predicted, bool wrong, float influence) {
  if (predicted >= byLabel_.size()) byLabel_.resize(predicted + 1);
  Test& test = byLabel_[predicted];
  const float priorErrors = std::max(kPriorLabelRows * usualRate(), 1.0F);
  const float usual =
      std::clamp((test.usual.errors + priorErrors) / (test.usual.rows + kPriorLabelRows),
                 kLeastLabelErrorRate, 1 - kLeastErrorRate);
  test.observe(wrong, influence, usual, std::lerp(usual, 1.0F, kSpoiledShareOfLabel), clock_);
  if (byLabel_.size() < kLeastLabelsForOwnTests) test.endStreak();
  return test.evidence >= kLabelAlarmEvidence;
}

std::optional<ChangeDetector::Alarm> ChangeDetector::observe(std::optional<Label> predicted,
                                                             Label truth, float influence) {
  ++clock_;
  if (!predicted) return std::nullopt;
  whole_.observe(predicted != truth, influence, usualRate(), changedRate(), clock_);
  if (!settled()) whole_.endStreak();
  alarmedRows_ = whole_.evidence >= kAlarmEvidence ? alarmedRows_ + 1 : 0;
  if (alarmedRows_ >= kRowsToConfirm) return Alarm{streak(), std::nullopt};
  // While all answers are in doubt, a label's alarm would explain only a part of the change.
  if (!observeLabel(*predicted, predicted != truth, influence) || alarmedRows_ > 0)
    return std::nullopt;
  return Alarm{static_cast<size_t>(clock_ - byLabel_[*predicted].start), predicted};
}

void ChangeDetector::write(Writer& out) const {
  const auto writeTest = [&out](const Test& test) {
    for (const Tally& tally : {test.usual, test.streak}) {
      out.f32(tally.rows);
      out.f32(tally.errors);
    }
    out.u64(test.start);
    out.f32(test.evidence);
  };
  out.u64(clock_);
  out.u32(alarmedRows_);
  writeTest(whole_);
  out.u32(byLabel_.size());
  std::ranges::for_each(byLabel_, writeTest);
}

void ChangeDetector::read(Reader& in, size_t labels) {
  const auto readTest = [&] {
    const Test test{{in.f32(), in.f32()}, {in.f32(), in.f32()}, in.u64(), in.f32()};
    for (const auto& [rows, errors] : {test.usual, test.streak}) {
      Reader::require(errors >= 0 && errors <= rows && rows < 1e9F);
    }
    Reader::require(test.start <= clock_ && test.evidence >= 0 && test.evidence < 1e9F);
    return test;
  };
  clock_ = in.counter();
  alarmedRows_ = in.u32(kRowsToConfirm - 1);
  whole_ = readTest();
  for (size_t left = in.count(labels); left > 0; --left) byLabel_.push_back(readTest());
}

}  // namespace atlas
