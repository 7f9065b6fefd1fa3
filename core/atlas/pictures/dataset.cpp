#include "atlas/pictures/dataset.hpp"

namespace atlas {

Dataset Dataset::part(size_t first, size_t count) const {
  const auto own = std::span(labels).subspan(first, count);
  Dataset some{height, width, {}, {own.begin(), own.end()}};
  if (hasBytes()) {
    const auto bytes = std::span(pixels).subspan(first * inputSize(), count * inputSize());
    some.pixels.assign(bytes.begin(), bytes.end());
  } else {
    some.numbers = Matrix(numbers.view().rowRange(first, count));
  }
  return some;
}

Matrix Dataset::images(std::span<const size_t> rows) const {
  if (!hasBytes()) return Matrix::gather(numbers, rows);
  Matrix out = Matrix::uninitialized(rows.size(), inputSize());
  for (size_t i = 0; i < rows.size(); ++i) {
    const std::span<const uint8_t> from = image(rows[i]);
    const Row to = out[i];
    for (size_t j = 0; j < to.size(); ++j) to[j] = static_cast<float>(from[j]) / 255;
  }
  return out;
}

std::vector<std::string> Dataset::labelTexts(std::span<const size_t> rows) const {
  std::vector<std::string> out;
  out.reserve(rows.size());
  for (const size_t row : rows) out.push_back(std::to_string(labels[row]));
  return out;
}

}  // namespace atlas
