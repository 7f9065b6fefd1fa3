#pragma once

#include <cstdint>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// Stands for a row, so that it can be known again without being kept: four random projections, in
/// 16 bits each. Unlike a hash of its bits, it survives the rounding of another instruction set.
/// Files depend on it, so it never changes.
using Signature = uint64_t;

Signature signatureOf(ConstRow row);

/// The first projection is in the highest bits, and this is one step of it.
constexpr Signature kFirstSignatureStep = uint64_t{1} << 48U;

/// Whether no projection differs by more than a step, which is 1/65,536 of the row's length.
bool signaturesMatch(Signature one, Signature other);

}  // namespace atlas
