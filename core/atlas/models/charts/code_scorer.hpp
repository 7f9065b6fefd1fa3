#pragma once

#include "atlas/models/charts/chart_readings.hpp"

namespace atlas {

/// The article's evidence, with landmarks in the random code: 1 − the cosine to a class's nearest
/// landmark, and what its best chart leaves unexplained. The two may come from different pages.
class CodeScorer : public Scorer {
 public:
  static std::vector<Term> terms(bool charts);

  explicit CodeScorer(const Knowledge& knowledge)
      : knowledge_(knowledge),
        guesses_(knowledge.atlas.shape().charts && !knowledge.calibrating() &&
                 hasManyLandmarks(knowledge)) {}

  void score(const ChartQuery& query, const TermColumns& out) const override;
  bool classify(const ChartQuery& query, std::span<size_t> labels) const override;

 private:
  const Knowledge& knowledge_;
  bool guesses_;
};

}  // namespace atlas
