#include "atlas/format/bytes.hpp"

#include <algorithm>
#include <array>

#include "atlas/error.hpp"

namespace atlas {

ByteSource ByteSource::of(std::span<const uint8_t> bytes) {
  return {bytes.size(), [bytes](uint64_t offset, std::span<uint8_t> piece) {
            std::ranges::copy(bytes.subspan(static_cast<size_t>(offset), piece.size()),
                              piece.begin());
          }};
}

ByteSink appendTo(Bytes& bytes) {
  return [&bytes](std::span<const uint8_t> piece) {
    bytes.insert(bytes.end(), piece.begin(), piece.end());
  };
}

Encoding encodingOf(int bits) {
  if (bits != 32 && bits != 16 && bits != 8) fail("bits must be 32, 16 or 8, not ", bits);
  return static_cast<Encoding>(bits);
}

// Not zlib's: the browser's module would have to carry that library for this alone.
uint32_t checksum(std::span<const uint8_t> bytes, uint32_t before) {
  // Eight bytes at a time (Kounavis and Berry, 2005). Table k is for a byte with k more after it.
  static constexpr auto kTables = [] {
    std::array<std::array<uint32_t, 256>, 8> tables{};
    for (uint32_t i = 0; i < 256; ++i) {
      uint32_t sum = i;
      for (auto& table : tables) {
        for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) * 0xEDB88320U);
        table[i] = sum;
      }
    }
    return tables;
  }();
  uint32_t sum = ~before;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    uint32_t next = 0;
    for (size_t i = 0; i < 8; ++i)
      next ^= kTables[7 - i][(bytes[i] ^ (i < 4 ? sum >> (8 * i) : 0)) & 0xFFU];
    sum = next;
  }
  for (const uint8_t byte : bytes) sum = kTables[0][(sum ^ byte) & 0xFFU] ^ (sum >> 8U);
  return ~sum;
}

}  // namespace atlas
