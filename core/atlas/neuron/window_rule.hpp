#pragma once

#include <optional>

#include "atlas/neuron/atlas.hpp"
#include "atlas/neuron/lesson.hpp"

namespace atlas {

class Fit;

/// The fork rule of `plus`. Examples gather in a window of fixed size, so the caller's batches do
/// not matter. When it is full, the surprising tail of it is the streak, and what came before is
/// learned. A short streak is held for the next window. A long one is another world, and is
/// learned on the old page that fits it or on a new one.
class WindowRule {
 public:
  Step observe(Atlas& atlas, const Batch& batch, const Teach& teach);
  /// Learns on the open page, whatever the batch looks like.
  Step assign(Atlas& atlas, Batch batch, const Teach& teach);
  /// Decides about all that waits, as at the end of a stream.
  Step flush(Atlas& atlas, const Teach& teach);
  /// Forgets what it suspects about the stream, when pages have been moved under it.
  void reset() { fading_.reset(); }

  const Batch& waiting() const { return waiting_; }
  Batch& waiting() { return waiting_; }

  void write(Writer& out) const;
  /// The codes of the waiting examples are left for the caller to fill in.
  void read(Reader& in, const Atlas& atlas);

 private:
  Step decide(Atlas& atlas, bool last, const Teach& teach);
  Step changeWorld(Atlas& atlas, const Lesson& window, const Fit& fit, const Rows& streak,
                   const Teach& teach);
  Batch shareWithFading(Atlas& atlas, Batch window, const Teach& teach);
  Step report(const Atlas& atlas, const Fit& fit, const Rows& rows, Event event);

  Batch waiting_;
  /// While two worlds arrive mixed, the page of the older one.
  std::optional<size_t> fading_;
  /// Of the latest decision, for the steps until the next.
  float familiarity_ = 0;
  float threshold_ = 0;
};

}  // namespace atlas
