#pragma once

#include "atlas/models/charts/chart_readings.hpp"

namespace atlas {

/// The evidence of `plus`, with landmarks on the chart: the distances along the chart to the
/// nearest landmark and to the hull of the nearest few, and the distance off the chart. A distance
/// along a chart means something only beside that chart's own, so all come from one page.
class ChartScorer : public Scorer {
 public:
  /// `hull` is the number of landmarks in it, or 0 for none.
  static std::vector<Term> terms(size_t hull);

  ChartScorer(const Knowledge& knowledge, size_t hull)
      : knowledge_(knowledge),
        hull_(hull),
        guesses_(!knowledge.calibrating() && hasManyLandmarks(knowledge)) {}

  void score(const ChartQuery& query, const TermColumns& out) const override;
  bool classify(const ChartQuery& query, std::span<size_t> labels) const override;

 private:
  /// `hullLimits` has for each row the cost without a hull beyond which the hull is guessed. It is
  /// empty if none is.
  template <typename Wanted>
  void search(ChartReadings& readings, const ChartQuery& query, const Wanted& wanted,
              ConstRow hullLimits, const TermColumns& out) const;
  void searchLikely(ChartReadings& readings, const ChartQuery& query, const TermColumns& out) const;

  const Knowledge& knowledge_;
  size_t hull_;
  bool guesses_;
};

}  // namespace atlas
