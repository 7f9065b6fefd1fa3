#include "atlas/embedders/halves.hpp"

#include <bit>

namespace atlas {

std::vector<uint8_t> halvesOf(std::span<const uint8_t> floats) {
  std::vector<uint8_t> halves;
  halves.reserve(floats.size() / 2);
  for (size_t at = 0; at + 4 <= floats.size(); at += 4) {
    uint32_t bits = 0;
    for (size_t i = 4; i-- > 0;) bits = bits << 8U | floats[at + i];
    const uint32_t size = bits & 0x7FFF'FFFFU;
    const auto number = std::bit_cast<float>(size);
    // The exponent's bias falls from 127 to 15. Under 2^-14, a half counts steps of 2^-24.
    const uint32_t half = number < 0x1p-14F ? static_cast<uint32_t>(number * 0x1p24F)
                                            : (size - ((127U - 15U) << 23U)) >> 13U;
    halves.push_back(static_cast<uint8_t>(half));
    halves.push_back(static_cast<uint8_t>(half >> 8U | (bits >> 31U) << 7U));
  }
  return halves;
}

}  // namespace atlas
