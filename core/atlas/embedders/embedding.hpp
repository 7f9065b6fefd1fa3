// Items on their way to rows: first as the inputs of a network, then as its pooled outputs.
// Whoever holds ONNX Runtime runs the passes between the two, in any order.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/math/rows.hpp"

namespace atlas {

/// One run of the network, on pieces of equal size.
struct NetworkPass {
  std::vector<int64_t> shape;
  // One of these two is the input.
  std::vector<int64_t> tokens{};
  std::vector<float> values{};
  // For each piece: its item, and its share in that item's row.
  Rows items{};
  std::vector<float> weights{};
  /// For a single piece whose row is not the mean of its tokens, but several sums of them side by
  /// side: for each sum, every token's weight.
  Matrix tokenWeights{};

  /// What the network's input of that name gets: the tokens, or their mask or their types.
  std::vector<int64_t> tokensFor(std::string_view input) const;
};

class Embedding {
 public:
  /// `lengths` has that of each item's row, as input/embedded_rows.hpp explains them.
  Embedding(std::vector<NetworkPass> passes, std::vector<float> lengths, bool firstToken = false);

  std::span<const NetworkPass> passes() const { return passes_; }
  /// Takes the network's first output: a row, tokens or feature maps for each piece. Threads may
  /// do so at once for different passes.
  void take(size_t pass, std::span<const int64_t> shape, ConstRow output);
  /// Once all are taken. With a `size` of 0, the network's outputs tell it.
  Matrix rows(size_t size) const;

 private:
  std::vector<NetworkPass> passes_;
  std::vector<float> lengths_;
  bool firstToken_;
  std::vector<Matrix> pooled_;
};

}  // namespace atlas
