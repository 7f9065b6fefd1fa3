#include "atlas/pictures/dataset.hpp"

namespace atlas {

Matrix Dataset::images(std::span<const size_t> rows) const {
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
