#pragma once

#include "atlas/models/embeddings/trials.hpp"

namespace atlas::embeddings {

/// The latest trials, and the weights of the terms that fit them.
class Calibration {
 public:
  static constexpr size_t kMostTrials = 256;
  using Weights = std::array<float, kFittedTerms>;

  const Weights& weights() const { return weights_; }
  std::span<const Trial> trials() const { return trials_; }
  /// Holds that many more trials in a neuron that has had that many examples, and drops those of a
  /// far smaller one.
  void update(const ClassIndex& index, const Spacing& spacing, size_t count, uint64_t examples);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  std::vector<Trial> trials_;
  Weights weights_{};
};

}  // namespace atlas::embeddings
