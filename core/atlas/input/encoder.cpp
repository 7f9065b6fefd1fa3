#include "atlas/input/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

void Encoder::check(ConstView inputs) const {
  for (size_t row = 0; row < inputs.rows(); ++row) {
    if (allWithin(inputs[row], kLargestInput)) continue;
    for (const float value : inputs[row]) {
      if (std::isnan(value)) failAtRow(row, " holds NaN: only the input \"table\" takes gaps");
      if (std::isinf(value)) failAtRow(row, " holds infinity: every number must be finite");
    }
    failAtRow(row, " holds a number larger than ", kLargestInput);
  }
}

bool Encoder::isEmpty(ConstRow input) const {
  // From the middle on first, since a picture's border is blank.
  const auto zero = [](float value) { return value == 0; };
  return std::ranges::all_of(input.subspan(input.size() / 2), zero) &&
         std::ranges::all_of(input, zero);
}

std::vector<Batch> Encoder::admit(BatchView examples) {
  std::vector<Batch> batches;
  batches.push_back(Batch::like(examples, encode(examples.rows)));
  return batches;
}

void makeUnit(Row row, float noise) {
  const float squared = squaredNorm(row);
  scale(row, squared > std::max(noise, 1e-30F) ? 1 / std::sqrt(squared) : 0, row);
}

}  // namespace atlas
