#pragma once

#include <memory>

#include "atlas/input/encoder.hpp"
#include "atlas/input/patch_layer.hpp"

namespace atlas {

/// Colour photographs through a patch layer. Its warm-up is the first 1,000 images, from which the
/// layer learns.
class PatchEncoder : public Encoder {
 public:
  PatchEncoder(size_t inputSize, const LayerShape& shape, uint64_t seed)
      : inputSize_(inputSize), shape_(shape), seed_(seed) {}

  /// Null during the warm-up.
  const PatchLayer* layer() const { return layer_.get(); }

  size_t width() const override { return shape_.features(); }
  Matrix encode(ConstView inputs) const override { return layer_->features(inputs); }
  bool ready() const override { return layer_ != nullptr; }
  void checkReady() const override;
  std::vector<Batch> admit(BatchView examples) override;
  std::vector<Batch> endWarmUp(ConstView upcoming) override;

  size_t floats() const override { return layer_ ? shape_.floats() : 0; }
  uint64_t mostFloats() const override { return shape_.floats(); }
  uint64_t mostHeldFloats() const override { return uint64_t{kFirstImages} * inputSize_; }

  void merge(const Encoder& other) override;
  void write(Writer& out) const override;
  void read(Reader& in, size_t knownLabels) override;

 private:
  size_t inputSize_;
  LayerShape shape_;
  uint64_t seed_;
  std::shared_ptr<const PatchLayer> layer_;
};

}  // namespace atlas
