#include "atlas/embedders/sound/clip.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/embedders/sound/pauses.hpp"
#include "atlas/error.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

/// The cost of attention grows with the square of a piece's length.
constexpr size_t kMostFramesInPiece = 6 * kFramesASecond;

/// The network has a token for each two frames. `loudestBand` and `peak` are the whole sound's.
NetworkPass passOfPiece(MelFrames frames, float loudestBand, float peak) {
  // Whisper keeps 80 dB. With 50, neither faint noise nor a file's encoding shows.
  static constexpr float kLeastBand = 1e-5F;
  // It was trained on speech between silences, and tells words apart better with some.
  constexpr size_t kSilenceBefore = 20;
  const size_t length = std::max(kSilenceBefore + frames.size() + 4, kFramesASecond);
  const auto scaled = [](float share) { return (std::log10(std::max(share, kLeastBand)) + 5) / 4; };
  NetworkPass pass{{1, kMelBands, static_cast<int64_t>(length)}};
  pass.values.assign(kMelBands * length, scaled(0));
  pass.tokenWeights.resize((length + 1) / 2);
  float total = 0;
  for (size_t at = kSilenceBefore; const MelFrame& frame : frames) {
    for (size_t band = 0; band < kMelBands; ++band)
      pass.values[band * length + at] = scaled(frame.bands[band] / loudestBand);
    const float weight = std::log(std::max(frame.power / peak / kFaintShare, 1.0F));
    pass.tokenWeights[at++ / 2] += weight;
    total += weight;
  }
  pass.items = {0};
  pass.weights = {total};
  return pass;
}

}  // namespace

Embedding prepareSound(MelFrames frames) {
  // Below this there is only the rounding of floats, which no gain should bring out.
  constexpr float kLeastPeak = 1e-12F;
  if (frames.empty()) fail("holds no sound");
  const float length = isSilent(frames) ? kSilentLength : 1;
  const float peak = peakPower(frames);
  if (peak < kLeastPeak) return {{passOfPiece(std::array{MelFrame{{}, 1}}, 1, 1)}, {length}};
  frames = soundingPart(frames).in(frames);
  float loudestBand = 0;
  for (const MelFrame& frame : frames)
    loudestBand = std::max(loudestBand, std::ranges::max(frame.bands));
  std::vector<NetworkPass> passes;
  for (size_t left = (frames.size() - 1) / kMostFramesInPiece + 1; left > 0; --left) {
    const MelFrames piece = frames.first(frames.size() / left);
    frames = frames.subspan(piece.size());
    if (peakPower(piece) > kFaintShare * peak)
      passes.push_back(passOfPiece(piece, loudestBand, peak));
  }
  return {std::move(passes), {length}};
}

void Clip::add(ConstRow samples) {
  constexpr size_t kMostPieces = 20;
  stream_.add(samples, frames_);
  while (frames_.size() >= (kMostPieces + 1) * kMostFramesInPiece) {
    std::vector<float> peaks;
    for (size_t piece = 0; piece <= kMostPieces; ++piece)
      peaks.push_back(peakPower({&frames_[piece * kMostFramesInPiece], kMostFramesInPiece}));
    constexpr auto kLength = static_cast<ptrdiff_t>(kMostFramesInPiece);
    const auto first =
        frames_.begin() + (std::ranges::min_element(peaks) - peaks.begin()) * kLength;
    frames_.erase(first, first + kLength);
  }
}

Embedding Clip::finish() {
  stream_.finish(frames_);
  return prepareSound(frames_);
}

Embedding prepareClip(SoundFormat format, const std::function<ConstRow()>& read) {
  Clip clip(format);
  for (ConstRow samples; !(samples = read()).empty(); checkCancellation()) clip.add(samples);
  return clip.finish();
}

}  // namespace atlas
