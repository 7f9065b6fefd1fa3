#include "atlas/embedders/sound/listener.hpp"

#include <utility>

#include "atlas/embedders/sound/clip.hpp"

namespace atlas {
namespace {

// In frames. A pause is longer than the closed mouth in "six", and shorter than a breath.
constexpr size_t kPauseAfterBurst = kBurstMargin;
constexpr size_t kLongestBurst = 3 * kFramesASecond;
constexpr size_t kPauseAfterScene = kFramesASecond;
constexpr size_t kLongestScene = 5 * kFramesASecond;

}  // namespace

Listener::Listener(SoundFormat format) : stream_(format), bursts_(kPauseAfterBurst) {}

void Listener::finish() {
  if (!std::exchange(finished_, true)) stream_.finish(frames_);
}

MelFrames Listener::framesOf(FrameSpan span) const {
  return FrameSpan{span.first - dropped_, span.end - dropped_}.in(frames_);
}

/// Takes one more frame, and gives the burst that ends there.
std::optional<Listener::Part> Listener::step() {
  const float power = framesOf({seen_, seen_ + 1})[0].power;
  ++seen_;
  std::optional<FrameSpan> burst = bursts_.add(power);
  const std::optional<FrameSpan>& open = bursts_.underWay();
  if (power > kQuietPower || (open && open->end == seen_)) {
    if (!scene_) scene_ = Scene{{seen_ - 1, seen_}};
    scene_->span.end = seen_;
  }
  const bool cut = open && open->size() >= kLongestBurst;
  if (cut) burst = bursts_.cut();
  if (!burst) return std::nullopt;
  if (!lasting_.empty() && burst->first < reported_ + kPauseAfterBurst) {
    reported_ = burst->end;  // It is more of the same sound.
    return std::nullopt;
  }
  // A burst also ends when a steady sound has become the background.
  const bool steady = burst->size() + kPauseAfterBurst >= BurstFinder::kBackgroundFrames &&
                      power > 0.01F * peakPower(framesOf(*burst));
  return Part{*burst, false, cut || steady};
}

/// The scene, if it has ended and is still to be asked about.
std::optional<Listener::Part> Listener::endOfScene(bool last) {
  if (!scene_ || bursts_.underWay()) return std::nullopt;
  const bool paused = last || seen_ - scene_->span.end >= kPauseAfterScene;
  if (!paused && scene_->span.size() < kLongestScene) return std::nullopt;
  const auto [span, answered] = *std::exchange(scene_, std::nullopt);
  // The end of a sound that has been reported is no new event, whatever it sounds like.
  const bool tail = paused && !std::exchange(lasting_, "").empty();
  if (answered || tail) return std::nullopt;
  const bool oneBurst = span.first + kBurstMargin >= proposed_.span.first &&
                        span.end <= proposed_.span.end + kBurstMargin;
  return oneBurst ? std::nullopt : std::optional(Part{span, true, !paused});
}

std::optional<Listener::Part> Listener::nextPart() {
  while (true) {
    if (const auto scene = endOfScene(false)) return scene;
    if (seen_ == dropped_ + frames_.size()) break;
    if (const auto burst = step()) return burst;
  }
  if (!finished_) return std::nullopt;
  if (const auto burst = bursts_.cut()) return Part{*burst};
  return endOfScene(true);
}

std::optional<Embedding> Listener::propose() {
  while (const std::optional<Part> part = nextPart()) {
    proposed_ = *part;
    const MelFrames frames = framesOf(part->span.widened({dropped_, seen_}));
    if (!isSilent(frames)) return prepareSound(frames);
  }
  const uint64_t needed =
      FrameSpan{scene_ ? scene_->span.first : seen_, seen_}.widened({dropped_, seen_}).first;
  frames_.erase(frames_.begin(), frames_.begin() + static_cast<ptrdiff_t>(needed - dropped_));
  dropped_ = needed;
  return std::nullopt;
}

std::optional<SoundEvent> Listener::judge(const std::string& label, float probability,
                                          float familiarity, float familiarShare) {
  // `familiar` turns away a share of true answers, which a listener would miss. So a burst may be
  // this much less familiar, if its label is likely. A scene is a second try, and gets no such
  // room. Nor does a burst within a known sound, of which it is most likely a part.
  constexpr float kRoomOfBurst = 1.0F / 60;
  constexpr float kLeastProbability = 0.6F;
  const bool room = !proposed_.scene && lasting_.empty() && probability > kLeastProbability;
  const bool known = familiarity >= (1 - familiarShare) * (room ? kRoomOfBurst : 1);
  if (known && label == lasting_) return std::nullopt;
  if (proposed_.scene) lasting_.clear();
  if (!known) return std::nullopt;
  if (proposed_.goesOn) lasting_ = label;
  if (scene_ && !proposed_.scene) scene_->answered = true;
  const FrameSpan around = proposed_.span.widened({dropped_, seen_});
  const FrameSpan own = soundingPart(framesOf(around));
  const uint64_t end = around.first + own.end;
  const uint64_t first = std::min(std::max(around.first + own.first, reported_), end);
  reported_ = proposed_.span.end;
  const auto seconds = [](uint64_t frame) { return static_cast<double>(frame) / kFramesASecond; };
  return SoundEvent{seconds(first), seconds(end), label, probability};
}

}  // namespace atlas
