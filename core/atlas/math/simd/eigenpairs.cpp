// The small symmetric eigenproblem of each step of a chart. The usual QL iteration is one long
// chain of square roots. Bisection has no such chain, and finds an eigenvalue in every lane.
// Highway compiles this file once per instruction set.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "atlas/math/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atlas/math/simd/eigenpairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "atlas/math/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace atlas::HWY_NAMESPACE {
namespace {

// The matrix is scaled to a trace of 1. Next to that, these are zero, yet their squares are not.
constexpr float kTiny = 1e-12F;
constexpr int kBisections = 26;

/// Σ weights[j] · (the vector at `column` of row j), for j below `count`.
HWY_INLINE Vector combine(const float* weights, size_t count, ConstView rows, size_t column) {
  std::array<Vector, 4> sums;
  sums.fill(hn::Zero(kFloats));
  const auto add = [&](Vector& sum, size_t j) HWY_ATTR {
    sum = hn::MulAdd(splat(weights[j]), load(rows.data() + j * rows.stride() + column), sum);
  };
  size_t j = 0;
  while (j + sums.size() <= count) {
    for (Vector& sum : sums) add(sum, j++);
  }
  while (j < count) add(sums[0], j++);
  return hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
}

/// A = Q·T·Qᵀ with T tridiagonal. Q is a product of Householder reflections I − v·vᵀ.
class Tridiagonal {
 public:
  Tridiagonal(ConstView symmetric, float factor)
      : size_(symmetric.rows()),
        rows_(size_, hwy::RoundUpTo(size_, kLanes)),
        diagonal_(size_),
        beside_(size_ + 1),
        squares_(size_ + 1, kTiny * kTiny) {
    for (size_t i = 0; i < size_; ++i) scale(rows_[i].first(size_), factor, symmetric[i]);
    std::vector<float> scratch(rows_.cols());
    for (size_t i = size_; i-- > 0;) reduce(i, scratch.data());
  }

  /// For the lanes of `values`, from `first` on: the eigenvalue with that many above it.
  template <size_t Vectors>
  void bisect(size_t first, float* values) const {
    std::array<Vector, Vectors> middle;
    middle.fill(splat(0.5F));
    float step = 0.25F;
    for (int turn = 0; turn < kBisections; ++turn, step /= 2) {
      // As many eigenvalues lie above λ as T − λ has positive pivots.
      std::array<Vector, Vectors> pivot;
      std::array<Vector, Vectors> above;
      pivot.fill(splat(1));
      above.fill(hn::Zero(kFloats));
      for (size_t i = 0; i < size_; ++i) {
        for (size_t v = 0; v < Vectors; ++v) {
          pivot[v] = nextPivot(i, middle[v], i, pivot[v]);
          const auto positive = hn::Ge(pivot[v], hn::Zero(kFloats));
          above[v] = hn::Add(above[v], hn::IfThenElseZero(positive, splat(1)));
        }
      }
      for (size_t v = 0; v < Vectors; ++v) {
        const auto higher = hn::Gt(above[v], hn::Iota(kFloats, first + v * kLanes));
        middle[v] = hn::Add(middle[v], hn::IfThenElse(higher, splat(step), splat(-step)));
      }
    }
    for (size_t v = 0; v < Vectors; ++v) store(middle[v], values + v * kLanes);
  }

  /// Writes an eigenvector of T, of any length, down each lane's column of `z`. Elimination from
  /// both ends meets in the row where the vector is largest (Parlett and Dhillon, 1997).
  void solve(Vector value, View z, View pivots) const {
    const auto safe = [](Vector pivot) HWY_ATTR {
      return hn::IfThenElse(hn::Lt(hn::Abs(pivot), splat(kTiny)), splat(kTiny), pivot);
    };
    Vector pivot = splat(1);
    for (size_t i = 0; i < size_; ++i) {
      store(pivot = safe(nextPivot(i, value, i, pivot)), z[i].data());
    }
    Vector least = splat(INFINITY);
    Vector twist = hn::Zero(kFloats);
    pivot = splat(1);
    for (size_t i = size_; i-- > 0;) {
      const Vector carried = hn::Div(splat(squares_[i + 1]), pivot);
      const Vector residual = hn::Abs(hn::Sub(load(z[i].data()), carried));
      twist = hn::IfThenElse(hn::Lt(residual, least), splat(static_cast<float>(i)), twist);
      least = hn::Min(least, residual);
      store(pivot = safe(nextPivot(i, value, i + 1, pivot)), pivots[i].data());
    }
    Vector part = hn::Zero(kFloats);
    const auto follow = [&part](float beside, const float* by) HWY_ATTR {
      const Vector next = hn::Mul(hn::Div(splat(-beside), load(by)), part);
      return hn::IfThenZeroElse(hn::Lt(hn::Abs(next), splat(kTiny * kTiny)), next);
    };
    for (size_t i = size_; i-- > 0;) {
      const auto here = hn::Eq(twist, splat(static_cast<float>(i)));
      part = hn::IfThenElse(here, splat(1), follow(beside_[i + 1], z[i].data()));
      store(part, z[i].data());
    }
    for (size_t i = 1; i < size_; ++i) {
      const auto past = hn::Lt(twist, splat(static_cast<float>(i)));
      part = hn::IfThenElse(past, follow(beside_[i], pivots[i].data()), load(z[i].data()));
      store(part, z[i].data());
    }
  }

  /// z = Q·z.
  void reflect(View z) const {
    for (size_t i = 2; i < size_; ++i) {
      const float* v = rows_[i].data();
      for (size_t c = 0; c < z.cols(); c += kLanes) {
        const Vector along = combine(v, i, z, c);
        for (size_t j = 0; j < i; ++j) {
          store(hn::NegMulAdd(splat(v[j]), along, load(&z[j][c])), &z[j][c]);
        }
      }
    }
  }

 private:
  HWY_INLINE Vector nextPivot(size_t i, Vector value, size_t link, Vector pivot) const {
    return hn::Sub(hn::Sub(splat(diagonal_[i]), value), hn::Div(splat(squares_[link]), pivot));
  }

  /// Clears row i but for the number beside the diagonal, and leaves the reflection's v there.
  void reduce(size_t i, float* w) {
    const View a = rows_;
    float* const v = a[i].data();
    diagonal_[i] = v[i];
    if (i == 0) return;
    std::ranges::fill(a[i].subspan(i), 0.0F);
    const float squared = squaredNorm(a[i]);
    if (i == 1 || squared < kTiny * kTiny) {
      setBeside(i, v[i - 1]);
      return void(std::ranges::fill(a[i], 0.0F));
    }
    setBeside(i, -std::copysign(std::sqrt(squared), v[i - 1]));
    const float half = squared - v[i - 1] * beside_[i];
    v[i - 1] -= beside_[i];
    scale(a[i], 1 / std::sqrt(half), a[i]);

    // A −= v·wᵀ + w·vᵀ, with w = A·v − (vᵀ·A·v / 2)·v.
    Vector sum = hn::Zero(kFloats);
    for (size_t c = 0; c < i; c += kLanes) {
      const Vector p = hn::IfThenElseZero(hn::FirstN(kFloats, i - c), combine(v, i, a, c));
      sum = hn::MulAdd(p, load(v + c), sum);
      store(p, w + c);
    }
    const Vector along = splat(hn::ReduceSum(kFloats, sum) / 2);
    for (size_t c = 0; c < i; c += kLanes)
      store(hn::NegMulAdd(along, load(v + c), load(w + c)), w + c);
    for (size_t c = 0; c < i; c += kLanes) {
      const Vector vs = load(v + c);
      const Vector ws = load(w + c);
      for (size_t j = 0; j < i; ++j) {
        const Vector less = hn::NegMulAdd(splat(v[j]), ws, load(&a[j][c]));
        store(hn::NegMulAdd(splat(w[j]), vs, less), &a[j][c]);
      }
    }
  }

  void setBeside(size_t i, float value) {
    beside_[i] = value;
    squares_[i] += value * value;
  }

  size_t size_;
  Matrix rows_;
  std::vector<float> diagonal_;
  std::vector<float> beside_;  ///< Between rows i − 1 and i.
  std::vector<float> squares_;
};

}  // namespace

void estimateEigenpairsKernel(ConstView symmetric, Row values, View vectors) {
  const size_t size = symmetric.rows();
  float trace = 1e-35F;
  for (size_t i = 0; i < size; ++i) trace += symmetric[i][i];
  const Tridiagonal matrix(symmetric, 1 / trace);

  const size_t width = hwy::RoundUpTo(values.size(), kLanes);
  std::vector<float> found(width + 4 * kLanes);
  // Several vectors at a time hide the latency of their divisions.
  for (size_t c = 0; c < width; c += 4 * kLanes) {
    if (width - c > 2 * kLanes) {
      matrix.bisect<4>(c, &found[c]);
    } else {
      matrix.bisect<2>(c, &found[c]);
    }
  }
  Matrix z = Matrix::uninitialized(size, width);
  Matrix pivots = Matrix::uninitialized(size, kLanes);
  for (size_t c = 0; c < width; c += kLanes) {
    matrix.solve(load(&found[c]), z.view().colRange(c, kLanes), pivots);
  }
  matrix.reflect(z);
  transpose(z.view().colRange(0, values.size()), vectors);
  scale(values, trace, ConstRow(found).first(values.size()));
}

}  // namespace atlas::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atlas {

HWY_EXPORT(estimateEigenpairsKernel);

void estimateEigenpairs(ConstView symmetric, Row values, View vectors) {
  HWY_DYNAMIC_DISPATCH(estimateEigenpairsKernel)(symmetric, values, vectors);
}

}  // namespace atlas
#endif
