// Finds the events in a long recording or a live stream. It holds neither network nor neuron: it
// proposes one part of the sound after the other, and its caller says what the neuron answers.
//
// It proposes each burst, such as a word. If none of them is known, it proposes the whole scene
// that they belong to, since a phrase with pauses, a ticking clock and rain are known only as a
// whole.
#pragma once

#include <string>

#include "atlas/embedders/embedding.hpp"
#include "atlas/embedders/sound/pauses.hpp"

namespace atlas {

struct SoundEvent {
  double start = 0;  ///< In seconds.
  double end = 0;
  std::string label;
  float probability = 0;
};

class Listener {
 public:
  explicit Listener(SoundFormat format);

  /// As `MonoStream::add`. How the pieces are cut changes no event.
  void add(ConstRow samples) { stream_.add(samples, frames_); }
  /// The sound has ended.
  void finish();

  /// The next part to ask about. Nothing if it needs more sound.
  std::optional<Embedding> propose();
  /// Takes the neuron's answer on that part, and its `familiarShare`.
  std::optional<SoundEvent> judge(const std::string& label, float probability, float familiarity,
                                  float familiarShare);

 private:
  struct Part {
    FrameSpan span;
    bool scene = false;
    bool goesOn = false;  ///< It was cut for its length, and not at a pause.
  };

  /// Sound without a long pause.
  struct Scene {
    FrameSpan span;
    bool answered = false;
  };

  std::optional<Part> nextPart();
  std::optional<Part> step();
  std::optional<Part> endOfScene(bool last);
  MelFrames framesOf(FrameSpan span) const;

  MelStream stream_;
  std::vector<MelFrame> frames_;
  uint64_t dropped_ = 0;  ///< From the front of `frames_`.
  uint64_t seen_ = 0;
  bool finished_ = false;
  BurstFinder bursts_;
  std::optional<Scene> scene_;
  Part proposed_;
  uint64_t reported_ = 0;  ///< The end of the last event.
  /// The label of a sound that has been reported and still goes on.
  std::string lasting_;
};

}  // namespace atlas
