#pragma once

#include <array>
#include <bit>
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
  std::vector<ShortRow> all() const;

  void reserve(size_t rows) { lines_.reserve(rows * stride_); }
  /// Rounds it. A row that is longer than 1 is shortened to that.
  void append(ConstRow row);
  /// The filling may be left out.
  void append(ShortRow row);
  void erase(size_t row);

 private:
  static constexpr size_t kLine = 32;
  using Line = std::array<int16_t, kLine>;

  /// Allocates at the start of a cache line, and in few sizes, so that a freed block is used again.
  /// Otherwise classes that grow in turn leave holes that double a large neuron's memory.
  template <typename T>
  struct Aligned {
    using value_type = T;

    T* allocate(size_t count) {
      const size_t step = std::bit_floor(count / 8 + 1);
      const size_t room = (count + step - 1) / step * step * sizeof(T);
      auto* const block = static_cast<uint8_t*>(::operator new(room + sizeof(Line)));
      const size_t skipped = sizeof(Line) - reinterpret_cast<uintptr_t>(block) % sizeof(Line);
      block[skipped - 1] = static_cast<uint8_t>(skipped);
      return reinterpret_cast<T*>(block + skipped);
    }
    void deallocate(T* first, size_t /*count*/) {
      auto* const bytes = reinterpret_cast<uint8_t*>(first);
      ::operator delete(bytes - bytes[-1]);
    }
    bool operator==(const Aligned&) const = default;
  };

  std::span<int16_t> appendZeros();

  size_t width_;
  size_t stride_;
  std::vector<Line, Aligned<Line>> lines_;
};

float dot(ShortRow a, ShortRow b);
/// out = a · bᵀ.
void multiplyTransposed(std::span<const ShortRow> a, std::span<const ShortRow> b, View out);
/// The product of `row` with each of the first `out.size()` rows.
void dotEach(ShortRow row, const ShortRows& rows, Row out);
/// out = rows · rowsᵀ.
void gram(std::span<const ShortRow> rows, View out);
/// to += factor · from.
void addScaled(Row to, float factor, ShortRow from);

}  // namespace atlas
