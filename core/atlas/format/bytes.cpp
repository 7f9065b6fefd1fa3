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
  static constexpr auto kTable = [] {
    std::array<uint32_t, 256> table{};
    for (uint32_t i = 0; i < table.size(); ++i) {
      table[i] = i;
      for (int bit = 0; bit < 8; ++bit)
        table[i] = (table[i] >> 1U) ^ ((table[i] & 1U) * 0xEDB88320U);
    }
    return table;
  }();
  uint32_t sum = ~before;
  for (const uint8_t byte : bytes) sum = kTable[(sum ^ byte) & 0xFFU] ^ (sum >> 8U);
  return ~sum;
}

}  // namespace atlas
