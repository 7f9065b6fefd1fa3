#include "atlas/following/change_watch.hpp"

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

void ChangeWatch::Test::observe(bool wrong, float say, float usualRate, float changedRate,
                                uint64_t clock) {
  if (evidence == 0) start = clock - 1;
  streak = {streak.rows + say, streak.errors + (wrong ? say : 0)};
  evidence += say * std::log(wrong ? changedRate / usualRate : (1 - changedRate) / (1 - usualRate));
  if (evidence <= 0) acquit();
}

void ChangeWatch::Test::acquit() {
  const float rows = usual.rows + streak.rows;
  const float kept = rows > kMostRowsForRate ? kMostRowsForRate / rows : 1;
  usual = {kept * rows, kept * (usual.errors + streak.errors)};
  streak = {};
  evidence = 0;
}

size_t ChangeWatch::streak() const {
  return whole_.evidence > 0 ? std::min<uint64_t>(clock_ - whole_.start, kLongestStreak) : 0;
}

bool ChangeWatch::settled() const { return whole_.usual.rows >= kLeastRowsForRate; }

float ChangeWatch::usualRate() const {
  return std::clamp((whole_.usual.errors + 1) / (whole_.usual.rows + 2), kLeastErrorRate,
                    1 - kLeastErrorRate);
}

float ChangeWatch::changedRate() const { return std::lerp(usualRate(), 1.0F, kSpoiledShare); }

bool ChangeWatch::observeLabel(Label said, bool wrong, float say) {
  if (said >= byLabel_.size()) byLabel_.resize(said + 1);
  Test& test = byLabel_[said];
  const float priorErrors = std::max(kPriorLabelRows * usualRate(), 1.0F);
  const float usual =
      std::clamp((test.usual.errors + priorErrors) / (test.usual.rows + kPriorLabelRows),
                 kLeastLabelErrorRate, 1 - kLeastErrorRate);
  test.observe(wrong, say, usual, std::lerp(usual, 1.0F, kSpoiledShareOfLabel), clock_);
  if (byLabel_.size() < kLeastLabelsForOwnTests) test.acquit();
  return test.evidence >= kLabelAlarmEvidence;
}

std::optional<ChangeWatch::Alarm> ChangeWatch::observe(std::optional<Label> said, Label truth,
                                                       float say) {
  ++clock_;
  if (!said) return std::nullopt;
  whole_.observe(said != truth, say, usualRate(), changedRate(), clock_);
  if (!settled()) whole_.acquit();
  alarmedRows_ = whole_.evidence >= kAlarmEvidence ? alarmedRows_ + 1 : 0;
  if (alarmedRows_ >= kRowsToConfirm) return Alarm{streak(), std::nullopt};
  // While all answers are in doubt, a label's alarm would explain only a part of the change.
  if (!observeLabel(*said, said != truth, say) || alarmedRows_ > 0) return std::nullopt;
  return Alarm{static_cast<size_t>(clock_ - byLabel_[*said].start), said};
}

void ChangeWatch::write(Writer& out) const {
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

void ChangeWatch::read(Reader& in, size_t labels) {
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
