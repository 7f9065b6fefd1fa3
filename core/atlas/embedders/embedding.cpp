#include "atlas/embedders/embedding.hpp"

#include <algorithm>
#include <limits>

#include "atlas/error.hpp"
#include "atlas/input/encoder.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

std::vector<int64_t> NetworkPass::tokensFor(std::string_view input) const {
  std::vector<int64_t> given = tokens;
  if (input == "attention_mask") std::ranges::fill(given, 1);
  if (input == "token_type_ids") std::ranges::fill(given, 0);
  return given;
}

Embedding::Embedding(std::vector<NetworkPass> passes, std::vector<float> lengths, bool firstToken)
    : passes_(std::move(passes)),
      lengths_(std::move(lengths)),
      firstToken_(firstToken),
      pooled_(passes_.size()) {}

void Embedding::take(size_t pass, std::span<const int64_t> shape, ConstRow output) {
  const size_t pieces = passes_.at(pass).items.size();
  if (shape.size() < 2 || shape.size() > 4 || static_cast<size_t>(shape[0]) != pieces ||
      output.empty()) {
    fail("the network's first output must have a row, tokens or feature maps for each input");
  }
  if (!allWithin(output, std::numeric_limits<float>::max()))
    fail("the network gave numbers that are not finite");
  const bool maps = shape.size() == 4;
  const auto size = static_cast<size_t>(maps ? shape[1] : shape.back());
  const size_t places = output.size() / pieces / size;
  if (const Matrix& weights = passes_[pass].tokenWeights; weights.rows() > 0) {
    if (weights.cols() != places)
      fail("the network gave ", places, " tokens, not ", weights.cols());
    pooled_[pass] = Matrix(1, weights.rows() * size);
    const Row row = pooled_[pass][0];
    multiply(weights, Matrix(ConstView(output.data(), places, size)),
             {row.data(), weights.rows(), size});
    makeUnit(row);
    return;
  }
  Matrix rows(pieces, size);
  for (size_t piece = 0; piece < pieces; ++piece) {
    const ConstRow own = output.subspan(piece * places * size, places * size);
    for (size_t col = 0; maps && col < size; ++col)
      rows[piece][col] = sumOf(own.subspan(col * places, places));
    for (size_t token = 0; !maps && token < (firstToken_ ? 1 : places); ++token)
      addScaled(rows[piece], 1, own.subspan(token * size, size));
    makeUnit(rows[piece]);
  }
  pooled_[pass] = std::move(rows);
}

Matrix Embedding::rows(size_t size) const {
  Matrix rows(lengths_.size(), size == 0 && !pooled_.empty() ? pooled_[0].cols() : size);
  for (size_t pass = 0; pass < passes_.size(); ++pass) {
    if (pooled_[pass].cols() != rows.cols())
      fail("the network gave rows of ", pooled_[pass].cols(), " numbers, not ", rows.cols());
    const NetworkPass& own = passes_[pass];
    for (size_t piece = 0; piece < own.items.size(); ++piece)
      addScaled(rows[own.items[piece]], own.weights[piece], pooled_[pass][piece]);
  }
  for (size_t item = 0; item < rows.rows(); ++item) {
    makeUnit(rows[item]);
    scale(rows[item], lengths_[item], rows[item]);
  }
  return rows;
}

}  // namespace atlas
