// The machine with an embedder, on a stand-in for its network. tests/api has the real one.
#include <gmock/gmock.h>

#include <cmath>

#include "atlas/locks/agreement.hpp"
#include "atlas/locks/evaluation.hpp"
#include "atlas/locks/training.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas::locks {
namespace {

/// A patch's features are its blurred colour, and its blue times its place, which tells what is up.
std::vector<float> standInFeatures(const NetworkInput& input) {
  const size_t along = input.side / 14;
  const size_t patches = along * along;
  std::vector<float> features(input.pictures * kFeatures * patches);
  for (size_t picture = 0; picture < input.pictures; ++picture) {
    const View own(&features[picture * kFeatures * patches], kFeatures, patches);
    for (size_t c = 0; c < 3; ++c) {
      const ConstView plane(&input.values[(3 * picture + c) * input.side * input.side], input.side,
                            input.side);
      std::ranges::copy(valuesOf(blurred(resampled(plane, along, along), 1)), own[c].begin());
    }
    for (size_t at = 0; at < patches; ++at) {
      const size_t line = at / along;
      own[3][at] = own[2][at] * static_cast<float>(line) / static_cast<float>(along);
      own[4][at] = own[2][at] * static_cast<float>(at % along) / static_cast<float>(along);
    }
  }
  return features;
}

template <typename Wanting>
Wanting seenByStandIn(Wanting wanting) {
  while (const auto input = wanting.wanted()) wanting.take(standInFeatures(*input));
  return wanting;
}

Hierarchy flagHierarchy() {
  Outline outline;
  outline.finest = {{"grass", {0}}, {"cloth", {1}}, {"pole", {2}}};
  outline.wholes = {{{"grass", {"grass"}}, {"flag", {"cloth", "pole"}}}};
  return Hierarchy(outline);
}

/// A blue cloth on a red pole, whose left edge is at `left`, with the grain of a photograph.
Scene flagScene(size_t left) {
  constexpr size_t kSide = 96;
  Segmentation ids{{}, kSide, kSide};
  std::vector<uint8_t> rgba;
  Random grain(left);
  for (size_t at = 0; at < kSide * kSide; ++at) {
    const size_t x = at % kSide - left;
    const size_t y = at / kSide - 7;
    const uint16_t id = x < 40 && y < 25 ? 1 : x < 11 && y < 80 ? 2 : 0;
    ids.ids.push_back(id);
    for (const int lit : {2, 0, 1})
      rgba.push_back(static_cast<uint8_t>((id == lit ? 150 : 70) + grain.below(40)));
    rgba.push_back(255);
  }
  Scene scene({rgba, kSide, kSide}, {}, kSide);
  scene.label(ids, flagHierarchy());
  return scene;
}

Machine flagMachine() {
  Training training = seenByStandIn(
      Training(flagScene(30), flagHierarchy(), Settings::usualFor("dinov2"), {.steps = 30}));
  while (training.stepsDone() < training.steps()) training.step();
  return training.machine();
}

Maps flagMaps(Machine& machine, double degrees) {
  Pass pass;
  return parse(machine, seenByStandIn(machine.sightOf(flagScene(26), {degrees})), 4, pass).maps;
}

TEST(LocksEmbedder, AgreementSharpensTheBordersThatPatchesBlur) {
  Machine machine = flagMachine();
  Evaluation evaluation(machine, 4, {});
  evaluation.add(seenByStandIn(evaluation.sightOf(flagScene(14))));
  const Report report = evaluation.report();
  for (size_t level = 0; level < 2; ++level) {
    EXPECT_GT(report.machine.miou[level], 0.9);
    EXPECT_GT(report.machine.miou[level], report.noAgreement.miou[level] + 0.02);
  }
}

TEST(LocksEmbedder, ATurnedPictureIsSetUprightAndASavedMachineIsTheSame) {
  Machine machine = flagMachine();
  const Maps upright = flagMaps(machine, 0);
  Machine loaded = Machine::load(machine.save());
  EXPECT_EQ(loaded.save(), machine.save());
  for (size_t turn = 0; turn < 4; ++turn) {
    const std::vector<uint8_t> turned = flagMaps(loaded, 90.0 * static_cast<double>(turn))[0];
    std::vector<uint8_t> expected;
    for (const size_t at : originsIn(turn, 96)) expected.push_back(upright[0][at]);
    EXPECT_EQ(turned, expected) << turn;
  }
}

TEST(LocksEmbedder, RefusesToGoOnWithoutItsNetwork) {
  Training training(flagScene(30), flagHierarchy(), Settings::usualFor("dinov2"), {});
  EXPECT_ANY_THROW(training.step());
  EXPECT_ANY_THROW(training.take(std::vector<float>(kFeatures)));
  Pass pass;
  Machine& machine = training.machine();
  EXPECT_ANY_THROW(parse(machine, machine.sightOf(flagScene(30)), 0, pass));
}

TEST(LocksEmbedder, ARoundOfAgreementFollowsItsDefinition) {
  constexpr int kSide = 9;
  Random random(5);
  Glimpse glimpse(kSide);
  Matrix scores(3, glimpse.labels.size());
  changeEach(glimpse.colours, [&](float) { return static_cast<float>(random.uniform()); });
  changeEach(scores, [&](float) { return random.gaussian(); });
  Matrix chances = scores;
  softmax(scores, chances);

  std::vector<std::tuple<int, int, float>> pairs;
  float sum = 0;
  for (int both = 0; both < kSide * kSide * kSide * kSide; ++both) {
    const auto [at, other] = std::div(both, kSide * kSide);
    if (std::max(std::abs(at % kSide - other % kSide), std::abs(at / kSide - other / kSide)) != 1)
      continue;
    float distance = 0;
    for (size_t c = 0; c < 3; ++c) {
      const float step = std::sqrt(glimpse.colours[c][at]) - std::sqrt(glimpse.colours[c][other]);
      distance += step * step;
    }
    pairs.emplace_back(at, other, distance);
    sum += distance;
  }
  std::vector<float> totals(scores.cols(), 0.5F);
  Matrix votes(3, scores.cols());
  for (const auto& [at, other, distance] : pairs) {
    const float weight = std::exp(-distance / (0.1F * sum / static_cast<float>(pairs.size())));
    totals[at] += weight;
    for (size_t i = 0; i < 3; ++i) votes[i][at] += weight * chances[i][other];
  }
  const Matrix agreed = agreedScores(scores, glimpse, flagHierarchy(), 1);
  for (size_t at = 0; at < scores.cols(); ++at) {
    for (size_t i = 0; i < 3; ++i) {
      const float forWhole = i == 0 ? votes[0][at] : votes[1][at] + votes[2][at];
      EXPECT_NEAR(agreed[i][at], scores[i][at] + 2 * (votes[i][at] + forWhole) / totals[at], 1e-3);
    }
  }
}

}  // namespace
}  // namespace atlas::locks
