#include "atlas/baselines/linear.hpp"

#include "neuron/toy.hpp"

namespace atlas::toy::linear_test {

// More than one band of the triangle.
constexpr size_t kWidth = 200;
constexpr size_t kRows = 600;
constexpr float kShrinkage = 0.01F;

using Numbers = std::vector<double>;

/// Three classes that overlap, with correlated columns.
Matrix blurredClasses(uint64_t seed) {
  Random random(seed);
  Matrix rows(kRows, kWidth);
  for (size_t i = 0; i < kRows; ++i) {
    float drift = 0;
    for (size_t j = 0; j < kWidth; ++j) {
      drift = 0.8F * drift + random.gaussian();
      rows[i][j] = drift + (j % 3 == i % 3 ? 1.1F : 1);
    }
  }
  return rows;
}

/// Gauss-Jordan elimination on a square with three more columns, which become the solutions.
void eliminate(std::vector<Numbers>& system) {
  for (size_t pivot = 0; pivot < kWidth; ++pivot) {
    const double* from = system[pivot].data();
    for (size_t i = 0; i < kWidth; ++i) {
      double* to = system[i].data();
      const double factor = i == pivot ? 0 : to[pivot] / from[pivot];
      for (size_t j = pivot; j < kWidth + 3; ++j) to[j] -= factor * from[j];
    }
  }
}

/// LDA or ridge regression from all rows at once, in doubles.
std::vector<size_t> inOneBatch(ConstView rows, ConstView tests, bool lda) {
  std::vector<Numbers> means(3, Numbers(kWidth));
  for (size_t i = 0; i < kRows * kWidth; ++i)
    means[i / kWidth % 3][i % kWidth] += rows[i / kWidth][i % kWidth] * 3.0 / kRows;
  std::vector<Numbers> system(kWidth, Numbers(kWidth + 3));
  double trace = 0;
  for (size_t n = 0; n < kRows; ++n) {
    Numbers row(rows[n].begin(), rows[n].end());
    for (size_t j = 0; j < kWidth; ++j) {
      trace += std::pow(row[j] - means[n % 3][j], 2);
      row[j] -= lda ? means[n % 3][j] : 0;
    }
    for (size_t i = 0; i < kWidth; ++i) {
      double* to = system[i].data();
      const double* from = row.data();
      for (size_t j = 0; j < kWidth; ++j) to[j] += from[i] * from[j];
    }
  }
  for (size_t i = 0; i < kWidth; ++i) {
    system[i][i] += kShrinkage * trace / kWidth;
    for (size_t c = 0; c < 3; ++c) system[i][kWidth + c] = means[c][i];
  }
  eliminate(system);
  Matrix scores(tests.rows(), 3);
  for (size_t at = 0; at < scores.size(); ++at) {
    const auto [n, c] = std::pair(at / 3, at % 3);
    double sum = 0;
    for (size_t i = 0; i < kWidth; ++i)
      sum += (tests[n][i] - (lda ? means[c][i] / 2 : 0)) * system[i][kWidth + c] / system[i][i];
    scores[n][c] = static_cast<float>(sum);
  }
  return bestOfEachRow(scores);
}

size_t differences(Learner&& learner, const std::vector<size_t>& expected) {
  const Matrix rows = blurredClasses(1);
  std::vector<size_t> labels(kRows);
  for (size_t i = 0; i < kRows; ++i) labels[i] = i % 3;
  for (size_t first = 0, count = 1; first < kRows; first += count++) {
    count = std::min(count, kRows - first);
    learner.learn(rows.view().rowRange(first, count), std::span(labels).subspan(first, count));
  }
  const std::vector<size_t> found = learner.classify(blurredClasses(2));
  return rowsWhere(kRows, [&](size_t i) { return found[i] != expected[i]; }).size();
}

TEST(SlowLinear, StreamedAgreesWithBatch) {
  const std::vector<size_t> lda = inOneBatch(blurredClasses(1), blurredClasses(2), true);
  EXPECT_LE(differences(StreamingLda(kWidth, 3, kShrinkage, 0), lda), 1);
  // One direction fewer changes next to nothing, and few directions change much.
  EXPECT_LE(differences(StreamingLda(kWidth, 3, kShrinkage, kWidth - 1), lda), 6);
  EXPECT_GE(differences(StreamingLda(kWidth, 3, kShrinkage, 10), lda), 30);
  EXPECT_LE(differences(StreamingRidge(kWidth, 3, kShrinkage),
                        inOneBatch(blurredClasses(1), blurredClasses(2), false)),
            1);
}

}  // namespace atlas::toy::linear_test
