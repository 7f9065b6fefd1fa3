#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace atlas {

/// Little-endian floats of 32 bits as floats of 16. It is for weights that were trained in 16 bits,
/// and so does not round.
std::vector<uint8_t> halvesOf(std::span<const uint8_t> floats);

}  // namespace atlas
