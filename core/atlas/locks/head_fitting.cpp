#include "atlas/locks/head_fitting.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/locks/augment.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

constexpr float kWeightRate = 8;
constexpr float kBiasRate = 1;
constexpr float kMomentum = 0.9F;
constexpr float kDecay = 1e-3F;
/// Higher than the small encoder's, since agreement wears small parts down.
constexpr float kRarityPower = 0.7F;

void descend(Node& weight, Matrix& speed, float rate, float decay) {
  accumulate(weight.gradient, decay, weight.value);
  accumulate(weight.gradient, kMomentum, speed);
  copy(weight.gradient, speed);
  accumulate(weight.value, -rate, speed);
  fill(weight.gradient, 0);
}

}  // namespace

HeadFitting::HeadFitting(const Scene& scene, const Machine& machine, bool mirror)
    : labels_(machine.taught()),
      head_(Layer::zero(machine.hierarchy()[0].size(), kFeatures)),
      speeds_{head_.weights.value, head_.bias.value} {
  const std::vector<float> noBearing(machine.settings().quarterTurns ? kFeatures : 0);
  sights_.emplace_back(scene.sample({}), noBearing);
  if (mirror) {
    sights_.emplace_back(scene.sample({.width = -1}), ConstRow());
    std::ranges::copy(symmetric(scene, machine.hierarchy(), 4).labels, std::back_inserter(labels_));
  }
  std::vector<uint8_t> labelled = labels_;
  std::erase(labelled, kIgnored);
  classWeights_ = rarityWeights(labelled, machine.hierarchy()[0].size(), kRarityPower);
}

std::optional<NetworkInput> HeadFitting::wanted() const {
  return seen_ < sights_.size() ? sights_[seen_].wanted() : std::nullopt;
}

void HeadFitting::take(ConstRow features) {
  Sight& sight = sights_.at(seen_);
  sight.take(features);
  if (sight.patches().size() > 0 && ++seen_ == sights_.size()) standardise();
}

void HeadFitting::standardise() {
  const size_t each = sights_[0].patches().cols();
  Matrix all(kFeatures, each * sights_.size());
  for (size_t i = 0; i < sights_.size(); ++i)
    copy(sights_[i].patches(), all.view().colRange(i * each, each));
  const auto count = static_cast<float>(all.cols());
  float variance = 1e-3F;
  for (size_t i = 0; i < kFeatures; ++i) {
    mean_.push_back(sumOf(all[i]) / count);
    for (float& value : all[i]) value -= mean_[i];
    variance += squaredNorm(all[i]) / count;
  }
  scale_ = 1 / std::sqrt(variance);
  for (size_t i = 0; i < kFeatures; ++i) scale(all[i], scale_, all[i]);
  patches_ = {std::move(all), {}, true};
}

float HeadFitting::step(Machine& machine) {
  if (mean_.empty()) fail("the embedder has not yet seen the example");
  tape_.clear();
  Node& scores =
      enlarge(tape_, affine(tape_, head_, patches_), kPatchesAlong, machine.settings().side);
  const float loss = crossEntropy(tape_, scores, labels_, classWeights_);
  tape_.backward();
  descend(head_.weights, speeds_[0], kWeightRate, kDecay);
  descend(head_.bias, speeds_[1], kBiasRate, 0);

  // The machine's own head takes patches as they come.
  auto& [layer, upright] = machine.patchHead();
  for (size_t i = 0; i < layer.weights.value.rows(); ++i) {
    scale(layer.weights.value[i], scale_, head_.weights.value[i]);
    layer.bias.value[0][i] = head_.bias.value[0][i] - dot(layer.weights.value[i], mean_);
  }
  if (machine.settings().quarterTurns) copy(asConstView(sights_[0].bearing()), upright.value);
  return loss;
}

}  // namespace atlas::locks
