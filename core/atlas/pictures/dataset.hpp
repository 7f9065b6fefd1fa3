#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Labelled rows. Images are kept as bytes, and turned into floats a batch at a time.
struct Dataset {
  size_t height = 0;
  size_t width = 0;
  std::vector<uint8_t> pixels;
  std::vector<int> labels;
  /// In place of `pixels`, for rows that are not bytes.
  Matrix numbers{};

  size_t size() const { return labels.size(); }
  bool hasBytes() const { return numbers.rows() == 0; }
  size_t inputSize() const { return height * width; }
  std::span<const uint8_t> image(size_t row) const {
    return std::span(pixels).subspan(row * inputSize(), inputSize());
  }

  /// `count` rows from `first` on.
  Dataset part(size_t first, size_t count) const;

  /// The chosen images, with pixels from 0 to 1.
  Matrix images(std::span<const size_t> rows) const;
  std::vector<std::string> labelTexts(std::span<const size_t> rows) const;
};

}  // namespace atlas
