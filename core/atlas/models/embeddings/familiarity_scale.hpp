#pragma once

#include "atlas/models/embeddings/trials.hpp"

namespace atlas::embeddings {

/// Tells from the trials what share of known inputs are stranger than a row.
class FamiliarityScale {
 public:
  FamiliarityScale(std::span<const Trial> trials, const ClassIndex& index, const Spacing& spacing);

  float operator()(Strangeness own) const;

 private:
  float valueOf(Strangeness own) const { return own.logGap - cosineWeight_ * own.cosine; }

  float cosineWeight_ = 0;
  std::vector<float> known_;
  float blur_ = 1;
};

}  // namespace atlas::embeddings
