#include "atlas/baselines/featured.hpp"

#include <utility>

namespace atlas {

Featured::Featured(std::unique_ptr<Learner> inner, const LayerShape& shape, uint64_t seed,
                   FeatureSource source)
    : inner_(std::move(inner)), shape_(shape), seed_(seed), source_(std::move(source)) {}

void Featured::learn(ConstView images, LabelSpan labels) {
  if (layer_) return inner_->learn(featuresOf(images), labels);
  held_.append(images);
  heldBatches_.emplace_back(labels.begin(), labels.end());
  if (held_.rows() >= kFirstImages) frozen();
}

void Featured::endStream() {
  frozen();
  inner_->endStream();
}

const PatchLayer& Featured::frozen() {
  if (layer_) return *layer_;
  const Matrix images = std::exchange(held_, {});
  const PatchLayer& layer = layer_.emplace(
      shape_, images.view().rowRange(0, std::min(images.rows(), kFirstImages)), seed_);
  size_t first = 0;
  for (const std::vector<size_t>& labels : heldBatches_) {
    inner_->learn(source_(layer, images.view().rowRange(first, labels.size())), labels);
    first += labels.size();
  }
  return layer;
}

}  // namespace atlas
