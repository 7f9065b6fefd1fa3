#pragma once

#include <nanobind/ndarray.h>

#include <vector>

#include "atlas/math/matrix.hpp"
#include "calls.hpp"

namespace atlas::python {

/// A NumPy array that owns the numbers.
template <typename T>
nb::object arrayOf(std::vector<T> numbers, std::initializer_list<size_t> shape) {
  using Numbers = std::vector<T>;
  auto* kept = new Numbers(std::move(numbers));
  const nb::capsule owner(kept, [](void* each) noexcept { delete static_cast<Numbers*>(each); });
  return nb::ndarray<nb::numpy, T>(kept->data(), shape, owner).cast();
}

inline nb::object arrayOf(const std::vector<float>& row) { return arrayOf(row, {row.size()}); }

inline nb::object arrayOf(const Matrix& rows) {
  std::vector<float> flat;
  for (size_t i = 0; i < rows.rows(); ++i) flat.insert(flat.end(), rows[i].begin(), rows[i].end());
  return arrayOf(std::move(flat), {rows.rows(), rows.cols()});
}

}  // namespace atlas::python
