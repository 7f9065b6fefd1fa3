#pragma once

#include "atlas/models/table/cell_scale.hpp"

namespace atlas {

/// What a tree may split on: a column, or what is left of it once a close partner is subtracted.
/// Two columns that nearly agree, such as a length and a width, often tell most by their
/// difference.
struct SplitFeature {
  uint32_t column = 0;
  uint32_t partner = 0;
  float slope = 0;  ///< 0 if it has no partner.
  bool categorical = false;

  /// NaN for a gap.
  float of(float cell, float partnerCell) const {
    if (categorical) return cell;
    if (!isNumber(cell)) return kGap;
    if (slope == 0) return cell;
    return isNumber(partnerCell) ? cell - slope * partnerCell : kGap;
  }
};

/// The rows as their ranks in each feature, which trees are grown from.
struct RankedRows {
  static constexpr uint16_t kGapRank = UINT16_MAX;

  /// There must be fewer rows than `kGapRank`.
  explicit RankedRows(const TrainingRows& rows);

  std::vector<SplitFeature> features;
  std::vector<std::vector<uint16_t>> ranks;  ///< By feature and row.
  /// By feature and rank: numbers in rising order, and categories with the commonest first.
  std::vector<std::vector<float>> values;

 private:
  void rankNumbers(ConstRow cells);
  void rankCategories(ConstRow cells);
};

}  // namespace atlas
