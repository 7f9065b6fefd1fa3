// What a neuron says about an input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "atlas/math/matrix.hpp"

namespace atlas {

/// A number for each of the terms that pixels and photographs have.
struct EvidenceTerms {
  float landmark = 0;
  float chart = 0;
  float hull = 0;
  float shared = 0;
};

/// What speaks against one class for one input, and where it was found.
struct Evidence {
  EvidenceTerms distances;
  uint32_t landmarkPage = 0;
  uint32_t landmarkIndex = 0;
  uint32_t chartPage = 0;
};

struct RankedClass {
  size_t label = 0;  ///< An index into `Neuron::labels()`.
  float probability = 0;
  float landmarkScore = 0;  ///< The hull's part included.
  float chartScore = 0;
  float sharedScore = 0;
  Evidence evidence;
  /// Too unlikely to matter, so its landmarks were not measured. Its scores are estimates.
  bool guessed = false;

  float score() const { return landmarkScore + chartScore + sharedScore; }
};

struct Answer {
  size_t label = 0;  ///< An index into `Neuron::labels()`.
  float probability = 0;
  /// From 0 to 1. It is low far from the class, and also between classes.
  float familiarity = 0;
  bool familiar = false;
  /// With `Settings::precision`: it may be used without asking anyone.
  bool sure = false;
  /// Every class, best first. The evidence on those that are too unlikely to matter may be a guess.
  std::vector<RankedClass> ranking;
};

/// One term of evidence on one class.
struct TermScore {
  std::string_view name;
  float distance = 0;
  float score = 0;  ///< What it adds to the class's score.
};

/// What one column of a table says.
struct ColumnScore {
  std::string name;  ///< Or its number, if it has none.
  /// The log-odds of a class over its rival that are lost if this cell becomes a gap. Above 0 it
  /// speaks for the class.
  float score = 0;
};

/// Why a class got its score, and how its best chart rebuilds the input, direction by direction.
struct Explanation {
  Evidence evidence;
  std::vector<float> input;  ///< After the neuron's encoder.
  Matrix reconstructions;    ///< The mean, then one more direction in each row.
  Matrix leftovers;          ///< The input minus each reconstruction.
  std::vector<float> unexplained;
  std::vector<float> landmark;   ///< As an image. Empty in the code, which has no inverse.
  std::vector<TermScore> terms;  ///< Those that vote.
  /// A table has these two in place of a chart: the likeliest other class, and each column from
  /// the one most for this class to the one most against it.
  size_t rival = 0;
  std::vector<ColumnScore> columns;
};

}  // namespace atlas
