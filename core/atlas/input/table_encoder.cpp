#include "atlas/input/table_encoder.hpp"

#include "atlas/error.hpp"
#include "atlas/input/table.hpp"
#include "atlas/limits.hpp"

namespace atlas {

Matrix TableEncoder::encode(ConstView inputs) const {
  Matrix rows(inputs);
  const Rows places = columns()->inputs();
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (size_t col = 0; col < inputSize_; ++col) {
      float& cell = rows[row][col];
      // Equal rows must have equal bits, so there is one NaN and one zero.
      cell = std::isnan(cell) ? kGap : cell + 0.0F;
      const TableColumn& column = columns()->all[places[col]];
      if (column.numbersAreCategories && std::abs(cell) <= kLargestInput) {
        cell = categoryCode(column.categoryOf(cell));
      }
      if (column.countsRows() && !isCategoryCode(cell)) cell = kGap;
    }
  }
  return rows;
}

void TableEncoder::check(ConstView inputs) const {
  if (inputSize_ == 0) fail("the neuron has no columns yet: teach it named rows, or set inputSize");
  const Rows places = columns()->inputs();
  for (size_t row = 0; row < inputs.rows(); ++row) {
    for (size_t col = 0; col < inputSize_; ++col) {
      const float cell = inputs[row][col];
      if (std::isnan(cell) || std::abs(cell) <= kLargestInput) continue;
      if (std::isinf(cell)) failAtRow(row, " holds infinity: a gap is NaN");
      const TableColumn& column = columns()->all[places[col]];
      if (isCategoryCode(cell) &&
          (column.numbersAreCategories || column.texts > 0 || !column.categories->empty()))
        continue;
      failAtRow(row, " holds a number larger than ", kLargestInput);
    }
  }
}

std::vector<Batch> TableEncoder::admit(BatchView examples) {
  std::vector<Batch> batches = Encoder::admit(examples);
  const Matrix& rows = batches.front().rows;
  TableColumns& known = columns().edit();
  const Rows places = known.inputs();
  for (size_t row = 0; row < rows.rows(); ++row) {
    for (size_t col = 0; col < inputSize_; ++col) {
      TableColumn& column = known.all[places[col]];
      const float cell = rows[row][col];
      if (!std::isnan(cell)) ++(isCategoryCode(cell) ? column.texts : column.numbers);
    }
  }
  return batches;
}

}  // namespace atlas
