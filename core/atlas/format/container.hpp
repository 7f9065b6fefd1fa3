// The envelope of every .atlas file, and the numbers inside it. docs/file-format.md is the spec.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

using Bytes = std::vector<uint8_t>;

constexpr uint32_t kFormatVersion = 1;

/// Bits a number in the matrices of a file.
enum class Encoding : uint8_t { exact = 32, bits16 = 16, bits8 = 8 };

/// Throws unless `bits` is 32, 16 or 8.
Encoding encodingOf(int bits);

/// CRC-32, as in gzip.
uint32_t checksum(std::span<const uint8_t> bytes);

/// Throws unless a file of `size` bytes may start like this. Its first 25 bytes are enough.
void checkHeader(std::span<const uint8_t> start, uint64_t size);

/// Whether the file says that it holds this kind of model.
bool holds(std::span<const uint8_t> file, std::string_view kind);

class Writer {
 public:
  /// `kind` is four letters that say what the file holds.
  explicit Writer(std::string_view kind, Encoding encoding = Encoding::exact);

  void u8(uint64_t value) { integer(value, 1); }
  void u32(uint64_t value) { integer(value, 4); }
  void u64(uint64_t value) { integer(value, 8); }
  void f32(float value);
  void f64(double value);
  void text(std::string_view value);
  /// The numbers alone, in the file's encoding: the reader must know the shape.
  void matrix(ConstView values) { matrix(values, encoding_); }
  /// For numbers that no encoding may round.
  void exactMatrix(ConstView values) { matrix(values, Encoding::exact); }

  Bytes finish() &&;

 private:
  void integer(uint64_t value, size_t size);
  void matrix(ConstView values, Encoding encoding);

  Bytes bytes_;
  Encoding encoding_;
};

/// Every call checks what it reads, and throws before it allocates more than the file could fill.
class Reader {
 public:
  Reader(std::span<const uint8_t> file, std::string_view kind);

  Encoding encoding() const { return encoding_; }
  uint8_t u8(uint8_t most = UINT8_MAX) { return static_cast<uint8_t>(integer(1, most)); }
  uint32_t u32(size_t most = UINT32_MAX) { return static_cast<uint32_t>(integer(4, most)); }
  uint64_t u64() { return integer(8, UINT64_MAX); }
  /// How many items follow, each of a byte or more.
  size_t count(size_t most = UINT32_MAX);
  float f32();
  double f64();
  std::string text();
  Matrix matrix(size_t rows, size_t cols) { return matrix(rows, cols, encoding_); }
  Matrix exactMatrix(size_t rows, size_t cols) { return matrix(rows, cols, Encoding::exact); }
  /// Throws unless that many bytes are left.
  void expect(uint64_t bytes) const { require(bytes <= rest_.size()); }

  /// Throws unless `sound`: the checksum was right, yet the contents are impossible.
  static void require(bool sound);
  void finish() const { require(rest_.empty()); }

 private:
  uint64_t integer(size_t size, uint64_t most);
  Matrix matrix(size_t rows, size_t cols, Encoding encoding);

  std::span<const uint8_t> rest_;
  Encoding encoding_ = Encoding::exact;
};

}  // namespace atlas
