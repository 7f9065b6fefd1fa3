// Where a sound is, and where its pauses are. Loudness is judged against the sound's own peak and
// background, so that the gain of a microphone hardly matters.
#pragma once

#include <deque>
#include <optional>

#include "atlas/embedders/sound/mel.hpp"

namespace atlas {

/// 40 dB. What is this much weaker than a sound's loudest frame is no part of it.
constexpr float kFaintShare = 1e-4F;
/// -45 dB. A steady sound with less power is a quiet room.
constexpr float kQuietPower = 3e-5F;
/// Frames on either side of a burst that go with it, and show its background.
constexpr size_t kBurstMargin = 20;

struct FrameSpan {
  uint64_t first = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - first; }
  MelFrames in(MelFrames frames) const {
    return frames.subspan(static_cast<size_t>(first), static_cast<size_t>(size()));
  }
  /// With the margins, as far as they lie within `all`.
  FrameSpan widened(FrameSpan all) const;
};

/// Of frames that are not empty.
float peakPower(MelFrames frames);
/// Without the silence or the steady background at both ends.
FrameSpan soundingPart(MelFrames frames);
/// Next to no sound at all, or nothing but a quiet room.
bool isSilent(MelFrames frames);

/// Finds bursts, such as words and barks, that rise above the background of the last two seconds.
/// A steady sound is a burst at first, and then becomes the background.
class BurstFinder {
 public:
  static constexpr size_t kBackgroundFrames = 2 * kFramesASecond;

  /// So many quiet frames end a burst.
  explicit BurstFinder(size_t pause) : pause_(pause) {}

  /// Takes this for the power before the first frame.
  void startFrom(float background) { recent_.assign(1, background); }
  /// Takes the next frame's power, and gives the burst that this shows to have ended.
  std::optional<FrameSpan> add(float power);
  /// Ends the one under way.
  std::optional<FrameSpan> cut();
  const std::optional<FrameSpan>& underWay() const { return burst_; }

 private:
  size_t pause_;
  uint64_t count_ = 0;
  std::deque<float> latest_;  ///< The powers that are averaged.
  std::deque<float> recent_;  ///< Those averages.
  std::optional<FrameSpan> burst_;
  float peak_ = 0;
};

/// The repeats in a take, with their margins. A steady sound is one, and silence none.
std::vector<FrameSpan> splitAtPauses(MelFrames frames);

}  // namespace atlas
