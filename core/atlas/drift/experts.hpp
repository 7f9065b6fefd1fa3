#pragma once

#include <array>
#include <optional>

#include "atlas/drift/linear_expert.hpp"
#include "atlas/drift/neighbours.hpp"

namespace atlas {

/// A probability for each label.
using Opinion = std::vector<float>;
/// In the pages' opinion, for a label that they do not have.
constexpr float kLacking = -1;

/// Answers by what labels mean now. It mixes the opinions of
///
/// - the active concept,
/// - that again, with each label replaced by the ones that it has lately turned out to be,
/// - the nearest recent rows, at each horizon, voting gently and sharply,
/// - and two linear models, one slow and one quick,
///
/// each by exp(−its discounted Brier loss). So the stream itself says how much of the past counts.
class Experts {
 public:
  /// What they make of one row.
  struct Reading {
    Neighbours near;
    std::vector<float> features;
    Matrix opinions;  ///< A row for each expert.
  };

  Experts(size_t width, ColumnUnits units) : recent_(width), metric_(width, units) {}

  /// What they store at most, apart from the classes, and then for each class.
  static uint64_t mostFloats(size_t width) {
    return (RecentRows::capacityFor(width) + ColumnMetric::kFloatsPerColumn) * uint64_t{width};
  }
  static uint64_t floatsPerClass(size_t width) { return kLinear * (uint64_t{width} + 1); }
  size_t floats() const;
  /// The labels in the opinions that they have learned from.
  size_t classes() const { return linear_.front()->classes(); }
  const RecentRows& recent() const { return recent_; }
  /// From 0 to 1: how much a row of this weight may change who is trusted.
  float influenceOf(float weight) const {
    return weight < usualWeight_ ? weight / usualWeight_ : 1;
  }
  /// What the rows mostly weigh, or 1 if that is less. Light rows have little part in it.
  float usualWeight() const { return usualWeight_; }
  /// The share of recent rows that came at least this far from any before them. It leaves out those
  /// under that age.
  float familiarity(float gap, size_t age = 0) const;
  /// The same for a row, as it was before that many rows came. Its gap is divided by `leeway`.
  float familiarityBefore(ConstRow row, size_t age, float leeway) const;

  Reading consider(ConstRow row, const Opinion& pages) const;
  /// The active concept answers alone if it is told to, and far from all recent rows.
  Opinion answer(const Reading& reading, bool alone) const;
  /// That of the nearest recent rows, whatever their age.
  static ConstRow agelessVote(const Reading& reading) { return reading.opinions[kFirstLinear - 2]; }
  /// Unless the row is a `test`, it changes nobody's losses.
  void learn(ConstRow row, RecentRows::Note note, const Reading& reading, bool test = true);
  /// As if the newest row had weighed that much more.
  void addToNewest(float weight);
  /// Another concept is active now, and is not to blame for the last one's losses.
  void conceptChanged();
  /// Experts that have learned only the `rows` newest rows, filled up to `width` with gaps. Label i
  /// becomes `labels[i]`, or its rows go too. Any `weights` replace the rows' own, by age.
  /// If a label goes, so does all that they have learned of whom to trust.
  Experts relearned(size_t rows, Relabeling labels, size_t width, ConstRow weights = {}) const;

  void write(Writer& out) const;
  void read(Reader& in, size_t labels);

 private:
  static constexpr size_t kPages = 0;
  static constexpr size_t kCorrectedPages = 1;
  static constexpr size_t kFirstNeighbours = 2;
  static constexpr size_t kFirstLinear = kFirstNeighbours + 2 * Neighbours::kHorizons;
  static constexpr size_t kLinear = 2;
  static constexpr size_t kCount = kFirstLinear + kLinear;

  /// Over about 50 rows and about 500.
  struct Loss {
    float brief = 0;
    float lasting = 0;

    float cost() const;
  };

  /// Whether the gap is less familiar than a limit. It stops counting once it is not.
  bool isFar(float gap) const;
  /// How much the newest row counts in the losses, at that weight.
  float shareOfLoss(float weight) const;
  void addNewestLosses(float share);
  std::vector<bool> untriedLabels(size_t classes) const;
  void correct(ConstRow pages, const std::vector<bool>& untried, Row corrected) const;

  RecentRows recent_;
  ColumnMetric metric_;
  std::array<CopyOnWrite<LinearExpert>, kLinear> linear_{CopyOnWrite(LinearExpert(0.02F)),
                                                         CopyOnWrite(LinearExpert(0.125F))};
  std::array<Loss, kCount> losses_{};
  std::array<float, kCount> newestLosses_{};
  float usualWeight_ = 0;
};

}  // namespace atlas
