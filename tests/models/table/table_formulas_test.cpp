// The parts of a table's model, against plain algebra.
#include <Eigen/Dense>

#include "atlas/model/very_row.hpp"
#include "atlas/models/table/table_fit.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::table_formulas_test {

KeptRows keptRows(ConstView cells, const std::vector<Label>& labels) {
  NotedRows rows{Matrix(cells), {}};
  for (size_t row = 0; row < labels.size(); ++row) {
    rows.notes.push_back({.hash = fingerprintOf(cells[row]), .label = labels[row]});
  }
  return KeptRows(rows);
}

/// Two classes of 30 rows, whose means differ more in each of the four columns.
TrainingRows twoClouds() {
  Random random(5);
  Matrix cells(60, 4);
  std::vector<Label> labels;
  for (size_t row = 0; row < cells.rows(); ++row) {
    labels.push_back(row / 30);
    for (size_t col = 0; col < cells.cols(); ++col)
      cells[row][col] = random.gaussian() + static_cast<float>(col * labels.back());
  }
  return TrainingRows::of(keptRows(cells, labels), std::vector{30.0, 30.0});
}

Eigen::MatrixXd pointsOf(const TrainingRows& rows) {
  Eigen::MatrixXd points(60, 4);
  for (int row = 0; row < 60; ++row) {
    for (int col = 0; col < 4; ++col) points(row, col) = rows.columns[col][row];
  }
  return points;
}

Eigen::MatrixXd rowsOf(const TrainingRows& rows, Label label) {
  return pointsOf(rows).middleRows(static_cast<int>(rows.ranges()[label].first), 30);
}

constexpr std::array<float, 4> kQuestion{0.3F, -0.2F, 1.1F, 2};
Eigen::RowVector4d question() { return Eigen::RowVector4f(kQuestion.data()).cast<double>(); }

TEST(TableFormulas, ANumberIsScaledAsDocumented) {
  const std::vector<float> cells{1, 2, 3, 4, 5, 6, 7, 8, 1e6F};
  // The median is 5, and the lower median of the other cells' distances from it is 2.
  const auto squashed = [](double x) {
    const double u = (x - 5) / (1.5 * 2);
    return std::min(u / std::pow(1 + u * u / 9, 0.25), 6.0);
  };
  Eigen::ArrayXd z(9);
  for (int i = 0; i < 9; ++i) z[i] = squashed(cells[i]);
  std::vector<float> placed(2);
  CellScale(cells, rowsBetween(0, 9)).place(std::vector{2.0F, kGap}, 0, placed);
  EXPECT_NEAR(placed[0], squashed(2) / std::sqrt((z - z.mean()).square().mean()), 1e-5);
  EXPECT_EQ(placed[1], 0);
}

TEST(TableFormulas, TheDiscriminantAgreesWithPlainAlgebra) {
  const TrainingRows rows = twoClouds();
  Matrix means(2, 4);
  Eigen::MatrixXd scatter = Eigen::MatrixXd::Identity(4, 4) * (1 + 0.08 * 4 + 1e-4 * 60);
  for (const Label label : {0, 1}) {
    const Eigen::RowVectorXd mean = rowsOf(rows, label).colwise().mean();
    const Eigen::MatrixXd residuals = rowsOf(rows, label).rowwise() - mean;
    scatter += residuals.transpose() * residuals;
    for (int col = 0; col < 4; ++col) means[label][col] = static_cast<float>(mean[col]);
  }
  const Eigen::MatrixXd covariance = scatter / (60 - 2 + 1);
  const LinearTerm term(rows, rows.columns, means);
  for (const Label label : {0, 1}) {
    const Eigen::RowVectorXd mean = rowsOf(rows, label).colwise().mean();
    EXPECT_NEAR(term.scores(kQuestion, {})[label],
                ((question() - mean / 2) * covariance.inverse()).dot(mean), 2e-3);
  }

  // With gaps, it is that of the other columns alone.
  const auto cost = [&](Label label) {
    const Eigen::RowVector2d offset = (rowsOf(rows, label).colwise().mean() - question()).tail(2);
    return (offset * covariance.bottomRightCorner(2, 2).inverse()).dot(offset) / 2;
  };
  const std::vector<float> scores = term.scores(std::vector{0.0F, 0.0F, 1.1F, 2.0F}, {0, 1});
  EXPECT_NEAR(scores[0] - scores[1], cost(1) - cost(0), 2e-3);
  // Far from both means it says nothing.
  EXPECT_THAT(term.ratios(std::vector{30.0F, 0.0F, 0.0F, 9.0F}, {}, std::vector{0.5, 0.5}),
              testing::Each(testing::FloatNear(1, 1e-3F)));
}

TEST(TableFormulas, TheNeighboursAgreeWithPlainAlgebra) {
  const TrainingRows rows = twoClouds();
  const Eigen::MatrixXd points = pointsOf(rows);
  std::vector<double> gaps;
  for (const size_t probe : evenlySpread(60, 32)) {
    const auto row = static_cast<int>(probe);
    Eigen::VectorXd distances = (points.rowwise() - points.row(row)).rowwise().squaredNorm();
    distances[row] = 2;
    gaps.push_back(distances.minCoeff());
  }
  const double blur = valueAtShare(gaps, 0.5) / 2;
  const NeighbourTerms terms(rows, rows.columns);
  Matrix products = terms.products(asConstView(kQuestion));
  const NeighbourTerms::Found found = terms.find(kQuestion, {}, products[0], {}, UINT64_MAX);
  for (const Label label : {0, 1}) {
    const Eigen::MatrixXd offsets = rowsOf(rows, label).rowwise() - question();
    Rows order = rowsBetween(0, 30);
    std::ranges::sort(order, {},
                      [&](size_t row) { return offsets.row(static_cast<int>(row)).squaredNorm(); });
    order.resize(12);
    const Eigen::MatrixXd corners = offsets(order, Eigen::placeholders::all);
    Eigen::MatrixXd gram = corners * corners.transpose();
    EXPECT_NEAR(found.classes[label].nearest, -std::log(gram(0, 0) + blur), 2e-3);
    gram.diagonal().array() += gram.diagonal().mean() / 2 + blur;
    EXPECT_NEAR(found.classes[label].hull, std::log(gram.inverse().sum()), 2e-3);
  }
}

TEST(TableFormulas, ACategoryCountsAsMuchAsItsColumnTells) {
  Random random(3);
  Matrix cells(2000, 3);
  std::vector<Label> labels;
  for (size_t row = 0; row < cells.rows(); ++row) {
    labels.push_back(row % 2);
    cells[row][0] = categoryCode(std::to_string(row % 500));
    cells[row][1] = categoryCode(std::to_string(random.below(500)));
    cells[row][2] = static_cast<float>(row);
  }
  const TrainingRows rows = TrainingRows::of(keptRows(cells, labels), std::vector{1e3, 1e3});
  const std::vector shares{0.5, 0.5};
  const auto oddsOfFour = [&](size_t col) {
    std::vector<float> scores(2);
    CategoryCounts(rows.columns[col], rows, shares)
        .addScores(std::vector{4.0, 0.0}, shares, scores);
    return scores[0] - scores[1];
  };
  EXPECT_NEAR(oddsOfFour(0), std::log((4 / 0.5 + 0.01) / 0.01), 1e-4);
  EXPECT_LT(oddsOfFour(1), 0.3);
  std::vector<double> counts(2);
  CategoryCounts(rows.columns[0], rows, shares).addCounts(categoryCode("7"), counts);
  EXPECT_THAT(counts, testing::ElementsAre(0, 4));
}

TEST(TableFormulas, ATreeSendsAGapWhereItHasLearnedToOrBothWays) {
  Tree tree;
  const size_t root = tree.addSplit({.feature = 0, .threshold = 5, .gapLeft = 0.25F}, false);
  const size_t inner = tree.addSplit({.feature = 1, .threshold = 7, .gapLeft = 1}, true);
  tree.addLeaf(std::vector{1.0F});
  tree.beginRight(inner);
  tree.addLeaf(std::vector{10.0F});
  tree.beginRight(root);
  tree.addLeaf(std::vector{100.0F});
  const auto scoreOf = [&](float number, float category) {
    std::vector<float> sum(1);
    tree.addScores(0, std::vector{number, category}, sum);
    return sum[0];
  };
  EXPECT_EQ(scoreOf(5, 7), 1);
  EXPECT_EQ(scoreOf(-9, 6), 10);
  EXPECT_EQ(scoreOf(4, 8), 10);
  EXPECT_EQ(scoreOf(6, 7), 100);
  EXPECT_EQ(scoreOf(4, kGap), 1);
  EXPECT_EQ(scoreOf(kGap, 8), 0.25 * 10 + 0.75 * 100);
}

TEST(TableFormulas, AFitInStepsIsAFitAtOnce) {
  const TrainingRows clouds = twoClouds();
  const auto rows =
      std::make_shared<const KeptRows>(keptRows(transposed(clouds.columns), clouds.labels));
  const TableFit atOnce(rows, {30, 30});
  for (const int steps : {30, 101, 200}) {
    const TableFit inSteps(rows, {30, 30});
    for (int i = 0; i < steps; ++i) inSteps.advance();
    EXPECT_EQ(inSteps.result().weights, atOnce.result().weights);
    EXPECT_EQ(inSteps.result().trees.probabilities(kQuestion),
              atOnce.result().trees.probabilities(kQuestion));
  }
}

TEST(TableFormulas, NoNearbyWeightsHaveLessLoss) {
  Random random(6);
  std::vector<TableWeights> margins(200);  // The true class, and then the other.
  for (size_t row = 1; row < margins.size(); row += 2) {
    for (size_t i = 0; i < kFittedTableTerms; ++i)
      margins[row][i] = random.gaussian() + (i == 3 ? -1 : 0.5);
  }
  const auto lossAt = [&](const TableWeights& weights) {
    double loss = 0;
    for (size_t i = 0; i < weights.size(); ++i)
      loss += std::pow((weights[i] - kPriorTableWeights[i]) / kPriorTableSpreads[i], 2) / 2;
    for (size_t row = 1; row < margins.size(); row += 2) {
      loss += std::log1p(
          std::exp(-std::inner_product(weights.begin(), weights.end(), margins[row].begin(), 0.0)));
    }
    return loss;
  };
  const auto [weights, loss] = fitTableVote(margins, std::vector<double>(100, 1));
  EXPECT_NEAR(loss, lossAt(weights), 1e-9);
  EXPECT_EQ(weights[3], 0);
  for (size_t i = 0; i < weights.size(); ++i) {
    for (const double step : {-0.02, 0.02}) {
      TableWeights moved = weights;
      moved[i] = std::max(moved[i] + step, 0.0);
      EXPECT_GE(lossAt(moved), lossAt(weights));
    }
  }
}

}  // namespace atlas::toy::table_formulas_test
