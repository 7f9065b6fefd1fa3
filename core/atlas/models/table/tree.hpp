#pragma once

#include <array>

#include "atlas/models/table/ranked_rows.hpp"

namespace atlas {

/// A decision tree whose leaves each hold a score for every class. It is made from the top down,
/// left side first.
class Tree {
 public:
  static constexpr size_t kMostDepth = 6;

  struct Split {
    uint32_t feature = 0;
    float threshold = 0;  ///< Numbers up to this go left, or this one category.
    /// The share of a gap that goes left: all or none if the node has seen gaps, and otherwise
    /// that of its rows.
    float gapLeft = 0;
  };

  /// Returns its node.
  size_t addSplit(const Split& split, bool categorical);
  /// The next node is the right side of that one.
  void beginRight(size_t node) {
    nodes_[node].next[kAbove] = nodes_[node].next[kBelow] = nodes_.size();
  }
  /// Returns its node.
  size_t addLeaf(ConstRow scores);
  ConstRow scoresOf(size_t leaf, size_t classes) const {
    return ConstRow(scores_).subspan(nodes_[leaf].leaf * classes, classes);
  }

  /// The child that a row goes to, or the node itself at a leaf or a gap. `values` has one for each
  /// feature. It has no branches, since they would be guessed wrong half the time.
  uint32_t step(uint32_t from, ConstRow values) const {
    const Node& node = nodes_[from];
    const float value = values[node.feature];
    return node
        .next[static_cast<size_t>(value >= node.low) + 2 * static_cast<size_t>(value <= node.high)];
  }
  bool isLeaf(uint32_t node) const { return nodes_[node].isLeaf(); }
  /// Those of the leaves below that node which the row reaches.
  void addScores(uint32_t from, ConstRow values, Row sums, float share = 1) const;

  void write(Writer& out, size_t classes) const;
  /// Reads a node, and all below it.
  void read(Reader& in, std::span<const SplitFeature> features, size_t classes, size_t depth = 0);

 private:
  /// A gap is neither at least `low` nor at most `high`.
  enum Way : uint8_t { kStay, kAbove, kBelow, kLeft };

  struct Node {
    uint32_t feature;
    float low;  ///< Values from this to `high` go left.
    float high;
    float gapLeft;
    std::array<uint8_t, 4> next;
    uint32_t leaf;  ///< Its number among the leaves.

    bool isLeaf() const { return next[kLeft] == next[kStay]; }
  };

  std::vector<Node> nodes_;
  std::vector<float> scores_;
};

}  // namespace atlas
