// What a neuron says about an input.
#pragma once

#include <span>
#include <vector>

#include "atlas/neuron/page.hpp"
#include "atlas/neuron/vote.hpp"
#include "atlas/neuron/wariness.hpp"

namespace atlas {

struct RankedClass {
  size_t label = 0;  ///< An index into `Neuron::labels()`.
  float probability = 0;
  float landmarkScore = 0;  ///< The hull's part included.
  float chartScore = 0;
  float sharedScore = 0;
  Evidence evidence;

  float score() const { return landmarkScore + chartScore + sharedScore; }
};

struct Answer {
  size_t label = 0;  ///< An index into `Neuron::labels()`.
  float probability = 0;
  /// The distance to the class's nearest landmark, in standard deviations above the usual.
  float surprise = 0;
  /// From 0 to 1. It is low far from the class, and also between classes.
  float familiarity = 0;
  bool familiar = false;
  std::vector<RankedClass> ranking;  ///< Every class, best first.
};

/// How a class's best chart rebuilds an input, direction by direction.
struct Explanation {
  Evidence evidence;
  std::vector<float> input;  ///< After the neuron's transform.
  Matrix reconstructions;    ///< The mean, then one more direction in each row.
  Matrix leftovers;          ///< The input minus each reconstruction.
  std::vector<float> unexplained;
  std::vector<float> landmark;  ///< As an image. Empty in the code, which has no inverse.
};

Answer answerFrom(std::span<const Evidence> classes, const Vote& vote, const Wariness& wariness,
                  const Settings& settings, std::span<const Page* const> pages);

Explanation explainWith(const Entry& entry, const Evidence& evidence, ConstRow image,
                        const Settings& settings);

}  // namespace atlas
