#pragma once

#include <array>
#include <span>
#include <vector>

#include "atlas/format/container.hpp"
#include "atlas/neuron/batch.hpp"
#include "atlas/neuron/landmarks.hpp"
#include "atlas/neuron/settings.hpp"

namespace atlas {

/// One number for each kind of evidence.
struct Parts {
  float landmark = 0;
  float chart = 0;
  float hull = 0;
  /// As a distance: how far the class's log-likelihood is below that of the likeliest.
  float shared = 0;

  /// These weights times those distances.
  float weigh(const Parts& distances) const {
    return landmark * distances.landmark + chart * distances.chart + hull * distances.hull +
           shared * distances.shared;
  }
};

/// What speaks against one class for one input, and where it was found.
struct Evidence {
  Parts distances{kFar, kFar, 0};
  uint32_t landmarkPage = 0;
  uint32_t landmarkIndex = 0;
  uint32_t chartPage = 0;

  bool found() const { return distances.landmark != kFar; }
};

/// Turns evidence into scores, whose softmax is the probability of each class:
///
///     score = −(w₁ · landmark distance + w₂ · unexplained + w₃ · hull distance) / unit
///
/// In the article the unit is 1. With landmarks on the chart it is the input's own distance to
/// its two nearest classes, so an input far from everything gets a cautious answer. The
/// shared covariance, if there is one, adds its own distance with a fixed weight.
class Vote {
 public:
  explicit Vote(const Settings& settings);

  Parts weights() const;
  /// False while the weights depend on the input: the article's calibrated vote starts at the
  /// inverse of each part's spread across classes.
  bool settled() const { return steps_ > 0 || !startsFromSpread_; }
  /// The weights over the unit, for one input's evidence on every class.
  Parts weightsFor(std::span<const Evidence> classes) const;

  /// One Adam step on the cross-entropy, in the logarithms of the weights. `evidence` has a run
  /// of all classes for each of `truths`.
  void calibrate(std::span<const Evidence> evidence, std::span<const Label> truths);
  /// Averages the weights, each side by the steps it has taken.
  void merge(const Vote& other);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  using Triple = std::array<double, 3>;

  Triple gradient(std::span<const Evidence> classes, Label truth) const;

  bool relative_;
  bool startsFromSpread_;
  float sharedWeight_;
  bool sharedAlone_;
  uint64_t steps_ = 0;
  Triple logWeights_{};
  Triple firstMoments_{};
  Triple secondMoments_{};
};

/// The softmax of the classes' scores under `weights`. A class without evidence gets 0.
std::vector<double> probabilities(std::span<const Evidence> classes, const Parts& weights);

}  // namespace atlas
