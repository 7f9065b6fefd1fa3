// Gradients by reverse mode. Each operation computes its value at once, and leaves on the tape how
// to pass a gradient back. A matrix has a row for each feature and a column for each pixel, so
// that the kernels run along the pixels.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas::locks {

struct Node {
  Matrix value;
  Matrix gradient;
  bool constant = false;  ///< Then it has no gradient.

  /// A weight, whose gradient adds up until an optimiser takes it.
  static Node weight(Matrix value);
};

class Tape {
 public:
  /// Starts a new pass in the memory of the last.
  void clear();
  /// With any contents.
  Node& node(size_t rows, size_t cols);
  Node& nodeLike(const Node& other) { return node(other.value.rows(), other.value.cols()); }
  /// Room for what an operation keeps until the way back.
  Matrix& scratch(size_t rows, size_t cols);
  Node& constant(ConstView value);

  void onBackward(std::function<void()> step) { steps_.push_back(std::move(step)); }
  /// Adds the gradient of the sum of this pass's losses to the weights.
  void backward();

  /// Marks a computed value that the gradient treats as a constant.
  void detach(Matrix& value);
  /// From the next pass on, detached values stay as they first come out, which is what a check
  /// by finite differences needs.
  void freezeDetached() { frozen_ = true; }

 private:
  std::deque<Node> nodes_;
  size_t used_ = 0;
  std::vector<std::function<void()>> steps_;
  bool frozen_ = false;
  std::vector<Matrix> detached_;
  size_t nextDetached_ = 0;
};

/// to += factor · from.
void accumulate(View to, float factor, ConstView from);

}  // namespace atlas::locks
