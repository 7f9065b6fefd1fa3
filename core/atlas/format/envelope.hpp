// What the writer and the reader of .atlas files agree on. docs/file-format.md is the spec.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <string_view>

#include "atlas/format/bytes.hpp"

namespace atlas {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

constexpr uint32_t kFormatVersion = 3;

/// The kinds of model.
constexpr std::string_view kNeuronFile = "NEUR";
constexpr std::string_view kLocksFile = "LOCK";

/// Counts of examples and steps stay far below overflow, however often neurons are merged.
constexpr uint64_t kLargestCount = UINT64_MAX / 2;
constexpr uint64_t addCounts(uint64_t a, uint64_t b) { return std::min(a + b, kLargestCount / 2); }

namespace envelope {

constexpr std::string_view kMagic = "ATLS";
constexpr size_t kKindAt = 16;
constexpr size_t kHeaderSize = 21;
constexpr size_t kChecksumSize = 4;
/// How much of a file is in memory at a time.
constexpr size_t kPieceSize = size_t{1} << 16U;

/// No mean of inputs within their limit comes near this, and its square is still a float.
constexpr float kLargestInMatrix = 1e18F;
/// Exact matrices may hold sums of squares.
constexpr float kLargestInExactMatrix = std::numeric_limits<float>::max();

constexpr size_t bytesPerNumber(Encoding encoding) { return static_cast<size_t>(encoding) / 8; }

}  // namespace envelope
}  // namespace atlas
