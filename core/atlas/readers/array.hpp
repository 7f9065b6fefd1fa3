// IDX and NPY files: a header, then numbers of one type.
#pragma once

#include <span>
#include <vector>

#include "atlas/readers/input.hpp"
#include "atlas/readers/source.hpp"

namespace atlas {

struct ArrayHeader {
  /// NumPy's letters.
  enum class Type : char { whole = 'i', natural = 'u', real = 'f', bytes = 'S', unicode = 'U' };

  Type type = Type::natural;
  size_t itemSize = 1;
  bool bigEndian = false;
  bool byColumns = false;  ///< Fortran's order.
  bool idx = false;
  std::vector<uint64_t> shape;

  uint64_t rows() const { return shape.front(); }
  bool text() const { return type == Type::bytes || type == Type::unicode; }
};

ArrayHeader readIdxHeader(Input& input);
ArrayHeader readNpyHeader(Input& input);
/// Whether a file that starts like this is either.
bool isArray(std::string_view start);

class ArrayFile {
 public:
  /// Throws if the header promises more than the file can hold, or rows past the limit.
  explicit ArrayFile(Input input);

  const ArrayHeader& header() const { return header_; }
  size_t cols() const { return cols_; }
  uint64_t rowsRead() const { return row_; }

  /// The next row's items, valid until the next call. Empty after the last.
  std::string_view nextRow();
  /// Before that: the first rows, up to `most` and about a megabyte, without taking them.
  std::string_view head(size_t most);
  /// False if `nextRow` would have to wait for a live pipe.
  bool ready();
  std::string_view item(std::string_view row, size_t col) const;
  double number(std::string_view item) const;
  void appendNumbers(std::string_view row, std::vector<float>& out) const;
  /// Text as UTF-8, and a number in decimal.
  std::string label(std::string_view item) const;

 private:
  std::string_view takeWhole(size_t count);
  void gatherBlock();

  Input input_;
  ArrayHeader header_;
  size_t cols_ = 1;
  uint64_t dataStart_;
  uint64_t row_ = 0;
  std::string block_;  ///< Of a file stored by columns: the next rows.
  size_t blockAt_ = 0;
};

/// Its rows have labels only if `options.labelColumn` names a column.
std::unique_ptr<DataSource> openArray(ArrayFile file, const ReadOptions& options);

}  // namespace atlas
