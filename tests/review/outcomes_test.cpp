// The limit for `sure` on made-up answers, whose true risks are known.
#include <gtest/gtest.h>

#include <cmath>

#include "atlas/math/random.hpp"
#include "atlas/review/scores.hpp"
#include "atlas/review/track_record.hpp"

namespace atlas {
namespace {

enum class Teaches : uint8_t { whatItAsks, complaintsToo, everything };

struct Desk {
  float precision = 0.95F;
  Teaches teaches = Teaches::whatItAsks;
  Random random{1};
  TrackRecord record{};

  /// Answers are wrong `worse` times as often as they say. Returns coverage and precision.
  std::pair<double, double> serve(size_t rows, double worse) {
    uint64_t alone = 0;
    uint64_t right = 0;
    for (size_t i = 0; i < rows; ++i) {
      const std::vector<float> row{random.gaussian(), random.gaussian()};
      const double doubt = 0.5 * std::pow(random.uniform(), 3);
      const Answer answer{
          .probability = static_cast<float>(1 - doubt), .familiar = true, .ranking = {}};
      Outcome outcome = record.judge(row, answer, {precision, 0});
      outcome.truth = random.uniform() < worse * doubt ? 1 : 0;
      const bool sure = outcome.route == Outcome::Route::unasked;
      alone += sure ? 1 : 0;
      right += sure && !outcome.wrong() ? 1 : 0;
      const bool complaint = teaches == Teaches::complaintsToo && outcome.wrong();
      if (!sure || complaint || teaches == Teaches::everything)
        record.addTraffic({&outcome, 1}, precision);
    }
    return {shareOf(alone, rows), shareOf(right, alone)};
  }
};

// Honest answers allow a coverage of 0.74 at 0.95, and those twice as wrong 0.58.
TEST(SlowSureLimit, KeepsThePrecisionWhicheverSureAnswersAreTaught) {
  for (const Teaches teaches : {Teaches::whatItAsks, Teaches::complaintsToo, Teaches::everything}) {
    for (const auto& [worse, least] : {std::pair(1.0, 0.58), {2.0, 0.45}}) {
      constexpr uint64_t kRuns = 3;
      double coverage = 0;
      double precision = 0;
      for (uint64_t seed = 0; seed < kRuns; ++seed) {
        const auto run = Desk{.teaches = teaches, .random = Random(seed)}.serve(4000, worse);
        coverage += run.first / kRuns;
        precision += run.second / kRuns;
      }
      EXPECT_GT(precision, worse == 1 ? 0.95 : 0.935) << worse;
      EXPECT_GT(coverage, least) << worse;
    }
  }
}

TEST(SureLimit, KeepsOtherPrecisions) {
  for (const float asked : {0.9F, 0.99F}) {
    Desk desk{.precision = asked};
    const auto [coverage, precision] = desk.serve(4000, 1.5);
    EXPECT_GT(precision, asked - (1 - asked) / 4);
    EXPECT_GT(coverage, asked == 0.9F ? 0.65 : 0.2);
  }
}

TEST(SureLimit, FollowsAChangeBothWays) {
  Desk desk;
  desk.serve(2000, 1);
  desk.serve(1000, 20);
  EXPECT_GT(desk.serve(2000, 20).second, 0.92);
  desk.serve(4000, 1);
  EXPECT_GT(desk.serve(1000, 1).first, 0.5);
}

TEST(SureLimit, RisesWhileNewLabelsCome) {
  Desk desk;
  desk.serve(2000, 1);
  ASSERT_LT(desk.record.limit(), 0.9F);
  for (const Label label : {2, 3, 4}) {
    const Outcome asked{.truth = label};
    desk.record.addTraffic({&asked, 1}, desk.precision);
  }
  desk.serve(30, 1);
  EXPECT_GT(desk.record.limit(), 0.95F);
  desk.serve(2000, 1);
  EXPECT_LT(desk.record.limit(), 0.9F);
}

TEST(SureLimit, NeedsEvidence) {
  Desk desk;
  EXPECT_EQ(desk.serve(20, 0).first, 0);
  EXPECT_GT(desk.serve(200, 0).first, 0.5);
}

TEST(Scores, AgreeWithSumsByHand) {
  const std::vector<Graded> answers{{0, 0, 0.95F}, {0, 0, 0.75F},    {0, 1, 0.65F},
                                    {1, 1, 0.95F}, {1, 0, 0.55F, 2}, {1}};
  const std::vector<ClassScore> classes = classScores(answers, 3);
  EXPECT_DOUBLE_EQ(classes[0].precision(), 2.0 / 4);
  EXPECT_DOUBLE_EQ(classes[1].recall(), 1.0 / 4);
  EXPECT_DOUBLE_EQ(macroMean(classes, &ClassScore::f1), (4.0 / 7 + 2.0 / 6) / 2);
  EXPECT_DOUBLE_EQ(areaUnderCurve(answers).value_or(0), 7.0 / 9);
  EXPECT_NEAR(reliabilityOf(answers).error, (0.1 + 0.25 + 0.65 + 1.1) / 6, 1e-6);
  const std::vector<CoveragePoint> curve = coverageCurve(answers, 7);
  ASSERT_EQ(curve.size(), 4);
  EXPECT_DOUBLE_EQ(curve[0].coverage, 2.0 / 7);
  EXPECT_DOUBLE_EQ(curve[3].precision, 3.0 / 6);
  EXPECT_NEAR(wilsonInterval(0.9, 100).first, 0.8256, 1e-4);
  EXPECT_NEAR(wilsonInterval(0.9, 100).second, 0.9448, 1e-4);
}

}  // namespace
}  // namespace atlas
