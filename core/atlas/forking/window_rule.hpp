#pragma once

#include <optional>

#include "atlas/forking/fork_policy.hpp"

namespace atlas {

class Fit;

/// The fork rule of `plus`. Examples gather in a window of fixed size, so the caller's batches do
/// not matter. When it is full, the surprising tail of it is the streak, and what came before is
/// learned. A short streak is held for the next window. A long one is another world, and is
/// learned on the old page that fits it or on a new one.
class WindowRule : public ForkPolicy {
 public:
  std::optional<Decision> decide(const Atlas& atlas, ExampleQueue& waiting, bool last) override;
  Batch takeShortStreak(const Atlas& atlas, ExampleQueue& waiting) override;
  Decision assign(const Atlas& atlas, Batch batch) override;
  Step status(const Atlas& atlas) const override;
  void reset() override { fading_.reset(); }

  void write(Writer& out) const override;
  void read(Reader& in, const Atlas& atlas) override;

 private:
  /// Examples of another world. Their page is chosen once the rest of their window is learned.
  struct Newcomers {
    Batch batch;
    bool mixedWithOldWorld = false;
  };

  Decision decideWindow(const Atlas& atlas, Batch window, ExampleQueue& waiting, bool last);
  Decision splitOffNewcomers(const Atlas& atlas, const Lesson& window, const Fit& fit,
                             const Rows& streak);
  Decision placeNewcomers(const Atlas& atlas);
  Step report(const Atlas& atlas, const Fit& fit, const Rows& rows, Event event);

  Newcomers newcomers_;
  /// While two worlds arrive mixed, the page of the older one.
  std::optional<size_t> fading_;
  /// Of the latest decision, for the steps until the next.
  float familiarity_ = 0;
  float threshold_ = 0;
};

}  // namespace atlas
