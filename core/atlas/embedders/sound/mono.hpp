// Sound of any rate and number of channels as one channel at 16 kHz, a piece at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Samples a second, as Whisper was trained.
constexpr size_t kSoundRate = 16'000;

struct SoundFormat {
  /// Throws if either is out of range.
  SoundFormat(double samplesASecond, size_t channelCount);
  bool operator==(const SoundFormat&) const = default;

  size_t rate;
  size_t channels;
};

/// How the pieces are cut changes nothing in the result.
class MonoStream {
 public:
  explicit MonoStream(SoundFormat format);

  /// `samples` has each moment's channels side by side. It gives those that are ready. Throws, and
  /// changes nothing, if one is not a finite number.
  std::vector<float> add(ConstRow samples);
  /// Gives the rest.
  std::vector<float> finish();

 private:
  /// How a channel has moved with the first one, by its steps from sample to sample.
  struct Channel {
    float last = 0;
    double power = 0;
    double agreement = 0;
  };

  float mixed(ConstRow moment);
  std::vector<float> resampled();

  size_t rate_;
  std::vector<Channel> channels_;
  Matrix taps_;  ///< A row for each fraction of a sample by which an output may lie between inputs.
  std::vector<float> waiting_;
  uint64_t dropped_ = 0;  ///< From the front of `waiting_`.
  uint64_t taken_ = 0;
  uint64_t given_ = 0;
};

}  // namespace atlas
