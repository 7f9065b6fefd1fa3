#pragma once

#include "atlas/neuron/atlas.hpp"
#include "atlas/neuron/lesson.hpp"

namespace atlas {

/// The article's fork rule. A batch's familiarity is the mean cosine of its codes with their
/// nearest landmarks on the open page. Three batches in a row below 85% of the page's usual are
/// another world, and are not learned. So is a batch of other labels, one of them new to all.
class BatchRule {
 public:
  Step observe(Atlas& atlas, Batch batch, const Teach& teach);
  /// Learns on the open page, whatever the batch looks like.
  Step assign(Atlas& atlas, Batch batch, const Teach& teach);
  /// This rule holds nothing back.
  static Step flush(const Atlas& atlas, const Teach& /*teach*/) { return {.page = atlas.current}; }
  /// Forgets what it suspects about the stream, when pages have been moved under it.
  void reset() { streak_ = 0; }

  void write(Writer& out) const { out.u8(streak_); }
  void read(Reader& in) { streak_ = in.u8(kStreak - 1); }

 private:
  static constexpr uint8_t kStreak = 3;

  uint8_t streak_ = 0;
};

}  // namespace atlas
