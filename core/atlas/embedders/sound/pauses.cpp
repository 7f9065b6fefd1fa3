#include "atlas/embedders/sound/pauses.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace atlas {
namespace {

/// -75 dB, which is a few steps of a 16-bit sample.
constexpr float kInaudiblePower = 3e-8F;
/// 8 dB. Noise alone seldom rises by this much.
constexpr float kRiseOverBackground = 6.3F;

/// That which this share of the frames stays under.
float powerAtShare(MelFrames frames, float share) {
  std::vector<float> powers(frames.size());
  std::ranges::transform(frames, powers.begin(), &MelFrame::power);
  const auto nth = powers.begin() + static_cast<ptrdiff_t>(share * powers.size());
  std::ranges::nth_element(powers, nth);
  return *nth;
}

/// From the first frame with that much power to the last.
FrameSpan spanReaching(MelFrames frames, float power) {
  FrameSpan span{0, frames.size()};
  while (span.in(frames).front().power < power) ++span.first;
  while (span.in(frames).back().power < power) --span.end;
  return span;
}

}  // namespace

FrameSpan FrameSpan::widened(FrameSpan all) const {
  return {std::max(first, all.first + kBurstMargin) - kBurstMargin,
          std::min(end + kBurstMargin, all.end)};
}

float peakPower(MelFrames frames) {
  return std::ranges::max_element(frames, {}, &MelFrame::power)->power;
}

FrameSpan soundingPart(MelFrames frames) {
  // A shorter stretch of even hiss may be a word's own, as in "six".
  constexpr size_t kLeastBackground = 32;
  const float peak = peakPower(frames);
  // Silence goes first, so that adding some to a clip does not hide the clip's own background.
  const FrameSpan audible = spanReaching(frames, kFaintShare * peak);
  // The quietest fifth is a background if it is even, and far below the peak.
  const float background = powerAtShare(audible.in(frames), 0.2F);
  const bool even = background < 2.5F * powerAtShare(audible.in(frames), 0.04F);
  if (!even || background > 0.03F * peak) return audible;
  const FrameSpan above = spanReaching(frames, std::max(2.5F * background, kFaintShare * peak));
  return above.size() + kLeastBackground <= audible.size() ? above : audible;
}

bool isSilent(MelFrames frames) {
  const float peak = peakPower(frames);
  if (peak < kInaudiblePower) return true;
  const float usual = powerAtShare(spanReaching(frames, kFaintShare * peak).in(frames), 0.2F);
  return usual < kQuietPower && peak < kRiseOverBackground * usual;
}

std::optional<FrameSpan> BurstFinder::add(float power) {
  constexpr size_t kAveraged = 4;
  const auto keep = [](std::deque<float>& values, float value, size_t most) {
    values.push_back(value);
    if (values.size() > most) values.pop_front();
  };
  keep(latest_, power, kAveraged);
  const float mean = std::accumulate(latest_.begin(), latest_.end(), 0.0F) / latest_.size();
  // A stream's first frames are half empty, and would pass for a low background.
  if (++count_ > kAveraged) keep(recent_, mean, kBackgroundFrames);
  if (recent_.empty()) return std::nullopt;
  const float least = std::max(kRiseOverBackground * std::ranges::min(recent_), kInaudiblePower);
  if (std::min(mean, power) > std::max(least, kFaintShare * peak_)) {
    burst_ = {burst_ ? burst_->first : count_ - 1, count_};
    peak_ = std::max(peak_, power);
  }
  return burst_ && count_ - burst_->end >= pause_ ? cut() : std::nullopt;
}

std::optional<FrameSpan> BurstFinder::cut() {
  peak_ = 0;
  return std::exchange(burst_, std::nullopt);
}

std::vector<FrameSpan> splitAtPauses(MelFrames frames) {
  constexpr size_t kPauseBetweenRepeats = 30;
  // 20 dB. Beside the repeats, such a burst is a breath or the click of a button.
  constexpr float kStrayShare = 0.01F;
  if (frames.empty() || isSilent(frames)) return {};
  BurstFinder finder(kPauseBetweenRepeats);
  finder.startFrom(powerAtShare(frames, 0.1F));
  std::vector<FrameSpan> bursts;
  for (const MelFrame& frame : frames) {
    if (const auto burst = finder.add(frame.power)) bursts.push_back(*burst);
  }
  if (const auto burst = finder.cut()) bursts.push_back(*burst);
  const float least = kStrayShare * peakPower(frames);
  std::erase_if(bursts, [&](FrameSpan burst) { return peakPower(burst.in(frames)) < least; });
  const FrameSpan all{0, frames.size()};
  for (FrameSpan& burst : bursts) burst = burst.widened(all);
  return bursts.empty() ? std::vector{all} : bursts;
}

}  // namespace atlas
