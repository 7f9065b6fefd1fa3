#pragma once

#include <memory>
#include <optional>

#include "atlas/input/patch_layer.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// Gives a layer's features of some images, from wherever it likes.
using FeatureSource = std::function<Matrix(const PatchLayer&, ConstView images)>;

/// Any learner that needs no task boundaries, behind a patch layer. The stream's first images are
/// held until the layer has learned from them.
class Featured : public Learner {
 public:
  Featured(std::unique_ptr<Learner> inner, const LayerShape& shape, uint64_t seed,
           FeatureSource source);

  void learn(ConstView images, LabelSpan labels) override;
  std::vector<size_t> classify(ConstView images) override {
    return inner_->classify(featuresOf(images));
  }
  size_t floats() const override { return inner_->floats() + shape_.floats(); }
  size_t bytes() const override { return inner_->bytes() + shape_.floats() * sizeof(float); }
  void endStream() override;

  std::optional<Paging> paging() const override { return inner_->paging(); }
  std::vector<Guess> guess(ConstView images) override { return inner_->guess(featuresOf(images)); }
  std::vector<size_t> classifyExhaustively(ConstView images) override {
    return inner_->classifyExhaustively(featuresOf(images));
  }

 private:
  /// Freezes the layer if need be, and teaches what was held.
  const PatchLayer& frozen();
  Matrix featuresOf(ConstView images) { return source_(frozen(), images); }

  std::unique_ptr<Learner> inner_;
  LayerShape shape_;
  uint64_t seed_;
  FeatureSource source_;
  std::optional<PatchLayer> layer_;
  Matrix held_;
  std::vector<std::vector<size_t>> heldBatches_;
};

}  // namespace atlas
