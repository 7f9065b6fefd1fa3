#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace atlas {

using Row = std::span<float>;
using ConstRow = std::span<const float>;

/// A row-major window on numbers that someone else owns.
template <typename T>
class BasicView {
 public:
  BasicView() = default;
  BasicView(T* data, size_t rows, size_t cols) : BasicView(data, rows, cols, cols) {}
  BasicView(T* data, size_t rows, size_t cols, size_t stride)
      : data_(data), rows_(rows), cols_(cols), stride_(stride) {}
  template <typename U>
    requires std::is_same_v<T, const U>
  BasicView(BasicView<U> other)
      : BasicView(other.data(), other.rows(), other.cols(), other.stride()) {}

  T* data() const { return data_; }
  size_t rows() const { return rows_; }
  size_t cols() const { return cols_; }
  size_t stride() const { return stride_; }
  std::span<T> operator[](size_t row) const { return {data_ + row * stride_, cols_}; }

  BasicView rowRange(size_t first, size_t count) const {
    return {data_ + first * stride_, count, cols_, stride_};
  }
  BasicView colRange(size_t first, size_t count) const {
    return {rows_ == 0 ? data_ : data_ + first, rows_, count, stride_};
  }

 private:
  T* data_ = nullptr;
  size_t rows_ = 0;
  size_t cols_ = 0;
  size_t stride_ = 0;
};

using View = BasicView<float>;
using ConstView = BasicView<const float>;

inline View asView(Row row) { return {row.data(), 1, row.size()}; }
inline ConstView asConstView(ConstRow row) { return {row.data(), 1, row.size()}; }

/// A row-major matrix whose rows start on cache lines, which the kernels need for full speed.
class Matrix {
 public:
  Matrix() = default;
  /// Filled with zeros.
  Matrix(size_t rows, size_t cols);
  explicit Matrix(ConstView source) { append(source); }
  Matrix(const Matrix& other);
  Matrix(Matrix&& other) noexcept { swap(other); }
  Matrix& operator=(Matrix other) noexcept {
    swap(other);
    return *this;
  }
  ~Matrix() = default;

  /// For a matrix that is about to be overwritten.
  static Matrix uninitialized(size_t rows, size_t cols);
  /// The chosen rows of `source`, in the order given.
  static Matrix gather(ConstView source, std::span<const size_t> rows);

  size_t rows() const { return rows_; }
  size_t cols() const { return cols_; }
  size_t size() const { return rows_ * cols_; }
  Row operator[](size_t row) { return view()[row]; }
  ConstRow operator[](size_t row) const { return view()[row]; }
  View view() { return {data_.get(), rows_, cols_, stride_}; }
  ConstView view() const { return {data_.get(), rows_, cols_, stride_}; }
  operator View() { return view(); }
  operator ConstView() const { return view(); }

  /// Takes a new shape, in the memory it has if that is enough. The contents are lost.
  void reshape(size_t rows, size_t cols);
  /// Becomes empty, with room for that many rows.
  void reserve(size_t rows, size_t cols) {
    reshape(rows, cols);
    rows_ = 0;
  }
  /// Adds rows below. A matrix without rows takes the width of `source`.
  void append(ConstView source);
  /// Keeps the first `rows` rows at most.
  void truncate(size_t rows) { rows_ = rows < rows_ ? rows : rows_; }
  void swap(Matrix& other) noexcept;

 private:
  struct Free {
    void* block;  ///< What was allocated. The numbers start at its first cache line.
    void operator()(float* data) const;
  };

  std::unique_ptr<float, Free> data_;
  size_t rows_ = 0;
  size_t cols_ = 0;
  size_t stride_ = 0;
  size_t capacity_ = 0;
};

void copy(ConstView from, View to);
void fill(View matrix, float value);

}  // namespace atlas
