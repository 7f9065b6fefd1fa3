// A sound as the input of its network.
#pragma once

#include <functional>

#include "atlas/embedders/embedding.hpp"
#include "atlas/embedders/sound/mel.hpp"

namespace atlas {

/// Trimmed, and at one loudness. Each frame counts in the row by how loud it is, so that pauses
/// count for nothing.
Embedding prepareSound(MelFrames frames);

/// Takes a sound of any length in bounded memory, by keeping its loudest two minutes.
class Clip {
 public:
  explicit Clip(SoundFormat format) : stream_(format) {}

  /// As `MonoStream::add`.
  void add(ConstRow samples);
  /// Throws if there were no samples.
  Embedding finish();

 private:
  MelStream stream_;
  std::vector<MelFrame> frames_;
};

/// A `Clip` of the pieces that `read` gives, up to an empty one.
Embedding prepareClip(SoundFormat format, const std::function<ConstRow()>& read);

}  // namespace atlas
