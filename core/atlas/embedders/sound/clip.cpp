#include "atlas/embedders/sound/clip.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "atlas/embedders/sound/pauses.hpp"
#include "atlas/error.hpp"
#include "atlas/input/embedded_rows.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

/// The cost of attention grows with the square of a piece's length.
constexpr size_t kMostFramesInPiece = 6 * kFramesASecond;

/// The network was trained on speech between silences, and tells words apart better with some.
constexpr size_t kSilenceBefore = 20;

/// The row's first half is the tokens' mean, in which each counts by how loud it is. Its second
/// half is how the start differs from the end. That tells words apart, but is only chance in a long
/// sound, so it fades from one second to two. `length` counts the silence too.
Matrix tokenWeightsOf(MelFrames frames, float peak, size_t length) {
  constexpr float kLeastShare = 1e-6F;
  constexpr float kWeightOfOrder = 1.5F;
  Matrix weights(2, (length + 1) / 2);  // The network has a token for each two frames.
  for (size_t at = kSilenceBefore; const MelFrame& frame : frames)
    weights[0][at++ / 2] += std::log(std::max(frame.power / peak / kLeastShare, 1.0F));
  const float seconds = static_cast<float>(frames.size()) / kFramesASecond;
  const float order = kWeightOfOrder * std::clamp(2 - seconds, 0.0F, 1.0F);
  const float turn = std::numbers::pi_v<float> / sumOf(weights[0]);
  float before = 0;
  for (size_t token = 0; token < weights.cols(); ++token) {
    const float own = weights[0][token];
    weights[1][token] = order * own * std::cos(turn * (before + own / 2));
    before += own;
  }
  return weights;
}

/// `loudestBand` and `peak` are those of the whole sound.
NetworkPass passOfPiece(MelFrames frames, float loudestBand, float peak) {
  // Whisper's scale. It keeps 80 dB, but with 50 neither faint noise nor a file's encoding shows.
  const auto scaled = [](float share) { return (std::log10(std::max(share, 1e-5F)) + 4) / 4; };
  const size_t length = std::max(kSilenceBefore + frames.size() + 4, kFramesASecond);
  NetworkPass pass{{1, kMelBands, static_cast<int64_t>(length)}};
  pass.values.assign(kMelBands * length, scaled(0));
  for (size_t band = 0; band < kMelBands; ++band) {
    for (size_t at = band * length + kSilenceBefore; const MelFrame& frame : frames)
      pass.values[at++] = scaled(frame.bands[band] / loudestBand);
  }
  pass.tokenWeights = tokenWeightsOf(frames, peak, length);
  pass.items = {0};
  pass.weights = {sumOf(pass.tokenWeights[0])};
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
