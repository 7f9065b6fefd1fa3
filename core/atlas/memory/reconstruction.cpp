#include "atlas/memory/reconstruction.hpp"

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

std::vector<float> morph(const Chart& chart, ConstRow amounts) {
  if (amounts.size() > chart.rank()) {
    fail("got ", amounts.size(), " amounts for a chart of ", chart.rank(), " directions");
  }
  if (!allWithin(amounts, kLargestInput)) fail("amounts must be finite numbers");
  const std::vector<float> deviations = chart.deviations();
  std::vector<float> image(chart.mean().begin(), chart.mean().end());
  for (size_t i = 0; i < amounts.size(); ++i) {
    addScaled(image, amounts[i] * deviations[i], chart.directions()[i]);
  }
  return image;
}

void addReconstructions(const Chart& chart, Explanation& why) {
  std::vector<float> rebuilt(chart.mean().begin(), chart.mean().end());
  std::vector<float> leftover = why.input;
  addScaled(leftover, -1, rebuilt);
  for (size_t used = 0; used <= chart.rank(); ++used) {
    if (used > 0) {
      const ConstRow direction = chart.directions()[used - 1];
      const float along = dot(direction, leftover);
      addScaled(rebuilt, along, direction);
      addScaled(leftover, -along, direction);
    }
    why.reconstructions.append(asView(rebuilt));
    why.leftovers.append(asView(leftover));
    why.unexplained.push_back(squaredNorm(leftover));
  }
}

}  // namespace atlas
