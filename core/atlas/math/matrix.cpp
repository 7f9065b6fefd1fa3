#include "atlas/math/matrix.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <utility>

namespace atlas {
namespace {

constexpr size_t kFloatsPerLine = 16;

/// An odd number of cache lines, so that a column does not crowd into a few cache sets.
size_t strideFor(size_t cols) {
  if (cols < kFloatsPerLine) return cols;
  const size_t lines = (cols + kFloatsPerLine - 1) / kFloatsPerLine;
  return (lines < 8 ? lines : lines | 1U) * kFloatsPerLine;
}

}  // namespace

void Matrix::Free::operator()(float* /*data*/) const { ::operator delete(block); }

Matrix::Matrix(size_t rows, size_t cols) {
  reshape(rows, cols);
  fill(view(), 0);
}

Matrix::Matrix(const Matrix& other) {
  reshape(other.rows_, other.cols_);
  // Padding and all, since one long copy is faster than one for each row.
  std::copy_n(other.data_.get(), rows_ * stride_, data_.get());
}

Matrix Matrix::uninitialized(size_t rows, size_t cols) {
  Matrix matrix;
  matrix.reshape(rows, cols);
  return matrix;
}

Matrix Matrix::gather(ConstView source, std::span<const size_t> rows) {
  Matrix matrix = uninitialized(rows.size(), source.cols());
  for (size_t i = 0; i < rows.size(); ++i) std::ranges::copy(source[rows[i]], matrix[i].begin());
  return matrix;
}

void Matrix::reshape(size_t rows, size_t cols) {
  const size_t stride = strideFor(cols);
  if (stride != 0 && rows > PTRDIFF_MAX / sizeof(float) / stride) throw std::bad_alloc();
  if (rows * stride > capacity_) {
    // Aligned here, since glibc's aligned blocks leave holes that doubled a large neuron's memory.
    constexpr size_t kLine = kFloatsPerLine * sizeof(float);
    size_t room = rows * stride * sizeof(float) + kLine;
    void* const block = ::operator new(room);
    void* first = block;
    data_ = {static_cast<float*>(std::align(kLine, room - kLine, first, room)), Free{block}};
    capacity_ = rows * stride;
  }
  rows_ = rows;
  cols_ = cols;
  stride_ = stride;
}

void Matrix::append(ConstView source) {
  if (rows_ == 0) reshape(0, source.cols());
  const size_t old = rows_;
  if ((old + source.rows()) * stride_ > capacity_) {
    Matrix grown = uninitialized(std::max(old + source.rows(), 2 * old), cols_);
    copy(view(), grown);
    swap(grown);
  }
  rows_ = old + source.rows();
  copy(source, view().rowRange(old, source.rows()));
}

void Matrix::swap(Matrix& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(rows_, other.rows_);
  std::swap(cols_, other.cols_);
  std::swap(stride_, other.stride_);
  std::swap(capacity_, other.capacity_);
}

void copy(ConstView from, View to) {
  for (size_t i = 0; i < from.rows(); ++i) std::ranges::copy(from[i], to[i].begin());
}

void fill(View matrix, float value) {
  for (size_t i = 0; i < matrix.rows(); ++i) std::ranges::fill(matrix[i], value);
}

}  // namespace atlas
