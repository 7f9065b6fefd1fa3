// Where a file's bytes go to and come from. A model may fill most of the memory, so a whole file
// need never be held beside it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace atlas {

using Bytes = std::vector<uint8_t>;

/// Takes a file piece by piece, in order.
using ByteSink = std::function<void(std::span<const uint8_t>)>;

/// A file of which any piece can be read.
struct ByteSource {
  uint64_t size = 0;
  /// Fills `piece` with the bytes from `offset` on.
  std::function<void(uint64_t offset, std::span<uint8_t> piece)> read;

  /// `bytes` must outlive the source.
  static ByteSource of(std::span<const uint8_t> bytes);
};

/// Adds to `bytes`, which must outlive the sink.
ByteSink appendTo(Bytes& bytes);

/// Bits a number in the matrices of a file.
enum class Encoding : uint8_t { exact = 32, bits16 = 16, bits8 = 8 };

/// Throws unless `bits` is 32, 16 or 8.
Encoding encodingOf(int bits);

/// CRC-32, as in gzip. `before` is that of the bytes so far.
uint32_t checksum(std::span<const uint8_t> bytes, uint32_t before = 0);

}  // namespace atlas
