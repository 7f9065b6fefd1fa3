// Whisper's mel spectrogram: every 10 ms, the power in 80 bands of the 25 ms around that moment.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "atlas/embedders/sound/mono.hpp"

namespace atlas {

constexpr size_t kMelBands = 80;
constexpr size_t kFramesASecond = 100;
constexpr size_t kFrameStep = kSoundRate / kFramesASecond;

struct MelFrame {
  std::array<float, kMelBands> bands;
  /// Of all bands above the hum of the mains. For a voice, it is about the samples' mean square.
  float power;
};

using MelFrames = std::span<const MelFrame>;

class MelStream {
 public:
  explicit MelStream(SoundFormat format) : mono_(format) {}

  /// As `MonoStream::add`, but it appends the frames that are ready.
  void add(ConstRow samples, std::vector<MelFrame>& frames) { take(mono_.add(samples), frames); }
  void finish(std::vector<MelFrame>& frames);

 private:
  void take(ConstRow mono, std::vector<MelFrame>& frames);

  MonoStream mono_;
  std::vector<float> waiting_;
};

/// Of a whole sound that is already one channel at 16 kHz.
std::vector<MelFrame> melFramesOf(ConstRow mono);

}  // namespace atlas
