// Slow and obvious linear algebra in doubles.
#pragma once

#include <cmath>

#include "neuron/toy.hpp"

namespace atlas::toy::plain {

using Vector = std::vector<double>;
using Vectors = std::vector<Vector>;

inline Vector vectorOf(ConstRow row) { return {row.begin(), row.end()}; }

inline Vectors rowsOf(ConstView matrix) {
  Vectors rows;
  for (size_t i = 0; i < matrix.rows(); ++i) rows.push_back(vectorOf(matrix[i]));
  return rows;
}

inline Vectors columnsOf(ConstView matrix) {
  Vectors columns(matrix.cols());
  for (size_t i = 0; i < matrix.rows(); ++i) {
    for (size_t j = 0; j < matrix.cols(); ++j) columns[j].push_back(matrix[i][j]);
  }
  return columns;
}

inline double inner(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

inline Vector minus(Vector a, const Vector& b, double factor = 1) {
  for (size_t i = 0; i < a.size(); ++i) a[i] -= factor * b[i];
  return a;
}

inline double squaredDistance(const Vector& a, const Vector& b) {
  return inner(minus(a, b), minus(a, b));
}

inline Vector unit(Vector x) {
  const double length = std::sqrt(inner(x, x));
  for (double& value : x) value /= length;
  return x;
}

inline Vector times(const Vectors& rows, const Vector& x) {
  Vector products;
  for (const Vector& row : rows) products.push_back(inner(row, x));
  return products;
}

inline Vector meanOf(const Vectors& rows) {
  Vector mean(rows[0].size());
  for (const Vector& row : rows) mean = minus(mean, row, -1 / static_cast<double>(rows.size()));
  return mean;
}

inline Vectors scatterOf(const Vectors& rows) {
  Vectors scatter(rows[0].size(), Vector(rows[0].size()));
  for (const Vector& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) scatter[i] = minus(scatter[i], row, -row[i]);
  }
  return scatter;
}

/// By Gauss–Jordan elimination. The matrix must be positive definite.
inline Vector solve(Vectors matrix, Vector right) {
  for (size_t pivot = 0; pivot < right.size(); ++pivot) {
    for (size_t row = 0; row < right.size(); ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      matrix[row] = minus(matrix[row], matrix[pivot], factor);
      right[row] -= factor * right[pivot];
    }
  }
  for (size_t i = 0; i < right.size(); ++i) right[i] /= matrix[i][i];
  return right;
}

/// `scores` are by label. The probabilities of a familiar input must be their softmax.
inline void expectScores(const Answer& answer, const Vector& scores) {
  double sum = 0;
  for (const double score : scores) sum += std::exp(score);
  for (const RankedClass& each : answer.ranking) {
    EXPECT_NEAR(each.score(), scores[each.label], 2e-3 * (1 + std::abs(scores[each.label])));
    if (answer.familiar) EXPECT_NEAR(each.probability, std::exp(scores[each.label]) / sum, 2e-3);
  }
}

}  // namespace atlas::toy::plain
