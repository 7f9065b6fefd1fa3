#include "atlas/memory/chart.hpp"

#include <Eigen/Core>

#include "neuron/toy.hpp"

namespace atlas::toy::chart_test {

constexpr size_t kInputs = 40;
constexpr size_t kDirections = 5;

/// Five strong directions and faint noise, far from the origin.
Matrix cloud(size_t count) {
  Random random(1);
  Matrix axes(kDirections, kInputs);
  for (size_t i = 0; i < kDirections; ++i) {
    for (float& x : axes[i]) x = random.gaussian() / static_cast<float>(1U << i);
  }
  Matrix points(count, kInputs);
  for (size_t row = 0; row < count; ++row) {
    for (float& x : points[row]) x = 3 + static_cast<float>(random.uniform(-0.02, 0.02));
    for (size_t i = 0; i < kDirections; ++i) addScaled(points[row], random.gaussian(), axes[i]);
  }
  return points;
}

Eigen::MatrixXd inDoubles(ConstView view) {
  Eigen::MatrixXd out(view.rows(), view.cols());
  for (Eigen::Index i = 0; i < out.rows(); ++i) {
    for (Eigen::Index j = 0; j < out.cols(); ++j) out(i, j) = view[i][j];
  }
  return out;
}

float furthestFromOrthonormal(ConstView rows) {
  float worst = 0;
  for (size_t i = 0; i < rows.rows(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      worst = std::max(worst, std::abs(dot(rows[i], rows[j]) - (i == j ? 1.0F : 0.0F)));
    }
  }
  return worst;
}

TEST(Chart, StreamedAgreesWithBatchPca) {
  const Matrix points = cloud(600);
  Eigen::MatrixXd centred = inDoubles(points);
  const Eigen::RowVectorXd mean = centred.colwise().mean();
  centred.rowwise() -= mean;
  Eigen::MatrixXd covariance = centred.transpose().lazyProduct(centred) / 600;

  // Batch PCA by power iteration, which shares no code with the chart.
  std::vector<std::pair<double, Eigen::VectorXd>> components;
  while (components.size() < kDirections) {
    Eigen::VectorXd v = Eigen::VectorXd::Ones(kInputs);
    for (int step = 0; step < 40; ++step) v = covariance.lazyProduct(v).eval().normalized();
    const double variance = v.dot(covariance.lazyProduct(v));
    covariance -= variance * v.lazyProduct(v.transpose());
    components.emplace_back(variance, v);
  }

  for (const size_t batch : {1, 12, 600}) {
    Chart chart(kInputs, kDirections);
    for (size_t first = 0; first < 600; first += batch) {
      chart.learn(points.view().rowRange(first, batch));
    }
    EXPECT_LT((inDoubles(asConstView(chart.mean())) - mean).norm(), 1e-4);
    ASSERT_EQ(chart.rank(), kDirections);
    for (size_t i = 0; i < kDirections; ++i) {
      const auto& [variance, direction] = components[i];
      const Eigen::VectorXd ours = inDoubles(asConstView(chart.directions()[i])).transpose();
      EXPECT_GT(std::abs(ours.dot(direction)), 0.9999) << "batches of " << batch;
      EXPECT_NEAR(chart.deviations()[i] / std::sqrt(variance), 1, 1e-3);
    }
  }
}

TEST(Chart, StaysOrthonormalOverALongStream) {
  const Matrix points = cloud(1000);
  // Both with strong directions alone, and with faint ones after them.
  for (const size_t directions : {3, 12}) {
    Chart chart(kInputs, directions);
    for (size_t step = 0; step < 5000; ++step) {
      chart.learn(points.view().rowRange(step * 10 % 1000, 10));
    }
    EXPECT_LT(furthestFromOrthonormal(chart.directions()), 1e-4F);
  }
}

TEST(Chart, HasNoMoreDirectionsThanItsExamplesSpan) {
  const Matrix points = cloud(3);
  Chart chart(kInputs, 16);
  for (int repeat = 0; repeat < 20; ++repeat) chart.learn(points.view().rowRange(0, 1));
  EXPECT_EQ(chart.rank(), 0);
  chart.learn(points);
  EXPECT_EQ(chart.rank(), 2);
  EXPECT_THAT(chart.place(points).unexplained, testing::Each(testing::Lt(1e-3F)));
}

}  // namespace atlas::toy::chart_test
