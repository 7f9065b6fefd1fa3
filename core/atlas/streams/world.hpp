#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A way of seeing images: each pixel is taken from a fixed place of the original, or is blank.
class World {
 public:
  static World plain(size_t inputSize);
  /// World number `index` of the permuted stream with this seed.
  static World permuted(size_t inputSize, uint64_t seed, size_t index);
  /// Anticlockwise about the centre, from the nearest pixel.
  static World rotated(size_t height, size_t width, double degrees);

  size_t inputSize() const { return origins_.size(); }
  /// Where each pixel comes from. `inputSize()` stands for blank.
  std::span<const uint32_t> origins() const { return origins_; }

  void show(ConstRow image, Row out) const;
  /// The same for bytes, which become pixels from 0 to 1.
  void show(std::span<const uint8_t> image, Row out) const;

 private:
  std::vector<uint32_t> origins_;
};

}  // namespace atlas
