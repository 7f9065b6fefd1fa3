// Knowing a row again, and answering it with the label that it was taught.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas/math/hash.hpp"
#include "atlas/math/matrix.hpp"

namespace atlas {

/// Of the cells' bits. Gaps add nothing, so it stays the same when a table gains columns.
inline uint64_t fingerprintOf(ConstRow row) {
  uint64_t sum = 0;
  for (uint64_t col = 0; col < row.size(); ++col) {
    if (!std::isnan(row[col])) sum += mixHash(col << 32U, std::bit_cast<uint32_t>(row[col]));
  }
  return mixHash(sum, 0);
}

/// From 0 to 1, evenly. Rows are sampled by it, so that their order does not matter.
inline double lotOf(uint64_t fingerprint) {
  return (static_cast<double>(fingerprint >> 12U) + 0.5) * 0x1p-52;
}

/// The odds of a row's taught label against the best other, where the evidence is against it.
constexpr float kLeadOfTaughtRow = 17.0F / 16;

/// Raises one of the shares just above all others, unless it is there. It is raised no further,
/// since a label that goes against all other evidence is often a slip.
template <typename Shares>
void liftToLead(Shares& shares, size_t label) {
  const auto own = shares[label];
  shares[label] = 0;
  shares[label] = std::max(own, std::ranges::max(shares) * kLeadOfTaughtRow);
}

}  // namespace atlas
