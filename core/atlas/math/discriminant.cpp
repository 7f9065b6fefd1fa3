#include "atlas/math/discriminant.hpp"

#include <cmath>
#include <utility>

#include "atlas/math/kernels.hpp"

namespace atlas {

void centreOnClass(View rows, Row mean, double earlier, ConstRow weights) {
  const auto weightOf = [&](size_t row) { return weights.empty() ? 1 : weights[row]; };
  double added = 0;
  for (size_t i = 0; i < rows.rows(); ++i) added += weightOf(i);
  const double share = added / (earlier + added);
  std::vector<float> shift(mean.size());
  for (size_t i = 0; i < rows.rows(); ++i) {
    addScaled(rows[i], -1, mean);
    addScaled(shift, static_cast<float>(weightOf(i) / added), rows[i]);
  }
  // Centred that far along, the rows also carry the scatter between the old mean and theirs.
  const auto along = static_cast<float>(1 - std::sqrt(1 - share));
  for (size_t i = 0; i < rows.rows(); ++i) {
    addScaled(rows[i], -along, shift);
    scale(rows[i], std::sqrt(weightOf(i)), rows[i]);
  }
  addScaled(mean, static_cast<float>(share), shift);
}

Discriminant::Discriminant(ConstView means, Matrix solved)
    : solved_(std::move(solved)), offsets_(means.rows()) {
  for (size_t i = 0; i < means.rows(); ++i) offsets_[i] = dot(means[i], solved_[i]) / 2;
  if (means.rows() < 2) return;
  const auto count = static_cast<float>(means.rows());
  std::vector<float> centre(means.cols());
  for (size_t i = 0; i < means.rows(); ++i) addScaled(centre, 1 / count, means[i]);
  std::vector<float> offset(means.cols());
  for (size_t i = 0; i < means.rows(); ++i) {
    subtract(offset, means[i], centre);
    separation_ += 2 * dot(offset, solved_[i]) / (count - 1);
  }
}

Matrix Discriminant::likelihoods(ConstView rows) const {
  Matrix out = Matrix::uninitialized(rows.rows(), solved_.rows());
  multiplyTransposed(rows, solved_, out);
  for (size_t i = 0; i < out.rows(); ++i) addScaled(out[i], -1, offsets_);
  return out;
}

}  // namespace atlas
