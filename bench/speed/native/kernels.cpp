// Prints the product kernels' GFLOPS as JSON, in the shapes that the neuron gives them. The
// matrices hold no zeros, so no work is skipped and the figures compare with a platform's peak.
#include "atlas/math/kernels.hpp"

#include <array>
#include <cstdio>

#include "atlas/input/patch_layer.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/settings.hpp"
#include "stopwatch.hpp"

namespace {

using atlas::Matrix;

enum class Kernel : uint8_t { multiply, gram };

struct Shape {
  const char* title;
  Kernel kernel;
  size_t rows;
  size_t depth;
  size_t cols;
};

constexpr auto kShapes = std::to_array<Shape>({
    {"Square", Kernel::multiply, 512, 512, 512},
    {"The random code", Kernel::multiply, 128, 784, 256},
    {"A page's landmarks, paper", Kernel::multiply, 128, 256, 1280},
    {"A page's charts, plus", Kernel::multiply, 128, 784, 330},
    {"A class's landmarks, plus", Kernel::multiply, 128, 32, 632},
    {"One image's charts, plus", Kernel::multiply, 1, 784, 330},
    {"Turning a chart, plus", Kernel::multiply, 32, 64, 784},
    {"A chart's Gram matrix, plus", Kernel::gram, 64, 784, 64},
});

Matrix randomMatrix(size_t rows, size_t cols) {
  atlas::Random random(rows, cols);
  Matrix matrix(rows, cols);
  for (size_t i = 0; i < rows; ++i) {
    for (float& value : matrix[i]) value = random.gaussian();
  }
  return matrix;
}

double gigaflops(const Shape& shape) {
  constexpr size_t kFlopsTimed = 500'000'000;
  const Matrix a = randomMatrix(shape.rows, shape.depth);
  const Matrix b = randomMatrix(shape.depth, shape.cols);
  Matrix out(shape.rows, shape.cols);
  const bool gram = shape.kernel == Kernel::gram;
  // A Gram matrix is symmetric, so only a triangle counts as work.
  const size_t flops = shape.rows * shape.depth * (gram ? shape.cols + 1 : 2 * shape.cols);
  const size_t calls = kFlopsTimed / flops + 1;
  const auto work = [&] {
    for (size_t i = 0; i < calls; ++i) gram ? atlas::gram(a, out) : atlas::multiply(a, b, out);
  };
  return static_cast<double>(flops * calls) / 1e9 / leastOf(5, [&] { return secondsOf(work); });
}

/// For each thread, from pixels to pooled features. Only the products with the filters count.
void printLayer(const char* title, const atlas::LayerShape& shape) {
  constexpr size_t kPatches = size_t{27} * 27;
  const Matrix images = randomMatrix(32, size_t{3} * 32 * 32);
  const atlas::PatchLayer layer(shape, images, 0);
  const size_t flops = 2 * images.rows() * kPatches * atlas::kPatchSize * shape.prototypes;
  for (const size_t threads : {1, 2}) {
    atlas::setThreads(threads);
    const double seconds = leastOf(5, [&] { return secondsOf([&] { layer.pooled(images); }); });
    if (atlas::threads() != threads) continue;
    std::printf(R"(,"%s, %s: %zu×%zu×%zu":%.2f)", title,
                threads == 1 ? "one thread" : "each of two threads", kPatches, atlas::kPatchSize,
                shape.prototypes,
                static_cast<double>(flops) / 1e9 / seconds / static_cast<double>(threads));
  }
}

}  // namespace

int main() {
  std::printf(R"({"instructionSet":"%s","gigaflops":{)", atlas::instructionSet());
  for (const Shape& shape : kShapes) {
    std::printf(R"(%s"%s: %zu×%zu×%zu":%.2f)", &shape == kShapes.data() ? "" : ",", shape.title,
                shape.rows, shape.depth, shape.cols, gigaflops(shape));
  }
  printLayer("The patch layer, paper", atlas::kArticleLayer);
  printLayer("The patch layer, plus", atlas::kTwoSidedLayer);
  std::puts("}}");
}
