#include <gmock/gmock.h>

#include <algorithm>

#include "atlas/error.hpp"
#include "atlas/files/files.hpp"
#include "atlas/format/envelope.hpp"
#include "atlas/locks/evaluation.hpp"
#include "atlas/locks/faces.hpp"
#include "atlas/locks/lock.hpp"
#include "atlas/locks/sphere.hpp"
#include "atlas/locks/training.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

Scene faceScene(uint64_t seed, size_t side) {
  const Face face = generateFace(seed);
  Scene scene(face.picture(), {}, side);
  scene.label(face.segmentation, Hierarchy::faces());
  return scene;
}

Training smallTraining(size_t steps) {
  return {faceScene(0, 12), Hierarchy::faces(), {.side = 12}, {.steps = steps, .agreeEvery = 1}};
}

std::vector<std::vector<float>> snapshotOf(const Weights& weights) {
  std::vector<std::vector<float>> values;
  for (const Node* weight : weights) {
    auto& own = values.emplace_back();
    for (size_t i = 0; i < weight->value.rows(); ++i)
      own.insert(own.end(), weight->value[i].begin(), weight->value[i].end());
  }
  return values;
}

TEST(Loops, TheInnerChangesTopDownWeightsOnlyAndTheOuterAllOthers) {
  Training training = smallTraining(10);
  Machine& machine = training.machine();
  const Glimpse glimpse = Ordeal{}.glimpseOf(faceScene(1, 12));
  Pass pass;
  machine.look(glimpse.colours, 2, 4, pass);
  const auto outer = snapshotOf(machine.outerWeights());
  const auto topDown = snapshotOf(machine.topDownWeights());

  training.innerLoop(pass);
  EXPECT_EQ(snapshotOf(machine.outerWeights()), outer);
  for (const Node* weight : machine.outerWeights()) {
    for (size_t i = 0; i < weight->gradient.rows(); ++i)
      ASSERT_TRUE(allWithin(weight->gradient[i], 0));
  }
  const auto agreed = snapshotOf(machine.topDownWeights());
  EXPECT_THAT(agreed, testing::Pointwise(testing::Ne(), topDown));

  training.outerLoop(pass, glimpse.labels);
  EXPECT_EQ(snapshotOf(machine.topDownWeights()), agreed);
  EXPECT_THAT(snapshotOf(machine.outerWeights()), testing::Pointwise(testing::Ne(), outer));
}

TEST(Alignment, AloneFindsTheInverse) {
  Machine machine(Hierarchy::faces(), {}, {});
  Pair& pair = machine.pairs()[0];
  Tape tape;
  Adam adam;
  for (int step = 0; step < 200; ++step) {
    tape.clear();
    pair.misalignment(tape);
    tape.backward();
    adam.step({&pair.down.front(), &pair.down.back()}, 0.01F);
  }
  EXPECT_LT(pair.misalignment(tape), 0.001);
  // The inverse of an orthogonal matrix is its transpose.
  size_t sameSigns = 0;
  for (size_t at = 0; at < 256; ++at) {
    sameSigns +=
        pair.down[0].value[at / 16][at % 16] * pair.up[0].value[at % 16][at / 16] > 0 ? 1 : 0;
  }
  EXPECT_GE(sameSigns, 254);
}

TEST(Sphere, ZeroEqualAndOppositeVectorsStayFinite) {
  const auto field = [](float one, float other) {
    Node node = Node::weight(Matrix(4, 9));
    for (size_t j = 0; j < 9; ++j) node.value[0][j] = j % 2 == 0 ? one : other;
    return node;
  };
  for (const float a : {0.0F, 1.0F}) {
    for (const float b : {0.0F, 1.0F, -1.0F}) {
      Node v = field(a, b);
      Node goal = field(b, a);
      Tape tape;
      Node& moved = slerp(tape, v, goal, 0.5F);
      Node& out = unit(tape, add(tape, attend(tape, v, {3, 1, 4}), project(tape, moved, goal)));
      EXPECT_TRUE(std::isfinite(squaredError(tape, out, field(0.3F, -1).value, 1)));
      tape.backward();
      for (size_t i = 0; i < 4; ++i) EXPECT_TRUE(allWithin(v.gradient[i], 1e30F)) << a << ", " << b;
    }
  }
}

TEST(Sphere, AttentionFollowsItsDefinition) {
  Random random(2);
  Tape tape;
  Node v = Node::weight(Matrix(3, 36));
  for (size_t i = 0; i < 3; ++i)
    std::ranges::generate(v.value[i], [&] { return random.gaussian(); });
  const Matrix pixels = transposed(unit(tape, v).value);
  for (const Disc disc : {Disc{6, 1, 4}, Disc{6, 2, 1}, Disc{6, 2, 3}}) {
    const Matrix found = transposed(attend(tape, v, disc).value);
    for (int at = 0; at < 36; ++at) {
      std::vector<std::pair<float, int>> near;
      for (int q = 0; q < 36; ++q) {
        const int dx = q % 6 - at % 6;
        const int dy = q / 6 - at / 6;
        if (q != at && dx * dx + dy * dy <= disc.radius * disc.radius)
          near.emplace_back(dot(pixels[at], pixels[q]), q);
      }
      std::ranges::sort(near, std::greater());
      near.resize(std::min(near.size(), disc.neighbours));
      std::vector<float> sum(pixels[at].begin(), pixels[at].end());
      for (const auto& [cosine, q] : near) addScaled(sum, std::exp(4 * (cosine - 1)), pixels[q]);
      for (size_t i = 0; i < 3; ++i)
        EXPECT_NEAR(found[at][i], sum[i] / std::sqrt(squaredNorm(sum)), 1e-5);
    }
  }
}

TEST(ToyLock, ReachesAnyTargetFromAnyStart) {
  for (const double target : {30, 90, 120}) {
    for (const Angles& start : {Angles{90, 180, 270}, Angles{0, 0, 0}, Angles{60, 180, 300}}) {
      Lock lock(start, target, 1);
      EXPECT_NEAR(lock.step()[1], start[1], 60);
      for (int i = 0; i < 600; ++i) lock.step();
      EXPECT_THAT(lock.step(), testing::Each(testing::DoubleNear(target, 6)));
      EXPECT_TRUE(lock.brokenAt() && lock.lockedAt());
    }
  }
}

TEST(Parses, AQuarterTurnOfThePictureTurnsTheParse) {
  Training training = smallTraining(30);
  while (training.stepsDone() < 30) training.step();
  const Scene scene = faceScene(2, 12);
  Pass pass;
  const Maps upright = parse(training.machine(), Sight(Ordeal{}.glimpseOf(scene)), 2, pass).maps;
  const Maps turned = parse(training.machine(), Sight(Ordeal{90}.glimpseOf(scene)), 2, pass).maps;
  EXPECT_THAT(upright[3], testing::IsSupersetOf({0, 1}));
  for (size_t level = 0; level < 5; ++level) {
    // Anticlockwise: the right edge comes to the top.
    for (size_t at = 0; at < 144; ++at)
      EXPECT_EQ(turned[level][at], upright[level][at % 12 * 12 + 11 - at / 12]);
  }
}

TEST(Parses, AreTreesEvenWhereTheLevelsDisagree) {
  Training untrained = smallTraining(1);
  Pass pass;
  const Parse parsed =
      parse(untrained.machine(), untrained.machine().sightOf(faceScene(1, 12)), 2, pass);
  EXPECT_LT(parsed.validPaths, 72);
  size_t inTree = 0;
  for (const Branch& whole : treeOf(parsed.maps, 12)) inTree += whole.pixels;
  EXPECT_EQ(inTree, 144);
  for (size_t level = 1; level < 5; ++level)
    EXPECT_EQ(parsed.maps[level], Hierarchy::faces().lifted(parsed.maps[0], level));
}

TEST(Parses, TheControlsScoreAsWorkedOutByHand) {
  // Taught: the left half is hair. Tested: the left quarter is hair, and the last column ignored.
  const auto striped = [](size_t hair, uint16_t last) {
    Segmentation ids{{}, 8, 8};
    for (size_t at = 0; at < 64; ++at)
      ids.ids.push_back(at % 8 < hair ? 13 : at % 8 == 7 ? last : 0);
    const std::vector<uint8_t> white(256, 255);
    Scene scene({white, 8, 8}, {}, 8);
    scene.label(ids, Hierarchy::faces());
    return scene;
  };
  Training training(striped(4, 0), Hierarchy::faces(), {.side = 8}, {});
  Evaluation evaluation(training.machine(), 2, {});
  evaluation.add(evaluation.sightOf(striped(2, 255)));
  const Report report = evaluation.report();
  EXPECT_THAT(report.copy.accuracy, testing::Each(testing::DoubleEq(5.0 / 7)));
  EXPECT_THAT(report.copy.miou, testing::Each(testing::DoubleEq((2.0 / 4 + 3.0 / 5) / 2)));
  EXPECT_THAT(report.majority.accuracy, testing::Each(testing::DoubleEq(5.0 / 7)));
  EXPECT_THAT(report.majority.miou, testing::Each(testing::DoubleEq(5.0 / 7 / 2)));
}

TEST(LocksFile, Version1OpensWhole) {
  const Bytes file = readBytes(ATLAS_FIXTURES "/v1-locks.atlas", 1'000'000);
  Machine machine = Machine::load(file);
  // Version 2 holds the same body, in a section.
  const auto body = std::span(file).subspan(
      envelope::kHeaderSize, file.size() - envelope::kHeaderSize - envelope::kChecksumSize);
  const Bytes saved = machine.save();
  EXPECT_FALSE(std::ranges::search(saved, body).empty());
  Evaluation evaluation(machine, 2, {});
  evaluation.add(evaluation.sightOf(faceScene(0, machine.settings().side)));
  EXPECT_GT(evaluation.report().machine.accuracy.back(), 0.9);
}

}  // namespace
}  // namespace atlas::locks
