// The weights of a table's terms.
#pragma once

#include <array>
#include <vector>

#include "atlas/models/table/table_evidence.hpp"

namespace atlas {

using TableWeights = std::array<double, kFittedTableTerms>;

/// A Gaussian prior, which holds the weights while rows are few. It was chosen on validation
/// rows.
constexpr TableWeights kPriorTableWeights{0.4, 1.0, 0.45, 0.3, 0.2, 0.9};
constexpr TableWeights kPriorTableSpreads{0.5, 0.5, 0.2, 0.4, 0.7, 1.0};

struct FittedTableVote {
  TableWeights weights;
  double loss;
};

/// The weights, none but that of `share` below 0, of least cross-entropy under that prior, by
/// projected Newton steps. `margins` has, row by row, each class's distances minus those of the
/// row's true class.
FittedTableVote fitTableVote(std::span<const TableWeights> margins,
                             std::span<const double> rowWeights);

}  // namespace atlas
