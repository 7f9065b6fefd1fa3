#pragma once

#include <memory>

#include "atlas/math/matrix.hpp"
#include "atlas/neuron/settings.hpp"

namespace atlas {

/// What the pages cannot change: the input transform, and the random code
///
///     code(x) = unit((x − mean of x's own numbers) · P),  P Gaussian, from the seed.
class Encoder {
 public:
  explicit Encoder(const Settings& settings);

  /// Throws unless every row is a valid input.
  void check(ConstView inputs) const;
  /// Whether it has yet to learn its patch layer, and cannot transform.
  bool awaitsLayer() const { return !shape_.none() && !layer_; }
  /// Null if there is none.
  const PatchLayer* layer() const { return layer_.get(); }
  void setLayer(PatchLayer layer) { layer_ = std::make_shared<const PatchLayer>(std::move(layer)); }

  Matrix transform(ConstView inputs) const;
  /// Of transformed images. Empty if the landmarks are on the chart.
  Matrix codes(ConstView images) const;

 private:
  size_t inputSize_;
  bool deskew_;
  bool root_;
  ColumnScale columns_;
  LayerShape shape_;
  std::shared_ptr<const PatchLayer> layer_;
  std::shared_ptr<const Matrix> projection_;
};

}  // namespace atlas
