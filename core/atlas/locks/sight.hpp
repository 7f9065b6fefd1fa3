// What a machine has seen of one picture. With an embedder that takes runs of its network, which
// the core does not hold: whoever does runs what is `wanted`, until nothing is.
#pragma once

#include "atlas/locks/scene.hpp"

namespace atlas::locks {

/// The one embedder that has a graph for patches.
constexpr std::string_view kPatchEmbedder = "dinov2";
constexpr size_t kFeatures = 768;
/// Patches along a picture's side. With 20, eyes and lips are mostly lost.
constexpr size_t kPatchesAlong = 32;

/// Square pictures, each as its planes of red, green and blue from 0 to 1.
struct NetworkInput {
  size_t pictures;
  size_t side;
  std::vector<float> values;
};

/// The network knows upright things best. So a sight first glances at the four quarter-turns, at a
/// low resolution, and then looks closely at the one that stands as the example does.
class Sight {
 public:
  /// For the small encoder, which needs no network.
  explicit Sight(Glimpse seen) : glimpse_(std::move(seen)) {}
  /// `samples` are not yet reduced. `upright` is the example's bearing. If it is empty there are no
  /// glances, and if it is all zero the picture is not turned.
  Sight(Glimpse samples, ConstRow upright);

  std::optional<NetworkInput> wanted() const;
  /// The network's output for that: for each picture, a row for each feature.
  void take(ConstRow features);

  const Glimpse& glimpse() const { return glimpse_; }
  /// A column for each patch, in the order of the picture as it was given.
  const Matrix& patches() const { return patches_; }
  /// How its mean features differ from those of all four turns, at length 1.
  ConstRow bearing() const { return bearings_[0]; }

 private:
  enum class Stage : uint8_t { glancing, looking, done };

  void takeGlances(ConstRow features);

  Glimpse glimpse_;
  Stage stage_ = Stage::done;
  Glimpse samples_;
  std::vector<float> upright_;
  Matrix bearings_;  ///< Of each turn.
  size_t turn_ = 0;
  Matrix patches_;
};

}  // namespace atlas::locks
