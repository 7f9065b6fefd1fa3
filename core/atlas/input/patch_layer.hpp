#pragma once

#include <cstdint>
#include <vector>

#include "atlas/input/patches.hpp"

namespace atlas {

class Reader;
class Writer;

/// A layer learns from this many images, and is then frozen.
constexpr size_t kFirstImages = 1000;
constexpr size_t kMostPrototypes = 8192;

/// How a whitened patch z answers to a prototype c.
enum class Response : uint8_t {
  none,
  /// The article's: by how much z is closer to c than to the average prototype. It is summed over
  /// each quadrant.
  triangle,
  /// max(0, ±z·c − 0.25). Each sign is summed with weights that fade from the middle of each
  /// quadrant, and the roots of the sums are added to those of the mirror image.
  twoSided,
};

struct LayerShape {
  Response response = Response::none;
  size_t prototypes = 0;

  bool none() const { return response == Response::none; }
  size_t features() const { return prototypes * (response == Response::twoSided ? 8 : 4); }
  /// The prototypes, the whitening, and each feature's centre and factor.
  size_t floats() const {
    return none() ? 0 : (prototypes + kPatchSize + 1) * kPatchSize + 2 * features();
  }
  bool operator==(const LayerShape&) const = default;
};

constexpr LayerShape kArticleLayer{Response::triangle, 1600};
constexpr LayerShape kTwoSidedLayer{Response::twoSided, 448};

/// Features of colour photographs, learned without labels (Coates et al., 2011): how strongly each
/// part of a picture shows each of some typical patches.
class PatchLayer {
 public:
  /// Learns from square colour images. Throws if they are all flat.
  PatchLayer(const LayerShape& shape, ConstView images, uint64_t seed);
  PatchLayer(const LayerShape& shape, size_t inputSize, Reader& in);

  /// Standardised as the images that it learned from were.
  Matrix features(ConstView images) const;
  /// Before that.
  Matrix pooled(ConstView images) const;

  const LayerShape& shape() const { return shape_; }
  /// One whitened patch a row.
  ConstView prototypes() const { return prototypes_; }
  ConstView whitening() const { return whitening_; }

  void write(Writer& out) const;
  /// Whether it is the same layer, bit for bit.
  bool operator==(const PatchLayer& other) const;

 private:
  void prepareFilters();
  void poolTriangle(ConstRow image, Row out) const;
  void poolTwoSided(ConstRow image, Row out) const;
  size_t positions() const { return side_ - kPatchSide + 1; }

  LayerShape shape_;
  size_t side_;
  Matrix whitening_;
  Matrix prototypes_;
  Matrix standard_;  ///< A row of centres and a row of factors.
  /// Derived: the responses of a patch, with a 1 after it, are one product with these.
  Matrix filters_;
};

}  // namespace atlas
