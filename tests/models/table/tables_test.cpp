// A neuron for tables: its formulas against plain loops, and its promises.
#include <Eigen/Dense>

#include "atlas/models/table/table_vote.hpp"
#include "atlas/neuron/input_choice.hpp"
#include "neuron/toy.hpp"

namespace atlas::toy::tables_test {

struct Taught {
  Table table{{"size", "colour", "noise"}, {}};
  std::vector<std::string> labels;

  Taught part(size_t first, size_t count) const {
    const Rows rows = rowsBetween(first, first + count);
    return {{table.names, pick(table.rows, rows)}, pick(labels, rows)};
  }
};

/// The size tells "a" from the others, and the colour tells "b" from "c".
Taught draw(size_t count, uint64_t seed) {
  Random random(seed);
  Taught drawn;
  for (size_t row = 0; row < count; ++row) {
    const size_t label = random.below(3);
    const bool red = label == 0 ? random.below(2) == 0 : label == 1;
    drawn.table.rows.push_back({(label == 0 ? 0.0F : 8.0F) + random.gaussian(),
                                red ? "red" : "blue",
                                row % 7 == 0 ? Cell() : Cell(1e4 * random.gaussian())});
    drawn.labels.emplace_back(1, "abc"[label]);
  }
  return drawn;
}

Neuron neuronOf(const Taught& lesson, Options options = {}) {
  options.input = "table";
  Neuron neuron(settingsFrom(options));
  neuron.learn(lesson.table, lesson.labels);
  return neuron;
}

/// Of one label, for each of some fixed rows.
std::vector<float> chances(const Neuron& neuron, const std::string& label = "a") {
  std::vector<float> all;
  for (const Answer& answer : neuron.predict(neuron.rowsOf(draw(30, 99).table))) {
    for (const RankedClass& each : answer.ranking) {
      if (neuron.labels()[each.label] == label) all.push_back(each.probability);
    }
  }
  return all;
}

void expectSameAnswers(const Neuron& one, const Neuron& other) {
  EXPECT_THAT(chances(one), testing::Pointwise(testing::FloatNear(1e-4F), chances(other)));
}

TEST(TableFormulas, AColumnIsScaledAndCountedAsDocumented) {
  Batch stored;
  const std::vector<float> cells{1, 2, 3, 4, 5, 6, 7, 8, 1e6F};
  stored.labels = {0, 0, 0, 0, 1, 1, 1, 1, 1};
  stored.weights.assign(9, 1);
  const ColumnEvidence column(cells, stored, 2);
  // The median is 5, and the lower median of the other cells' distances from it is 2.
  const auto squashed = [](double x) {
    return std::min(3 * std::asinh((x - 5) / (3 * 1.5 * 2)), 6.0);
  };
  Eigen::ArrayXd z(9);
  for (int i = 0; i < 9; ++i) z[i] = squashed(cells[i]);
  EXPECT_NEAR(column.coordinate(2, 0), squashed(2) / std::sqrt((z - z.mean()).square().mean()),
              1e-5);
  // Four rows lie below the one edge, and all are of the first class.
  EXPECT_NEAR(column.logRatios(2)[0], std::log((4 / (4.5 / 9) + 8) / (4 + 8)), 1e-5);
  EXPECT_NEAR(column.logRatios(2)[1], std::log(8.0 / (5 + 8)), 1e-5);
  EXPECT_THAT(column.logRatios(kGap), testing::Each(0));
  const double information = 4 * std::log(9.0 / 4) + 5 * std::log(9.0 / 5);
  EXPECT_NEAR(column.relevance(), (information - 1 + 0.5) / 9, 1e-9);
}

TEST(TableFormulas, TheTermsAgreeWithPlainAlgebra) {
  constexpr int kRows = 60;
  constexpr int kCols = 4;
  Random random(5);
  Batch stored{Matrix(kRows, kCols), {}, std::vector<float>(kRows, 1)};
  for (int row = 0; row < kRows; ++row) {
    stored.labels.push_back(row / 30);
    for (int col = 0; col < kCols; ++col)
      stored.rows[row][col] = random.gaussian() + static_cast<float>(col * stored.labels.back());
  }
  const std::vector<float> question{0.3F, -0.2F, 1.1F, 2};
  const std::vector<double> shares{0.25, 0.75};
  EvidenceTable table(1, 2, kFittedTableTerms);
  TableEvidence(stored, 2, 1).measure(asConstView(question), shares, {}, table.part(0, 1));

  Eigen::MatrixXd points(kRows, kCols);
  Eigen::RowVectorXd z(kCols);
  Eigen::VectorXd relevance(kCols);
  std::array<double, 2> histogram{};
  for (int col = 0; col < kCols; ++col) {
    const ColumnEvidence column(transposed(stored.rows)[col], stored, 2);
    for (int row = 0; row < kRows; ++row)
      points(row, col) = column.coordinate(stored.rows[row][col], 0);
    z[col] = column.coordinate(question[col], 0);
    relevance[col] = column.relevance();
    for (const size_t label : {0, 1}) histogram[label] += column.logRatios(question[col])[label];
  }
  const Eigen::MatrixXd stretch = (relevance / relevance.sum()).cwiseSqrt().asDiagonal();
  std::vector<double> gaps;
  Eigen::MatrixXd scatter = Eigen::MatrixXd::Identity(kCols, kCols) * (1 + 1e-4 * kRows);
  for (int row = 0; row < kRows; ++row) {
    Eigen::VectorXd distances =
        ((points.rowwise() - points.row(row)) * stretch).rowwise().squaredNorm();
    distances[row] = 2;
    gaps.push_back(distances.minCoeff());
    const Eigen::RowVectorXd residual =
        points.row(row) - points.middleRows(Eigen::Index{row} / 30 * 30, 30).colwise().mean();
    scatter += residual.transpose() * residual;
  }
  std::ranges::sort(gaps);
  const double blur = gaps[(kRows - 1) / 2] / 2;
  const Eigen::MatrixXd precision = scatter.inverse() * (kRows - 2 + 1);

  for (const int label : {0, 1}) {
    const Eigen::MatrixXd own = points.middleRows(Eigen::Index{30} * label, 30);
    const Eigen::RowVectorXd mean = own.colwise().mean();
    const Eigen::MatrixXd offsets = (own.rowwise() - z) * stretch;
    Rows order = rowsBetween(0, 30);
    std::ranges::sort(order, {},
                      [&](size_t row) { return offsets.row(static_cast<int>(row)).squaredNorm(); });
    order.resize(12);
    const Eigen::MatrixXd corners = offsets(order, Eigen::placeholders::all);
    Eigen::MatrixXd gram = corners * corners.transpose();
    const double nearest = gram(0, 0);
    gram.diagonal().array() += gram.diagonal().mean() / 2 + blur;
    const std::vector<double> expected{-std::log(shares[label]), -histogram[label],
                                       -((z - mean / 2) * precision).dot(mean),
                                       std::log(nearest + blur), -std::log(gram.inverse().sum())};
    const ConstRow measured = table[0].distances[label];
    EXPECT_THAT(std::vector<double>(measured.begin(), measured.end()),
                testing::Pointwise(testing::DoubleNear(2e-3), expected));
  }

  // With gaps, the linear term is that of the other columns alone.
  TableEvidence(stored, 2, 1)
      .measure(asConstView(std::vector{kGap, kGap, question[2], question[3]}), shares, {},
               table.part(0, 1));
  const Eigen::Matrix2d rest = precision.inverse().eval().bottomRightCorner(2, 2).inverse();
  const auto cost = [&](int first) {
    const Eigen::RowVector2d offset = (points.middleRows(first, 30).colwise().mean() - z).tail(2);
    return (offset * rest).dot(offset) / 2;
  };
  EXPECT_NEAR(table[0].distances[1][kLinearTerm] - table[0].distances[0][kLinearTerm],
              cost(30) - cost(0), 2e-3);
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

TEST(Tables, MergingIsLearningBothEvenWithColumnsInAnotherOrder) {
  const Taught all = draw(300, 1);
  const Options few{.landmarks = 40};
  Taught second = all.part(100, 200);
  std::ranges::reverse(second.table.names);
  for (std::vector<Cell>& row : second.table.rows) std::ranges::reverse(row);
  Neuron merged = neuronOf(all.part(0, 100));
  merged.merge(neuronOf(second));
  expectSameAnswers(merged, neuronOf(all));

  Neuron sampled = neuronOf(all.part(0, 100), few);
  sampled.merge(neuronOf(all.part(100, 200), few));
  expectSameAnswers(sampled, neuronOf(all, few));

  second.table.names[0] = "din";
  EXPECT_REFUSED(merged.merge(neuronOf(second)), "column \"noise\" is missing");
}

TEST(Tables, ForgettingAndJoiningLeaveWhatNeverKnewTheDifference) {
  const Taught all = draw(150, 2);
  Taught without;
  Taught joined = all;
  for (size_t row = 0; row < all.labels.size(); ++row) {
    if (all.labels[row] == "c") {
      joined.labels[row] = "b";
      continue;
    }
    without.table.rows.push_back(all.table.rows[row]);
    without.labels.push_back(all.labels[row]);
  }
  Neuron neuron = neuronOf(all);
  neuron.forgetLabel("c");
  expectSameAnswers(neuron, neuronOf(without));

  neuron = neuronOf(without);
  neuron.learn(all.table, all.labels, {.page = Neuron::kNewPage});
  neuron.forgetPage(1);
  expectSameAnswers(neuron, neuronOf(without));

  neuron = neuronOf(all);
  neuron.joinLabels("c", "b");
  expectSameAnswers(neuron, neuronOf(joined));
}

TEST(Tables, OneCellAmongGapsIsEnough) {
  Random random(11);
  Taught steps{{{"a", "b", "c", "d"}, {}}, {}};
  for (size_t row = 0; row < 90; ++row) {
    steps.labels.push_back(std::to_string(row % 3));
    for (Cell& cell : steps.table.rows.emplace_back(4)) cell = 40 * (row % 3) + random.below(12);
  }
  const Neuron neuron = neuronOf(steps);
  const Table asked{steps.table.names,
                    {{{}, {}, {}, 5}, {45, {}, {}, {}}, {{}, 85, {}, {}}, {{}, {}, {}, {}}}};
  const std::vector<Answer> answers = neuron.predict(neuron.rowsOf(asked));
  for (size_t label = 0; label < 3; ++label) {
    EXPECT_EQ(answers[label].label, label);
    EXPECT_GT(answers[label].probability, 0.9);
  }
  EXPECT_LT(answers[3].probability, 0.4);
}

TEST(Tables, WholeNumbersKeepTheirOrderAmongManyThatReadUnknown) {
  Taught ages{{{"age"}, {}}, {}};
  for (int age = 0; age < 120; age += 2) {
    ages.table.rows.push_back({age % 3 == 0 ? Cell("unknown") : Cell(age)});
    ages.labels.emplace_back(age < 60 ? "young" : "old");
  }
  const Neuron neuron = neuronOf(ages);
  const std::vector<std::string> truths{"young", "old"};
  EXPECT_EQ(neuron.countCorrect(neuron.rowsOf({{"age"}, {{21}, {99}}}), truths), 2);
}

TEST(Tables, AWeightIsSoManyCopies) {
  const Taught all = draw(20, 3);
  const Taught half = all.part(0, 10);
  Neuron copies = neuronOf(all);
  copies.learn(half.table, half.labels);
  std::vector<float> weights(20, 1);
  std::fill_n(weights.begin(), 10, 2);
  Neuron weighted(settingsFrom({.input = "table"}));
  weighted.learn(all.table, all.labels, {weights});
  EXPECT_EQ(chances(weighted), chances(copies));
  EXPECT_NE(chances(weighted), chances(neuronOf(all)));
}

TEST(Tables, ALoneRowWaitsYetCountsAtOnceAndIsSaved) {
  const Taught all = draw(400, 4);
  Neuron neuron = neuronOf(all.part(0, 300));
  size_t waited = 0;
  for (size_t row = 300; row < 400; ++row) {
    neuron.learn(all.part(row, 1).table, all.part(row, 1).labels);
    waited += neuron.waiting() > 0 ? 1 : 0;
  }
  EXPECT_GT(waited, 90);
  const Neuron loaded = Neuron::load(neuron.save(Encoding::bits8));
  EXPECT_EQ(chances(loaded), chances(neuron));
  neuron.flush();
  EXPECT_EQ(chances(neuron), chances(neuronOf(all)));

  const Table odd{all.table.names, {{30, "red", 0}}};
  const Matrix nearby = neuron.rowsOf({odd.names, {{30.1, "red", 10}}});
  const auto distance = [&] {
    const Explanation why = neuron.explain(nearby[0], "a");
    return std::ranges::find(why.terms, "nearest", &TermScore::name)->distance;
  };
  const float before = distance();
  neuron.learn(odd, std::vector<std::string>{"a"});
  ASSERT_EQ(neuron.waiting(), 1);
  EXPECT_LT(distance(), before - 3);
  // One sighting is worth half the vote of the other terms, which are sure of "b".
  EXPECT_NEAR(neuron.predict(neuron.rowsOf(odd))[0].ranking[1].probability, 1.0 / 3, 0.05);
}

TEST(Tables, ABudgetHoldsOnAnyStream) {
  const Settings settings = settingsFrom({.inputSize = 3, .input = "table", .landmarks = 20});
  const uint64_t budget = budgetFor(settings, 3);
  const Taught all = draw(900, 5);
  Neuron neuron = neuronOf(all.part(0, 800), {.budget = budget, .landmarks = 20});
  for (size_t row = 800; row < 900; ++row) {
    neuron.learn(all.part(row, 1).table, all.part(row, 1).labels);
    ASSERT_LE(neuron.floats(), budget);
  }
  const Taught exam = draw(100, 6);
  EXPECT_GE(neuron.countCorrect(neuron.rowsOf(exam.table), exam.labels), 97);
  EXPECT_REFUSED(neuron.learn(all.part(0, 1).table, std::vector<std::string>{"d"}), "budget");
}

TEST(Tables, KnownRowsAreFamiliarAtTheShareAskedFor) {
  Neuron neuron = neuronOf(draw(900, 7));
  const Matrix rows = neuron.rowsOf(draw(1000, 8).table);
  for (const float share : {0.95F, 0.7F}) {
    neuron.setFamiliarShare(share);
    // Held-out rows had fewer neighbours, so the share errs on the high side.
    const auto familiar =
        static_cast<float>(std::ranges::count_if(neuron.predict(rows), &Answer::familiar)) / 1000;
    EXPECT_GT(familiar, share - 0.02);
    EXPECT_LT(familiar, share + (1 - share) / 2);
  }
  EXPECT_FALSE(
      neuron.predict(neuron.rowsOf({{"size", "colour", "noise"}, {{40, "red", 0}}}))[0].familiar);
}

TEST(Tables, AColumnThatComesLaterHasHadGaps) {
  Taught all = draw(200, 9);
  Taught narrow = all.part(0, 100);
  narrow.table.names.pop_back();
  for (size_t row = 0; row < 100; ++row) {
    narrow.table.rows[row].pop_back();
    all.table.rows[row].back() = {};
  }
  Neuron neuron = neuronOf(narrow);
  Taught wide = all.part(100, 100);
  EXPECT_REFUSED(neuron.learn(wide.table, wide.labels), "column \"noise\" is unknown");
  wide.table.addsColumns = true;
  neuron.learn(wide.table, wide.labels);
  expectSameAnswers(Neuron::load(neuron.save()), neuronOf(all));
}

TEST(Tables, TheKindOfInputIsToldFromTheRows) {
  Random random(10);
  const auto rowsOf = [&](size_t cols, double low, double high) {
    Matrix rows(50, cols);
    for (size_t row = 0; row < rows.rows(); ++row) {
      for (float& x : rows[row]) x = static_cast<float>(random.uniform(low, high));
    }
    return rows;
  };
  EXPECT_EQ(inputFor({}, rowsOf(8, -1, 1)), "table");
  EXPECT_EQ(inputFor({.directions = 4}, rowsOf(8, -1, 1)), "table");
  EXPECT_EQ(inputFor({}, rowsOf(100, 0, 1)), "pixels");
  Matrix rows = rowsOf(100, -1, 1);
  EXPECT_EQ(inputFor({}, rows), "embeddings");
  for (size_t row = 0; row < 20; ++row) rows[row][row] = kGap;
  EXPECT_EQ(inputFor({}, rows), "table");
}

}  // namespace atlas::toy::tables_test
