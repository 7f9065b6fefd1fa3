#pragma once

#include <cstdint>

namespace atlas {

/// Adds a value to a hash, by a step of splitmix64. Files depend on it, so it never changes.
constexpr uint64_t mixHash(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) + 0x9E3779B97F4A7C15U;
  hash = (hash ^ (hash >> 30U)) * 0xBF58476D1CE4E5B9U;
  hash = (hash ^ (hash >> 27U)) * 0x94D049BB133111EBU;
  return hash ^ (hash >> 31U);
}

}  // namespace atlas
