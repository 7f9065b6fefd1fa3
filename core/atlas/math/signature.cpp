#include "atlas/math/signature.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kProjections = 4;
constexpr unsigned kBitsPerProjection = 16;
// Each piece of a row meets its own stretch of one table, so rows of any length need no matrix.
constexpr size_t kProjectedPiece = 1024;
constexpr size_t kTableStarts = 4096;

/// From −2 to 2, evenly.
ConstRow projectionTable() {
  static const auto kTable = [] {
    std::array<float, kTableStarts + kProjectedPiece> table{};
    for (size_t i = 0; i < table.size(); ++i)
      table[i] = static_cast<float>(mixHash(0, i) >> 42U) * 0x1p-20F - 2;
    return table;
  }();
  return kTable;
}

}  // namespace

Signature signatureOf(ConstRow row) {
  const double length = std::sqrt(squaredNorm(row));
  if (!(length > 0) || std::isinf(length)) return 0;
  // It tells a row from its multiples.
  const double size = std::log(length);
  Signature signature = 0;
  for (size_t projection = 0; projection < kProjections; ++projection) {
    double sum = 0;
    for (size_t first = 0; first < row.size(); first += kProjectedPiece) {
      const ConstRow piece = row.subspan(first, std::min(kProjectedPiece, row.size() - first));
      const size_t start = mixHash(projection, first) % kTableStarts;
      sum += dot(piece, projectionTable().subspan(start, piece.size()));
    }
    const auto steps = static_cast<uint16_t>(std::llround((sum / length + size) * 0x1p16));
    signature = signature << kBitsPerProjection | steps;
  }
  return signature;
}

bool signaturesMatch(Signature one, Signature other) {
  for (unsigned shift = 0; shift < kProjections * kBitsPerProjection; shift += kBitsPerProjection) {
    if (static_cast<uint16_t>((one >> shift) - (other >> shift) + 1) > 2) return false;
  }
  return true;
}

}  // namespace atlas
