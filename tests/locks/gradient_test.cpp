// Every gradient, against central differences.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "atlas/locks/faces.hpp"
#include "atlas/locks/machine.hpp"
#include "atlas/locks/sphere.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

class Gradients : public testing::Test {
 protected:
  static constexpr size_t kSide = 5;
  static constexpr size_t kPixels = kSide * kSide;

  Node drawn(size_t rows, size_t cols = kPixels) {
    Matrix values(rows, cols);
    for (size_t i = 0; i < rows; ++i) {
      // Away from zero, where a rectifier has its kink.
      for (float& value : values[i])
        value =
            static_cast<float>(random.uniform(0.1, 0.6)) * (random.below(2) == 0 ? 1.0F : -1.0F);
    }
    return Node::weight(std::move(values));
  }

  /// A copy on the tape, for the operations that work in place.
  Node& fresh(Node& of) { return rowsOf(tape, of, 0, of.value.rows()); }

  void expectOfEachNumber(const Weights& inputs, const std::function<float()>& loss) {
    const auto measure = [&] {
      tape.clear();
      return loss();
    };
    tape.freezeDetached();
    measure();
    tape.backward();
    for (Node* input : inputs) {
      float largest = 0;
      for (size_t at = 0; at < input->value.size(); ++at) {
        const size_t i = at / input->value.cols();
        const size_t j = at % input->value.cols();
        const float kept = input->value[i][j];
        input->value[i][j] = kept + 0.004F;
        const float above = measure();
        input->value[i][j] = kept - 0.004F;
        const float slope = (above - measure()) / 0.008F;
        input->value[i][j] = kept;
        ASSERT_NEAR(input->gradient[i][j], slope, 0.004 + 0.01 * std::abs(slope)) << i << ", " << j;
        largest = std::max(largest, std::abs(slope));
      }
      EXPECT_GT(largest, 0.03) << "the tolerance would hide a wrong gradient";
    }
  }

  void expectOfOperation(const Weights& inputs, const std::function<Node&()>& operation) {
    const Matrix shape = operation().value;
    const Matrix target = drawn(shape.rows(), shape.cols()).value;
    expectOfEachNumber(inputs, [&] { return squaredError(tape, operation(), target, 0.5F); });
  }

  Random random{3};
  Tape tape;
  Node x = drawn(4);
  Node y = drawn(4);
};

TEST_F(Gradients, Affine) {
  Layer layer = Layer::drawn(3, 4, random);
  expectOfOperation({&x, &layer.weights, &layer.bias},
                    [&]() -> Node& { return affine(tape, layer, x); });
}

TEST_F(Gradients, Convolution) {
  for (const size_t dilation : {1, 2, 4, 8}) {
    Node input = drawn(2);
    Layer layer = Layer::drawn(3, 18, random);
    expectOfOperation({&input, &layer.weights, &layer.bias},
                      [&]() -> Node& { return convolve(tape, layer, input, kSide, dilation); });
  }
}

TEST_F(Gradients, SumsRowsAndNonlinearities) {
  expectOfOperation({&x, &y}, [&]() -> Node& {
    return rowsOf(tape, add(tape, rectify(tape, fresh(x), 2), tanh(tape, y), -0.7F), 1, 2, 1.5F);
  });
}

TEST_F(Gradients, Enlarging) {
  Node twoPictures = drawn(2, 18);
  expectOfOperation({&twoPictures},
                    [&]() -> Node& { return enlarge(tape, twoPictures, 3, kSide); });
}

TEST_F(Gradients, Unit) {
  expectOfOperation({&x}, [&]() -> Node& { return unit(tape, fresh(x)); });
}

TEST_F(Gradients, Attention) {
  expectOfOperation({&x},
                    [&]() -> Node& { return attend(tape, unit(tape, fresh(x)), {kSide, 2, 4}); });
}

TEST_F(Gradients, Projection) {
  expectOfOperation({&x, &y}, [&]() -> Node& { return project(tape, x, y); });
}

TEST_F(Gradients, Slerp) {
  Tape other;
  y.constant = true;
  unit(other, y);
  expectOfOperation({&x}, [&]() -> Node& { return slerp(tape, unit(tape, fresh(x)), y, 0.4F); });
}

TEST_F(Gradients, CrossEntropy) {
  Node scores = drawn(3, 5);
  const std::vector<uint8_t> labels{0, 2, kIgnored, 1, 2};
  const std::vector<float> weights{1, 3, 0.5F};
  expectOfEachNumber({&scores}, [&] { return crossEntropy(tape, scores, labels, weights); });
}

TEST_F(Gradients, Alignment) {
  Pair pair{{drawn(16, 16), drawn(16, 16)}, {drawn(16, 16), drawn(16, 16)}};
  expectOfEachNumber({&pair.down.front(), &pair.down.back()},
                     [&] { return pair.misalignment(tape); });
}

/// Along each weight's own gradient. A slope that matches its length there is no accident.
void expectAlongGradients(const Weights& weights, const std::function<float()>& loss) {
  for (Node* weight : weights) {
    float squares = 0;
    for (size_t i = 0; i < weight->value.rows(); ++i) squares += squaredNorm(weight->gradient[i]);
    const float length = std::sqrt(squares);
    ASSERT_GT(length, 0);
    const Matrix kept = weight->value;
    const float step = std::min(0.05F, 0.002F / length);
    accumulate(weight->value, step / length, weight->gradient);
    const float above = loss();
    accumulate(weight->value, -2 * step / length, weight->gradient);
    EXPECT_NEAR((above - loss()) / (2 * step), length, 0.03 * length + 1e-4);
    weight->value = kept;
  }
}

TEST_F(Gradients, OfBothLoopsThroughTheWholeMachine) {
  const Face face = generateFace(1);
  Scene scene(face.picture(), {}, 8);
  scene.label(face.segmentation, Hierarchy::faces());
  const Glimpse glimpse = Ordeal{}.glimpseOf(scene);
  const std::vector<float> even(11, 1);
  for (const bool wholeVote : {false, true}) {
    Machine machine(Hierarchy::faces(), {.side = 8, .wholeVote = wholeVote}, glimpse.labels);
    Pass pass;
    pass.outer.freezeDetached();
    pass.inner.freezeDetached();
    const auto task = [&] {
      machine.look(glimpse.colours, 2, 3, pass);
      float loss = 0;
      for (size_t level = 0; level < 5; ++level) {
        loss += crossEntropy(pass.outer, *pass.scores[level],
                             machine.hierarchy().lifted(glimpse.labels, level), even);
      }
      return loss;
    };
    task();
    pass.outer.backward();
    pass.inner.backward();
    expectAlongGradients(machine.outerWeights(), task);
    expectAlongGradients(machine.topDownWeights(), [&] {
      task();
      return std::accumulate(pass.disagreement.begin(), pass.disagreement.end(), 0.0F);
    });
  }
}

}  // namespace
}  // namespace atlas::locks
