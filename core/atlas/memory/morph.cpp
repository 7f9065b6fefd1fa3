#include "atlas/memory/morph.hpp"

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/memory/chart.hpp"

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

}  // namespace atlas
