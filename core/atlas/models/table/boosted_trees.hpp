#pragma once

#include <memory>
#include <optional>

#include "atlas/models/table/tree_grower.hpp"

namespace atlas {

/// Trees of which each corrects those before it.
struct Chain {
  std::vector<float> base;  ///< The scores before the first tree.
  std::vector<Tree> trees;
  std::vector<double> gains;  ///< By column.
};

/// A few chains, whose scores are averaged. Each leaves out its own folds, so every row has one
/// that has not seen it.
struct BoostedTrees {
  static constexpr size_t kChains = 4;
  static constexpr size_t kTreesPerChain = 24;
  /// Every leaf holds a score for each class, so a table of more has no trees.
  static constexpr size_t kMostClasses = 128;

  static size_t chainWithout(size_t fold) { return fold * kChains / kTableFolds; }

  /// For each of `labels`, from one chain or from all.
  std::vector<float> probabilities(ConstRow row, std::optional<size_t> only = {}) const;
  /// By column, what splits on it gained beyond chance. Empty without chains.
  std::vector<double> gains() const;

  void write(Writer& out) const;
  static BoostedTrees read(Reader& in, size_t width, size_t knownLabels);

  std::vector<SplitFeature> features;
  std::vector<Label> labels;  ///< The classes that the trees tell apart.
  std::vector<Chain> chains;
};

/// Grows `BoostedTrees` one at a time. A step that throws changes nothing.
class Booster {
 public:
  explicit Booster(const TrainingRows& rows);

  const BoostedTrees& trees() const { return trees_; }
  bool isGrown(size_t chain) const {
    return trees_.chains[chain].trees.size() == BoostedTrees::kTreesPerChain;
  }
  /// Different chains may grow at once.
  void addTree(size_t chain);
  /// For when all chains are grown. Among few rows, splits on noise spoil a tree. So if most
  /// features of a small, narrow table have gained next to nothing, the chains start again without
  /// those, and it returns true. That happens only once.
  bool restartWithoutNoise();

 private:
  void begin(const TrainingRows& rows);

  BoostedTrees trees_;
  std::unique_ptr<const RankedRows> ranked_;
  std::vector<Bag> bags_;
  Rows tried_;  ///< The features that trees may split on.
  bool mayRestart_ = false;
};

}  // namespace atlas
