#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/random.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// Examples in rows. `logits` is empty where a method keeps none.
struct Memories {
  Matrix images;
  Matrix logits;
  std::vector<size_t> labels;
};

/// Reservoir sampling: every example offered so far is in the buffer with the same chance.
class Buffer {
 public:
  Buffer(size_t capacity, Random random) : capacity_(capacity), random_(random) {}

  void offer(ConstView images, LabelSpan labels, ConstView logits = {});
  /// Appends `count` different examples to `out`, or all if there are fewer. Returns how many.
  size_t draw(size_t count, Memories& out);
  size_t size() const { return slots_.size(); }

 private:
  size_t capacity_;
  Random random_;
  size_t offered_ = 0;
  Memories kept_;
  std::vector<size_t> slots_;
};

}  // namespace atlas
