#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A row of at most unit length in 16 bits a number, filled up with zeros to whole cache lines.
using ShortRow = std::span<const int16_t>;

/// Such rows, all equally wide. They take half the memory of floats, and half the instructions.
/// Their products are summed in integers, so each depends on its two rows alone, bit for bit.
class ShortRows {
 public:
  /// What stands for 1. No product of two rows can then overflow 32 bits.
  static constexpr float kOne = 32'760;

  explicit ShortRows(size_t width = 0) : width_(width), stride_((width + kLine - 1) / kLine) {}

  size_t width() const { return width_; }
  size_t size() const { return stride_ == 0 ? 0 : lines_.size() / stride_; }
  ShortRow operator[](size_t row) const {
    return {reinterpret_cast<const int16_t*>(&lines_[row * stride_]), stride_ * kLine};
  }
  std::vector<float> floats(size_t row) const;

  void reserve(size_t rows) { lines_.reserve(rows * stride_); }
  /// Rounds it. A row that is longer than 1 is shortened to that.
  void append(ConstRow row);
  /// The filling may be left out.
  void append(ShortRow row);
  void erase(size_t row);

 private:
  static constexpr size_t kLine = 32;
  struct alignas(64) Line {
    std::array<int16_t, kLine> numbers;
  };

  std::span<int16_t> appendZeros();

  size_t width_;
  size_t stride_;
  std::vector<Line> lines_;
};

/// The product of `row` with each of the `out.size()` rows from `first` on.
void dotEach(ShortRow row, const ShortRows& rows, size_t first, Row out);
float dot(ShortRow a, ShortRow b);
/// out = rows · rowsᵀ.
void gram(std::span<const ShortRow> rows, View out);
/// to += factor · from.
void addScaled(Row to, float factor, ShortRow from);

}  // namespace atlas
