#include "atlas/input/prototype_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr int kSortingRounds = 24;

/// Squared cosines, since a prototype and its negative are the same pattern.
Matrix likenessesOf(ConstView prototypes) {
  Matrix all = Matrix::uninitialized(prototypes.rows(), prototypes.rows());
  gram(prototypes, all);
  std::vector<float> squares(all.rows());
  for (size_t i = 0; i < all.rows(); ++i) squares[i] = all[i][i] + 1e-12F;
  for (size_t i = 0; i < all.rows(); ++i) {
    for (size_t j = 0; j < all.cols(); ++j)
      all[i][j] *= i == j ? 0 : all[i][j] / squares[i] / squares[j];
  }
  return all;
}

/// For each cell, the other cells' weights. They add up to 1, so that no cell is better as such.
Matrix neighbourhoods(size_t cells, size_t columns, float reach) {
  Matrix weights(cells, cells);
  const auto apart = [](size_t a, size_t b) {
    return static_cast<float>(a) - static_cast<float>(b);
  };
  for (size_t i = 0; i < cells; ++i) {
    for (size_t j = 0; j < cells; ++j) {
      const float far =
          std::hypot(apart(i / columns, j / columns), apart(i % columns, j % columns)) / reach;
      weights[i][j] = i == j || far > 3 ? 0 : std::exp(-far * far);
    }
    scale(weights[i], 1 / std::reduce(weights[i].begin(), weights[i].end(), 1e-12F), weights[i]);
  }
  return weights;
}

}  // namespace

/// Two prototypes change places if both then suit their neighbourhoods better, which start wide.
PrototypeMap mapOf(ConstView prototypes) {
  const size_t cells = prototypes.rows();
  const auto columns = static_cast<size_t>(std::ceil(std::sqrt(cells)));
  const Matrix likenesses = likenessesOf(prototypes);
  std::vector<size_t> order(cells);
  std::iota(order.begin(), order.end(), size_t{0});
  for (int round = kSortingRounds; round-- > 0;) {
    const float reach =
        std::pow(static_cast<float>(columns) / 2, static_cast<float>(round) / kSortingRounds);
    const Matrix suits =
        product(neighbourhoods(cells, columns, reach), Matrix::gather(likenesses, order));
    for (size_t a = 0; a < cells; ++a) {
      for (size_t b = 0; b < cells; ++b) {
        const float now = suits[a][order[a]] + suits[b][order[b]];
        if (suits[a][order[b]] + suits[b][order[a]] > now) std::swap(order[a], order[b]);
      }
    }
  }
  PrototypeMap map{columns, Matrix::gather(prototypes, order)};
  for (size_t i = 0; i < cells; ++i) {
    const auto [low, high] = std::ranges::minmax(map.tiles[i]);
    for (float& value : map.tiles[i]) value = high > low ? (value - low) / (high - low) : 0.5F;
  }
  return map;
}

}  // namespace atlas
