#include "atlas/baselines/buffer.hpp"

#include <algorithm>
#include <utility>

namespace atlas {

void Buffer::offer(ConstView images, LabelSpan labels, ConstView logits) {
  for (size_t i = 0; i < labels.size(); ++i) {
    ++offered_;
    if (size() < capacity_) {
      slots_.push_back(size());
      kept_.images.append(images.rowRange(i, 1));
      if (logits.rows() > 0) kept_.logits.append(logits.rowRange(i, 1));
      kept_.labels.push_back(labels[i]);
    } else if (const size_t slot = random_.below(offered_); slot < capacity_) {
      std::ranges::copy(images[i], kept_.images[slot].begin());
      if (logits.rows() > 0) std::ranges::copy(logits[i], kept_.logits[slot].begin());
      kept_.labels[slot] = labels[i];
    }
  }
}

size_t Buffer::draw(size_t count, Memories& out) {
  count = std::min(count, size());
  for (size_t n = 0; n < count; ++n) {
    std::swap(slots_[n], slots_[n + random_.below(size() - n)]);
    const size_t slot = slots_[n];
    out.images.append(asView(kept_.images[slot]));
    if (kept_.logits.rows() > 0) out.logits.append(asView(kept_.logits[slot]));
    out.labels.push_back(kept_.labels[slot]);
  }
  return count;
}

}  // namespace atlas
