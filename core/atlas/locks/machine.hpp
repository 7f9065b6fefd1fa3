// The perception machine. An encoder gives each pixel a column of unit vectors, one for each level.
// Neighbouring levels then agree, from the finest pair upwards, T times each:
//
//     part′  = attend(part)
//     whole  = unit(attend(whole) + the vote unit(up(part′)), projected on the whole)
//     part   = slerp(part′, unit(down(whole)), 1/10)
//
// and a head on each level names the pixel's class there.
//
// With an embedder, a pretrained network takes the encoder's place, one head scores the finest
// classes, and they agree as agreement.hpp says.
#pragma once

#include "atlas/locks/adam.hpp"
#include "atlas/locks/layers.hpp"
#include "atlas/locks/sight.hpp"

namespace atlas::locks {

constexpr size_t kDimensions = 16;
constexpr size_t kMostRounds = 16;
constexpr size_t kMostNeighbours = 4;

struct Settings {
  size_t side = 32;
  size_t rounds = 2;
  size_t neighbours = 1;   ///< That a pixel attends to, once training ends.
  bool wholeVote = false;  ///< Adds the vote itself, in place of its projection.
  bool quarterTurns = true;
  uint64_t seed = 0;
  std::string embedder{};  ///< Empty for the small encoder.

  static Settings usualFor(const std::string& embedder);
  void check() const;
};

/// The bottom-up net between two levels, and its mirror: down[i] should undo up[i].
struct Pair {
  std::array<Node, 2> up;
  std::array<Node, 2> down;

  /// Deep Weight Alignment's loss: Σ ‖down[i] · up[i] − I‖² / 2d, with a gradient for `down` alone.
  float misalignment(Tape& tape);
};

/// One look at a picture. The inner loop's losses are on a tape of their own, which holds no weight
/// but the top-down ones.
struct Pass {
  Tape outer;
  Tape inner;
  std::vector<Node*> column;
  std::vector<Node*> scores;
  std::vector<float> disagreement;  ///< Of each pair: the mean of ‖down(whole) − part′‖².
};

/// All that a machine with an embedder learns.
struct PatchHead {
  Layer layer;
  Node upright;  ///< The bearing of its example's `Sight`.
};

class Machine {
 public:
  /// `taught` are the labels of its one example, which scores are held against.
  Machine(Hierarchy hierarchy, const Settings& settings, std::vector<uint8_t> taught);

  /// `seed` is that of the ordeal's noise.
  Sight sightOf(const Scene& scene, const Ordeal& ordeal = {}, uint64_t seed = 0) const;
  /// With the small encoder.
  void look(ConstView colours, size_t rounds, size_t neighbours, Pass& pass);

  const Hierarchy& hierarchy() const { return hierarchy_; }
  const Settings& settings() const { return settings_; }
  const std::vector<uint8_t>& taught() const { return taught_; }
  std::vector<Pair>& pairs() { return pairs_; }
  PatchHead& patchHead() { return patchHead_; }
  /// The encoder, the bottom-up nets and the heads.
  Weights outerWeights();
  Weights topDownWeights();

  Bytes save();
  static Machine load(std::span<const uint8_t> file);

 private:
  void encode(ConstView colours, Pass& pass);
  void agree(size_t level, size_t rounds, size_t neighbours, Pass& pass);
  Weights allWeights();

  Hierarchy hierarchy_;
  Settings settings_;
  std::vector<uint8_t> taught_;
  std::array<Layer, 4> convolutions_;
  Layer columns_;
  std::vector<Pair> pairs_;
  std::vector<Layer> heads_;
  PatchHead patchHead_;
};

}  // namespace atlas::locks
