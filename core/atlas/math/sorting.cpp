#include "atlas/math/sorting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

namespace atlas {
namespace {

/// Whole numbers that compare as the values do, and then as their places do.
std::vector<uint64_t> sortKeysOf(ConstRow values) {
  std::vector<uint64_t> keys(values.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    const auto bits = std::bit_cast<uint32_t>(values[i] + 0.0F);  // Adding 0 turns −0 into 0.
    const uint32_t rising = (bits >> 31U) != 0 ? ~bits : bits | (1U << 31U);
    keys[i] = uint64_t{rising} << 32U | i;
  }
  return keys;
}

/// By the values' bytes, lowest first. It has no branch to mispredict, which is most of the time of
/// sorting by comparison.
void radixSort(std::vector<uint64_t>& keys) {
  constexpr size_t kBytes = 4;
  const auto byteOf = [](uint64_t key, size_t byte) { return (key >> (32 + 8 * byte)) & 0xFFU; };
  std::array<std::array<uint32_t, 256>, kBytes> places{};
  for (const uint64_t key : keys) {
    for (size_t byte = 0; byte < kBytes; ++byte) ++places[byte][byteOf(key, byte)];
  }
  std::vector<uint64_t> moved(keys.size());
  for (size_t byte = 0; byte < kBytes; ++byte) {
    std::exclusive_scan(places[byte].begin(), places[byte].end(), places[byte].begin(), 0U);
    for (const uint64_t key : keys) moved[places[byte][byteOf(key, byte)]++] = key;
    keys.swap(moved);
  }
}

}  // namespace

Rows leastFirst(ConstRow values, size_t count) {
  constexpr size_t kMostByComparison = 48;
  Rows places(std::min(count, values.size()));
  if (places.empty()) return places;
  std::vector<uint64_t> keys = sortKeysOf(values);
  if (places.size() > kMostByComparison) {
    radixSort(keys);
  } else {
    std::ranges::partial_sort(keys, keys.begin() + std::ssize(places));
  }
  for (size_t i = 0; i < places.size(); ++i) places[i] = static_cast<uint32_t>(keys[i]);
  return places;
}

}  // namespace atlas
