#pragma once

#include "atlas/locks/parse.hpp"

namespace atlas::locks {

/// For each level, finest first. The mean IoU leaves out classes that neither side ever names.
struct Scores {
  std::vector<double> accuracy;
  std::vector<double> miou;
};

/// Accuracy flatters where most pixels are background, so it never comes without the controls.
struct Report {
  size_t pictures = 0;
  Scores machine;
  Scores majority;                   ///< Of always answering each level's commonest class.
  Scores copy;                       ///< Of answering with the training example's labels.
  Scores noAgreement;                ///< Of the same weights, with no round of agreement.
  double validPaths = 0;             ///< The share of pixels that `Parse::validPaths` counts.
  std::vector<double> disagreement;  ///< These two are for each pair of levels.
  std::vector<double> misalignment;
};

/// Pools the pixels of all pictures.
class Evaluation {
 public:
  Evaluation(Machine& machine, size_t rounds, const Ordeal& ordeal);

  /// The next picture, after the ordeal. Add it once it wants nothing more.
  Sight sightOf(const Scene& labelled) const {
    return machine_.sightOf(labelled, ordeal_, pictures_);
  }
  void add(const Sight& sight);
  Report report();

 private:
  struct Tally {
    double right = 0;
    double truths = 0;
    double answers = 0;
  };
  /// For each level, each class's.
  using Tallies = std::vector<std::vector<Tally>>;

  void count(Tallies& tallies, const Maps& answers, const Maps& truths) const;
  static Scores scoresOf(const Tallies& tallies);

  Machine& machine_;
  size_t rounds_;
  Ordeal ordeal_;
  Pass pass_;
  Tallies parsed_;
  Tallies copied_;
  Tallies unagreed_;
  size_t pictures_ = 0;
  size_t valid_ = 0;
  std::vector<double> disagreement_;
};

}  // namespace atlas::locks
