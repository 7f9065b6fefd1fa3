#include "atlas/locks/tape.hpp"

#include "atlas/math/kernels.hpp"

namespace atlas::locks {

Node Node::weight(Matrix value) {
  Matrix gradient(value.rows(), value.cols());
  return {std::move(value), std::move(gradient)};
}

void Tape::clear() {
  used_ = 0;
  nextDetached_ = 0;
  steps_.clear();
}

Node& Tape::node(size_t rows, size_t cols) {
  if (used_ == nodes_.size()) nodes_.emplace_back();
  Node& fresh = nodes_[used_++];
  fresh.value.reshape(rows, cols);
  fresh.constant = false;
  return fresh;
}

Matrix& Tape::scratch(size_t rows, size_t cols) {
  Node& fresh = node(rows, cols);
  fresh.constant = true;
  return fresh.value;
}

Node& Tape::constant(ConstView value) {
  Node& fresh = node(value.rows(), value.cols());
  copy(value, fresh.value);
  fresh.constant = true;
  return fresh;
}

void Tape::backward() {
  for (size_t i = 0; i < used_; ++i) {
    Node& each = nodes_[i];
    if (each.constant) continue;
    each.gradient.reshape(each.value.rows(), each.value.cols());
    fill(each.gradient, 0);
  }
  for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
}

void Tape::detach(Matrix& value) {
  if (!frozen_) return;
  if (nextDetached_ == detached_.size()) detached_.push_back(value);
  copy(detached_[nextDetached_++], value);
}

void accumulate(View to, float factor, ConstView from) {
  for (size_t i = 0; i < to.rows(); ++i) addScaled(to[i], factor, from[i]);
}

}  // namespace atlas::locks
