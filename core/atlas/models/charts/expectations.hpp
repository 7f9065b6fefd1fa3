#pragma once

#include <map>
#include <mutex>

#include "atlas/models/charts/scorer.hpp"
#include "atlas/models/charts/spacing.hpp"
#include "atlas/values/lazy.hpp"

namespace atlas {

/// What each class on each page expects of its next example. It is for landmarks on a chart or in
/// the code, and is worked out when a class first gives an answer.
class Expectations {
 public:
  /// `knowledge` must outlive it. `pixels` says that the rows are of pictures, point by point,
  /// and `edges` that they are of drawings, for `Spacing::ofDrawings`.
  Expectations(const Knowledge& knowledge, bool pixels, bool edges)
      : knowledge_(knowledge),
        edges_(edges),
        ones_(pixels ? knowledge.atlas.shape().width : 0, 1) {}

  /// The distance to the class's nearest landmark, in standard deviations above the usual. The
  /// class's own distances and its spacing each give a usual, and the kinder one counts.
  float surprise(size_t label, const Match& match) const;
  /// Whether the input repeats an example, or nearly: it then says nothing about new inputs.
  bool isRepeat(size_t label, const RowEvidence& evidence) const;
  /// A cap on familiarity for what distances miss: noise, and in the code an input's size.
  float mostFamiliarity(size_t label, const RowEvidence& evidence, ConstRow row) const;
  /// About how many distinct examples the class has.
  float distinctExamples(size_t label, const Match& match) const;

 private:
  struct Centres {
    std::vector<std::vector<float>> rows;
    std::vector<Label> labels;
  };

  const ChartEntry* entryOf(size_t label, const Match& match) const;
  /// Null once the class has seen so many examples that its own distances are enough.
  const Spacing* spacingOf(const ChartEntry& entry) const;
  float gapAround(const ChartEntry& entry) const;
  Centres sampleCentres() const;

  const Knowledge& knowledge_;
  bool edges_;
  std::vector<float> ones_;  ///< For summing a picture quickly. Empty for other rows.
  Lazy<Centres> centres_;
  mutable std::mutex spacing_;
  mutable std::map<const ChartEntry*, Lazy<Spacing>> spacings_;
};

}  // namespace atlas
