// The hot loops. Each is written once with Highway, in simd/, and runs in the best instruction
// set of the machine. Outputs have their final shape already and do not overlap the inputs.
#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "atlas/math/matrix.hpp"
#include "atlas/math/rows.hpp"

namespace atlas {

/// out = a · b. Zeros in `a` cost little, and a row of `out` depends on its own row of `a` alone,
/// bit for bit, so that neither batching nor threads change a result.
void multiply(ConstView a, ConstView b, View out);
/// The same without looking for zeros, which is faster where `a` has none and few columns.
void multiplyDense(ConstView a, ConstView b, View out);
/// out += a · b.
void multiplyAdd(ConstView a, ConstView b, View out);
/// out = a · bᵀ, for few long rows. With many, `transpose` and `multiply` are faster.
void multiplyTransposed(ConstView a, ConstView b, View out);
/// out = a · aᵀ.
void gram(ConstView a, View out);
/// out = aᵀ.
void transpose(ConstView a, View out);

float dot(ConstRow a, ConstRow b);
inline float squaredNorm(ConstRow a) { return dot(a, a); }
/// ‖a − b‖².
float squaredDistance(ConstRow a, ConstRow b);
/// Of the values that are at most `limit`.
float sumUpTo(ConstRow values, float limit);
inline float sumOf(ConstRow values) {
  return sumUpTo(values, std::numeric_limits<float>::infinity());
}
float leastOf(ConstRow values);
float largestOf(ConstRow values);
/// Of the values that are above `limit`, in order.
Rows placesAbove(ConstRow values, float limit);
/// values −= offsets. Returns ‖values‖² after that.
float subtractAndSquare(Row values, ConstRow offsets);
/// The sum of squares of each column.
void sumSquaresDown(ConstView a, Row sums);
/// The dot product of each column of a with the same column of b.
void dotDown(ConstView a, ConstView b, Row sums);
/// to = from, with each column times its factor. The two may be the same matrix.
void scaleColumns(View to, ConstRow factors, ConstView from);
/// to += from, with each column times its factor.
void addScaledColumns(View to, ConstRow factors, ConstView from);
/// to += factor · from.
void addScaled(Row to, float factor, ConstRow from);
/// to = a − b.
void subtract(Row to, ConstRow a, ConstRow b);
/// to = factor · from. The two may be the same row.
void scale(Row to, float factor, ConstRow from);
/// to = sign(from) · √|from|. The two may be the same row.
void signedRoot(Row to, ConstRow from);
/// Powers of e are held within plus and minus this, so that sums of them stay normal floats.
constexpr float kMostPower = 60;
/// to = exp(factor · (from − origin)). Returns their sum. The two may be the same row.
float exponentials(Row to, float factor, ConstRow from, float origin);
/// In place. The values must be above 0.
void logarithms(Row values);
/// False if a value is NaN or larger in size than `limit`.
bool allWithin(ConstRow values, float limit);

/// values = values · factors + offsets. Returns the index of the first largest result.
size_t rescaleAndFindLargest(Row values, ConstRow factors, ConstRow offsets);

constexpr size_t kMostLargest = 24;
/// The indices of the largest values, largest first and the earlier of two equals first.
/// `indices` holds no more than `values` does, and at most `kMostLargest`.
void findLargest(ConstRow values, std::span<size_t> indices);

/// Each query's squared distance to the affine hull of its corners, which are columns of `points`,
/// equally many for each query. With c their centre and V their offsets from it:
///
///     min over a of ‖query − c − V·a‖² + ridge · (the mean squared offset) · ‖a‖²
void hullDistances(ConstView queries, ConstView points, std::span<const size_t> corners,
                   float ridge, Row distances);

constexpr size_t kEliminatedColumns = 16;
/// Turns [A | B] into [U | U⁻ᵀ·B], where Uᵀ·U = A, by Cholesky's method. A is given by its upper
/// half, and no pivot is taken to be under `leastPivot`. The columns are a multiple of
/// `kEliminatedColumns`. For a few hundred rows at most.
void eliminate(View system, float leastPivot);

/// The largest eigenvalues of a Gram matrix, and for each a row of any length that is its
/// eigenvector, unless another eigenvalue is very close. `leadingEigenpairs` mends those.
void estimateEigenpairs(ConstView symmetric, Row values, View vectors);

/// Adds one line of responses r, a row for each x, to 16 rows of pools. By a pool's number, in
/// bits from the highest: r is even ± odd; it counts weights[0 or 1][y] times, and then
/// weights[0 or 1][x] times; and what counts is max(0, ±r − threshold).
void poolLine(ConstView even, ConstView odd, float threshold, ConstView weights, size_t y,
              View pools);
/// sums += max(0, the mean of d − d), where d = √(squares + offset). `squares` becomes d.
void addTriangle(Row sums, Row squares, float offset);

constexpr size_t kEdgeDirections = 8;
/// Writes each pixel's Sobel gradient as a sum of the two nearest of eight directions, clockwise
/// from the right. `padded` has a rim of one pixel. The planes lie side by side, one a direction.
void edgePlanes(ConstView padded, View planes);

inline Matrix product(ConstView a, ConstView b) {
  Matrix out = Matrix::uninitialized(a.rows(), b.cols());
  multiply(a, b, out);
  return out;
}

inline Matrix transposed(ConstView a) {
  Matrix out = Matrix::uninitialized(a.cols(), a.rows());
  transpose(a, out);
  return out;
}

/// The instruction set that the kernels run in, such as "AVX2" or "WASM".
const char* instructionSet();

}  // namespace atlas
