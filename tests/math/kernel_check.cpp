// Checks every kernel against a plain loop, on awkward sizes, in each instruction set at hand.
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>

#include "atlas/math/cholesky.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/rounded_matrix.hpp"
#include "atlas/math/short_rows.hpp"
#include "atlas/math/sorting.hpp"

namespace atlas {
namespace {

constexpr std::array<size_t, 12> kSizes{0, 1, 2, 3, 5, 7, 15, 16, 17, 33, 65, 170};
constexpr float kGuard = 12345;

class Check {
 public:
  int passed = 0;
  int failed = 0;

  void everything() {
    for (const size_t rows : {1, 2, 3, 7, 13}) {
      for (const size_t inner : kSizes) {
        for (const size_t cols : kSizes) products(rows, inner, cols);
      }
    }
    products(301, 40, 19);  // Several blocks of rows.
    triangle();
    products(8, 1000, 403);                    // Several stripes of columns.
    rounded(noise(26, 1700), noise(9, 1700));  // Several slabs, even without vectors.
    for (const size_t size : kSizes) {
      rows(size);
      columns(size);
      summaries(size);
      patchResponses(size);
      edges(size);
      eliminated(size);
      if (size > 0) shortRows(size);
      if (size > 0) searches(size);
      if (size > 0) eigenpairs(size);
    }
    for (const size_t queries : {1, 5, 19}) {
      for (const size_t size : {1, 7, 33}) {
        for (const size_t corners : {size_t{1}, size_t{2}, size_t{12}, kMostLargest})
          hulls(queries, size, corners);
      }
    }
    searches(1000);
  }

 private:
  void expect(bool holds, const char* kernel, size_t size) {
    ++(holds ? passed : failed);
    if (!holds) std::printf("%s is wrong in %s at size %zu\n", kernel, instructionSet(), size);
  }

  static bool near(double a, double b) { return std::abs(a - b) <= 3e-4 * (1 + std::abs(b)); }

  /// Every third row is dense, and the others mostly zeros.
  Matrix noise(size_t rows, size_t cols) {
    Matrix matrix(rows, cols);
    for (size_t i = 0; i < rows; ++i) {
      for (float& value : matrix[i])
        value = i % 3 == 0 || random_.below(4) == 0 ? random_.gaussian() : 0;
    }
    return matrix;
  }

  /// Runs a kernel on a misaligned window of ones, and checks the window and all around it.
  void expectMatrix(const char* name, size_t rows, size_t cols,
                    const std::function<void(View)>& kernel,
                    const std::function<double(size_t, size_t)>& plain) {
    Matrix frame(rows + 1, cols + 2);
    fill(frame, kGuard);
    const View window = frame.view().rowRange(0, rows).colRange(1, cols);
    fill(window, 1);
    kernel(window);
    bool right = true;
    for (size_t i = 0; i <= rows; ++i) {
      for (size_t j = 0; j < cols + 2; ++j) {
        const bool inside = i < rows && j >= 1 && j <= cols;
        right &= inside ? near(frame[i][j], plain(i, j - 1)) : frame[i][j] == kGuard;
      }
    }
    expect(right, name, cols);
  }

  static double plainDot(ConstRow a, ConstRow b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  void products(size_t rows, size_t inner, size_t cols) {
    const Matrix a = noise(rows, inner);
    const Matrix bT = noise(cols, inner);
    const Matrix b = transposed(bT);
    const auto ab = [&](size_t i, size_t j) { return plainDot(a[i], bT[j]); };
    expectMatrix(
        "transpose", inner, cols, [&](View out) { transpose(bT, out); },
        [&](size_t i, size_t j) { return bT[j][i]; });
    expectMatrix("multiply", rows, cols, [&](View out) { multiply(a, b, out); }, ab);
    expectMatrix("multiplyDense", rows, cols, [&](View out) { multiplyDense(a, b, out); }, ab);
    expectMatrix(
        "multiplyAdd", rows, cols, [&](View out) { multiplyAdd(a, b, out); },
        [&](size_t i, size_t j) { return 1 + ab(i, j); });
    expectMatrix(
        "multiplyTransposed", rows, cols, [&](View out) { multiplyTransposed(a, bT, out); }, ab);
    expectMatrix(
        "gram", rows, rows, [&](View out) { gram(a, out); },
        [&](size_t i, size_t j) { return plainDot(a[i], a[j]); });
    const Matrix together = product(a, b);
    const Matrix alone = product(a.view().rowRange(rows / 2, 1), b);
    expect(std::ranges::equal(together[rows / 2], alone[0]), "multiply, row by row", cols);
    rounded(a, bT);
  }

  void rounded(ConstView a, ConstView bT) {
    const RoundedMatrix b(transposed(bT));
    const Matrix together = b.product(a);
    bool right = true;
    for (size_t i = 0; i < a.rows(); ++i) {
      for (size_t j = 0; j < bT.rows(); ++j) {
        const double lengths = std::sqrt(plainDot(a[i], a[i]) * plainDot(bT[j], bT[j]));
        right &= std::abs(together[i][j] - plainDot(a[i], bT[j])) <= 7e-5 * lengths;
      }
      right &= std::ranges::equal(together[i], b.product(a.rowRange(i, 1))[0]);
    }
    expect(right, "RoundedMatrix", bT.rows());
  }

  /// A Cholesky factor of several blocks, and then as a rounded matrix that ends in zeros.
  void triangle() {
    constexpr size_t kSize = 301;
    const Matrix rows = noise(kSize, 40);
    Matrix lower(kSize, kSize);
    gram(rows, lower);
    factorCholesky(lower, 2);
    bool right = true;
    for (size_t i = 0; i < kSize; ++i) {
      std::ranges::fill(lower[i].subspan(i + 1), 0.0F);
      for (size_t j = 0; j <= i; ++j)
        right &= near(plainDot(lower[i], lower[j]), plainDot(rows[i], rows[j]) + (i == j ? 2 : 0));
    }
    expect(right, "factorCholesky", kSize);
    rounded(noise(4, kSize), lower);
  }

  void shortRows(size_t width) {
    Matrix plain = noise(21, width);
    ShortRows rows(width);
    for (size_t i = 0; i < plain.rows(); ++i) {
      rows.append(plain[i]);
      scale(plain[i], 1 / std::max(std::sqrt(squaredNorm(plain[i])), 1.0F), plain[i]);
    }
    const std::vector<ShortRow> all = rows.all();
    Matrix products(all.size(), all.size());
    gram(all, products);
    bool right = true;
    for (size_t i = 0; i < all.size(); ++i) {
      std::vector<float> each(all.size() - 1);
      dotEach(rows[i], rows, each);
      right &= std::ranges::equal(each, products[i].first(each.size()));
      right &= dot(rows[i], rows[0]) == products[i][0];
      Matrix some(i + 1, all.size() - i);
      multiplyTransposed(std::span(all).first(i + 1), std::span(all).subspan(i), some);
      for (size_t j = 0; j <= i; ++j) right &= std::ranges::equal(some[j], products[j].subspan(i));
      right &= squaredDistance(rows.floats(i), plain[i]) < 1e-7;
      for (size_t j = 0; j < all.size(); ++j)
        right &= std::abs(products[i][j] - plainDot(plain[i], plain[j])) < 2e-4;
    }
    expect(right, "ShortRows", width);
  }

  /// Uᵀ times the result is what went in.
  void eliminated(size_t size) {
    const Matrix rows = noise((size / kEliminatedColumns + 2) * kEliminatedColumns, 9);
    const auto given = [&](size_t i, size_t j) {
      return plainDot(rows[i], rows[j]) + (i == j ? 2 : 0);
    };
    Matrix system(size, rows.rows());
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = i; j < system.cols(); ++j) system[i][j] = static_cast<float>(given(i, j));
    }
    eliminate(system, 1);
    const Matrix columns = transposed(system);
    bool right = true;
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = i; j < system.cols(); ++j)
        right &= near(plainDot(columns[i], columns[j]), given(i, j));
    }
    expect(right, "eliminate", size);
  }

  void summaries(size_t size) {
    const Matrix both = noise(4, size);
    const ConstRow a = both[0];
    double distance = 0;
    double below = 0;
    double powers = 0;
    const auto power = [&](size_t, size_t j) { return std::exp(-2 * (a[j] - 0.5)); };
    for (size_t j = 0; j < size; ++j) {
      distance += std::pow(a[j] - both[3][j], 2);
      below += a[j] <= 0.5F ? a[j] : 0;
      powers += power(0, j);
    }
    expect(near(squaredDistance(a, both[3]), distance), "squaredDistance", size);
    expect(near(sumUpTo(a, 0.5F), below), "sumUpTo", size);
    expect(placesAbove(a, 0.5F) == rowsWhere(size, [&](size_t j) { return a[j] > 0.5F; }),
           "placesAbove", size);
    expectMatrix(
        "exponentials", 1, size,
        [&](View out) {
          expect(near(exponentials(out[0], -2, a, 0.5F), powers), "their sum", size);
        },
        power);
    expectMatrix(
        "logarithms", 1, size,
        [&](View out) {
          for (size_t j = 0; j < size; ++j) out[0][j] = std::exp(a[j]);
          logarithms(out[0]);
        },
        [&](size_t, size_t j) { return a[j]; });
    if (size == 0) return;
    expect(leastOf(a) == std::ranges::min(a), "leastOf", size);
    expect(largestOf(a) == std::ranges::max(a), "largestOf", size);
    Rows order = rowsBetween(0, size);
    std::ranges::stable_sort(order, {}, [&](size_t j) { return both[1][j]; });  // Many are 0.
    expect(leastFirst(both[1], size) == order, "leastFirst", size);
    order.resize(std::min<size_t>(size, 3));
    expect(leastFirst(both[1], 3) == order, "leastFirst, the best three", size);
  }

  void columns(size_t size) {
    const Matrix a = noise(5, size);
    const Matrix b = noise(5, size);
    expectMatrix(
        "dotDown", 1, size, [&](View out) { dotDown(a, b, out[0]); },
        [&](size_t, size_t j) {
          double sum = 0;
          for (size_t i = 0; i < 5; ++i) sum += a[i][j] * b[i][j];
          return sum;
        });
    expectMatrix(
        "scaleColumns", 5, size, [&](View out) { scaleColumns(out, b[0], a); },
        [&](size_t i, size_t j) { return a[i][j] * b[0][j]; });
    expectMatrix(
        "addScaledColumns", 5, size, [&](View out) { addScaledColumns(out, b[0], a); },
        [&](size_t i, size_t j) { return 1 + a[i][j] * b[0][j]; });
  }

  void patchResponses(size_t size) {
    const Matrix even = noise(5, size);
    const Matrix odd = noise(5, size);
    const Matrix weights = noise(4, 5);
    expectMatrix(
        "poolLine", 16, size, [&](View out) { poolLine(even, odd, 0.25F, weights, 3, out); },
        [&](size_t pool, size_t j) {
          double sum = 1;
          for (size_t x = 0; x < 5; ++x) {
            const double r = even[x][j] + (pool < 8 ? odd[x][j] : -odd[x][j]);
            sum += weights[pool / 4 % 2][3] * weights[pool / 2 % 2][x] *
                   std::max(0.0, (pool % 2 == 0 ? r : -r) - 0.25);
          }
          return sum;
        });
    if (size == 0) return;
    const auto distance = [&](size_t j) { return std::sqrt(std::max(0.0, even[0][j] + 1.0)); };
    double mean = 0;
    for (size_t j = 0; j < size; ++j) mean += distance(j) / static_cast<double>(size);
    Matrix squares = even;
    expectMatrix(
        "addTriangle", 1, size, [&](View out) { addTriangle(out[0], squares[0], 1); },
        [&](size_t, size_t j) { return 1 + std::max(0.0, mean - distance(j)); });
  }

  /// By the gradient's angle: the law of sines gives its part along each neighbouring direction.
  void edges(size_t width) {
    const Matrix padded = noise(5, width + 2);
    expectMatrix(
        "edgePlanes", 3, kEdgeDirections * width, [&](View out) { edgePlanes(padded, out); },
        [&](size_t y, size_t j) {
          const size_t x = j % width;
          const size_t plane = j / width;
          double right = 0;
          double down = 0;
          for (size_t i = 0; i < 3; ++i) {
            right += (i == 1 ? 2.0 : 1.0) * (padded[y + i][x + 2] - padded[y + i][x]);
            down += (i == 1 ? 2.0 : 1.0) * (padded[y + 2][x + i] - padded[y][x + i]);
          }
          const double step = std::numbers::pi / 4;
          const double off = std::abs(std::remainder(
              std::atan2(down, right) - step * static_cast<double>(plane), 8 * step));
          return off < step ? std::hypot(right, down) * std::sin(step - off) / std::sin(step) : 0;
        });
  }

  void rows(size_t size) {
    Matrix m = noise(4, size);
    const ConstRow x = m[0];
    expect(near(dot(x, m[3]), plainDot(x, m[3])), "dot", size);
    expectMatrix(
        "addScaled", 1, size, [&](View out) { addScaled(out[0], 3, x); },
        [&](size_t, size_t j) { return 1 + 3 * x[j]; });
    expectMatrix(
        "scale", 1, size, [&](View out) { scale(out[0], -2, x); },
        [&](size_t, size_t j) { return -2 * x[j]; });
    expectMatrix(
        "signedRoot", 1, size, [&](View out) { signedRoot(out[0], x); },
        [&](size_t, size_t j) { return std::copysign(std::sqrt(std::abs(x[j])), x[j]); });
    expectMatrix(
        "sumSquaresDown", 1, size, [&](View out) { sumSquaresDown(m, out[0]); },
        [&](size_t, size_t j) {
          return m[0][j] * m[0][j] + m[1][j] * m[1][j] + m[2][j] * m[2][j] + m[3][j] * m[3][j];
        });
    expectMatrix(
        "subtract", 1, size, [&](View out) { subtract(out[0], x, m[3]); },
        [&](size_t, size_t j) { return x[j] - m[3][j]; });
    const auto subtractFromOnes = [&](View out) {
      const float squared = subtractAndSquare(out[0], x);
      expect(near(squared, plainDot(out[0], out[0])), "subtractAndSquare's sum", size);
    };
    expectMatrix("subtractAndSquare", 1, size, subtractFromOnes,
                 [&](size_t, size_t j) { return 1 - x[j]; });
    expect(allWithin(x, 100), "allWithin", size);
    for (size_t at = 0; at < size; ++at) {
      m[0][at] = std::array{-101.0F, std::nanf(""), std::numeric_limits<float>::infinity()}[at % 3];
      expect(!allWithin(x, 100), "allWithin", size);
      m[0][at] = 0;
    }
  }

  void searches(size_t size) {
    const Matrix m = noise(7, size);
    // A damaged file can make every product overflow.
    std::vector<float> overflown(size, std::nanf(""));
    expect(rescaleAndFindLargest(overflown, m[0], m[3]) < size, "rescaleAndFindLargest of NaN",
           size);
    // Dense rows have no ties, and sparse ones many.
    for (const size_t row : {0, 1}) {
      std::vector<float> values(m[row].begin(), m[row].end());
      const size_t best = rescaleAndFindLargest(values, m[3 + row], m[6 - row]);
      bool right =
          values.begin() + static_cast<ptrdiff_t>(best) == std::ranges::max_element(values);
      for (size_t j = 0; j < size; ++j)
        right &= near(values[j], m[row][j] * m[3 + row][j] + m[6 - row][j]);
      expect(right, "rescaleAndFindLargest", size);

      std::vector<size_t> order(size);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, {}, [&](size_t j) { return std::pair(-values[j], j); });
      for (const size_t count : {size_t{1}, size_t{12}, kMostLargest}) {
        std::vector<size_t> found(std::min(count, size));
        findLargest(values, found);
        expect(std::equal(found.begin(), found.end(), order.begin()), "findLargest", size);
      }
    }
  }

  /// Gauss–Seidel on the definition, one corner's weight at a time.
  static double plainHull(ConstRow query, ConstView corners, double ridge) {
    std::vector<double> left(query.begin(), query.end());
    std::vector offsets(corners.rows(), std::vector<double>(query.size()));
    double penalty = 0;
    for (size_t j = 0; j < query.size(); ++j) {
      double centre = 0;
      for (size_t i = 0; i < corners.rows(); ++i) centre += corners[i][j];
      centre /= static_cast<double>(corners.rows());
      left[j] -= centre;
      for (size_t i = 0; i < corners.rows(); ++i) offsets[i][j] = corners[i][j] - centre;
    }
    const auto inner = [](const auto& a, const auto& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    for (const auto& offset : offsets) penalty += inner(offset, offset);
    penalty *= ridge / static_cast<double>(corners.rows());
    std::vector<double> weights(corners.rows());
    for (size_t step = 0; penalty > 0 && step < 200 * weights.size(); ++step) {
      const size_t i = step % weights.size();
      const double change = (inner(offsets[i], left) - penalty * weights[i]) /
                            (inner(offsets[i], offsets[i]) + penalty);
      weights[i] += change;
      for (size_t j = 0; j < left.size(); ++j) left[j] -= change * offsets[i][j];
    }
    return inner(left, left) + penalty * inner(weights, weights);
  }

  void hulls(size_t queryCount, size_t size, size_t cornersEach) {
    const Matrix queries = noise(queryCount, size);
    const Matrix points = noise(41, size);
    std::vector<size_t> corners(queryCount * cornersEach);
    for (size_t& corner : corners) corner = random_.below(points.rows());  // Some come twice.
    expectMatrix(
        "hullDistances", 1, queryCount,
        [&](View out) { hullDistances(queries, transposed(points), corners, 0.5F, out[0]); },
        [&](size_t, size_t j) {
          const auto own = std::span(corners).subspan(j * cornersEach, cornersEach);
          return plainHull(queries[j], Matrix::gather(points, own), 0.5);
        });
    std::vector<float> together(queryCount);
    hullDistances(queries, transposed(points), corners, 0.5F, together);
    float alone = 0;
    hullDistances(asConstView(queries[0]), transposed(points),
                  std::span(corners).first(cornersEach), 0.5F, {&alone, 1});
    expect(alone == together[0], "hullDistances, row by row", size);
  }

  /// A = Qᵀ·diag(λ)·Q for a reflection Q, so both halves of the answer are known.
  void eigenpairs(size_t size) {
    const Matrix normal = noise(1, size);
    const double squared = plainDot(normal[0], normal[0]);
    Matrix q(size, size);
    Matrix rooted(size, size);
    const auto eigenvalue = [&](size_t i) { return static_cast<float>(size - i); };
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < size; ++j) {
        q[i][j] = static_cast<float>((i == j ? 1 : 0) - 2 * normal[0][i] * normal[0][j] / squared);
        rooted[j][i] = q[i][j] * std::sqrt(eigenvalue(i));
      }
    }
    Matrix symmetric(size, size);
    gram(rooted, symmetric);
    std::vector<float> values((size + 1) / 2);
    Matrix vectors(values.size(), size);
    estimateEigenpairs(symmetric, values, vectors);
    for (size_t i = 0; i < values.size(); ++i) {
      const double cosine =
          plainDot(vectors[i], q[i]) / std::sqrt(plainDot(vectors[i], vectors[i]));
      expect(near(values[i], eigenvalue(i)) && near(std::abs(cosine), 1), "estimateEigenpairs",
             size);
    }
  }

  Random random_{1};
};

}  // namespace
}  // namespace atlas

int main() {
  atlas::Check check;
#ifdef __EMSCRIPTEN__
  check.everything();
  std::printf("checked %s\n", atlas::instructionSet());
#else
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    check.everything();
    std::printf("checked %s\n", atlas::instructionSet());
  }
#endif
  std::printf("%d checks held, %d did not\n", check.passed, check.failed);
  return check.failed == 0 && check.passed > 0 ? 0 : 1;
}
