// Sound for people to look at.
#pragma once

#include "atlas/embedders/sound/mel.hpp"

namespace atlas {

/// A line for each band, the highest first, and a column for each frame, but at most 512. 1 is the
/// loudest, and 0 is 60 dB less.
Matrix spectrogramOf(MelFrames frames);
/// For a meter: 0 at -70 dB, and 1 at full scale.
float soundLevel(ConstRow samples);

}  // namespace atlas
