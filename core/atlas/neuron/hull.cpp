#include "atlas/neuron/hull.hpp"

#include <algorithm>
#include <array>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Times the mean squared offset of the landmarks from their centre.
constexpr float kRidge = 0.5F;

}  // namespace

float hullDistance(ConstRow query, ConstView points, ConstRow closeness, size_t count) {
  count = std::min(count, points.cols());
  std::array<size_t, kMostLargest> nearest{};
  findLargest(closeness, std::span(nearest).first(count));

  // The rows of [V, query − c]ᵀ. Their Gram matrix holds the whole least-squares problem.
  thread_local Matrix offsets;
  thread_local Matrix overlaps;
  offsets.reshape(count + 1, query.size());
  overlaps.reshape(count + 1, count + 1);
  const View rows = offsets;
  for (size_t i = 0; i < query.size(); ++i) {
    float sum = 0;
    for (size_t n = 0; n < count; ++n) sum += points[i][nearest[n]];
    const float centre = sum / static_cast<float>(count);
    for (size_t n = 0; n < count; ++n) rows[n][i] = points[i][nearest[n]] - centre;
    rows[count][i] = query[i] - centre;
  }
  gram(offsets, overlaps);

  float trace = 0;
  for (size_t n = 0; n < count; ++n) trace += overlaps[n][n];
  for (size_t n = 0; n < count; ++n) overlaps[n][n] += kRidge * trace / static_cast<float>(count);
  return std::max(schurComplement(overlaps), 0.0F);
}

}  // namespace atlas
