// The neuron keeps no example as it came, so the caller brings those that it may want to show.
#include <algorithm>

#include "atlas/math/kernels.hpp"
#include "atlas/math/rows.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {

std::vector<size_t> Neuron::nearest(ConstRow input, ConstView examples, size_t count) const {
  if (settings().isTable()) fail("nearest does not apply to a table");
  state_->checkRows(asConstView(input));
  state_->checkRows(examples);
  state_->encoder->checkReady();
  const Matrix query = state_->encoder->encode(asConstView(input));
  std::vector<float> distances(examples.rows());
  parallelRuns(examples.rows(), kRowsPerTask, [&](size_t first, size_t size) {
    const Matrix rows = state_->encoder->encode(examples.rowRange(first, size));
    for (size_t i = 0; i < size; ++i) distances[first + i] = squaredDistance(rows[i], query[0]);
  });

  Rows order = rowsBetween(0, distances.size());
  const auto last = order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size()));
  std::ranges::partial_sort(order, last, {}, [&](size_t i) { return std::pair(distances[i], i); });
  return {order.begin(), last};
}

}  // namespace atlas
