#pragma once

#include "atlas/models/table/tree.hpp"

namespace atlas {

/// The rows that one chain of trees learns from, and what its trees so far say of them.
struct Bag {
  std::vector<uint16_t> rows;  ///< Their places among the ranked rows.
  /// These are by that place too. A class is a number below `classes`, and no label.
  std::vector<uint32_t> truths;
  std::vector<float> weights;
  std::vector<float> scores;  ///< `classes` for each.
  size_t classes = 0;
};

struct GrownTree {
  Tree tree;
  std::vector<std::pair<uint32_t, float>> gains;  ///< Each split's feature, and gain beyond chance.
  std::vector<uint8_t> leaves;                    ///< By a row's place, the node that it ends in.
};

/// One Newton step on the cross-entropy of the softmax of the bag's scores. Each split is the best
/// among a random half of the `features`.
GrownTree growTree(const RankedRows& ranked, const Rows& features, const Bag& bag, uint64_t seed);

}  // namespace atlas
