#include "atlas/locks/training.hpp"

#include <algorithm>
#include <numbers>

#include "atlas/error.hpp"
#include "atlas/locks/augment.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

constexpr float kRate = 0.01F;
constexpr double kWarmUpSteps = 20;
constexpr size_t kMostSteps = 100'000;

/// To the size of an orthogonal matrix, so that neither net of a pair can fade or swell.
void clampToSphere(std::array<Node, 2>& net) {
  for (Node& layer : net) {
    float squares = 1e-8F;
    for (size_t i = 0; i < kDimensions; ++i) squares += squaredNorm(layer.value[i]);
    for (size_t i = 0; i < kDimensions; ++i)
      scale(layer.value[i], std::sqrt(kDimensions / squares), layer.value[i]);
  }
}

}  // namespace

Schedule Schedule::usualFor(const Settings& settings) {
  return settings.embedder.empty() ? Schedule() : Schedule{.steps = 80};
}

void Schedule::check(const Settings& settings) const {
  if (steps < 1 || steps > kMostSteps)
    fail("steps must be from 1 to ", kMostSteps, ", not ", steps);
  if (agreeEvery < 1) fail("agreeEvery must be 1 or more");
  if (!settings.embedder.empty() && (spoil || agreeEvery != Schedule().agreeEvery))
    fail("spoiling and agreeing every Nth step are for the small encoder, not for an embedder");
}

Training::Training(Scene scene, Hierarchy hierarchy, const Settings& settings,
                   const Schedule& schedule)
    : scene_(std::move(scene)),
      machine_(std::move(hierarchy), settings, scene_.sample({}).reduced().labels),
      schedule_(schedule),
      random_(settings.seed, 1) {
  schedule.check(settings);
  const std::vector<uint8_t>& taught = machine_.taught();
  if (std::ranges::count(taught, kIgnored) == std::ssize(taught)) {
    fail("the segmentation has only ids that the hierarchy ignores");
  }
  if (!settings.embedder.empty()) {
    fitting_.emplace(scene_, machine_, schedule.augment);
    return;
  }
  const Hierarchy& classes = machine_.hierarchy();
  for (size_t level = 0; level < classes.levels(); ++level) {
    classWeights_.push_back(
        rarityWeights(classes.lifted(taught, level), classes[level].size(), 0.5F));
  }
}

Glimpse Training::nextPicture() {
  const bool turns = machine_.settings().quarterTurns;
  const Hierarchy& hierarchy = machine_.hierarchy();
  Glimpse glimpse = schedule_.augment ? augment(scene_, hierarchy, turns, random_)
                                      : symmetric(scene_, hierarchy, turns ? random_.below(8) : 0);
  if (schedule_.spoil) {
    const Ordeal ordeal{0, random_.uniform(0, 0.15), random_.uniform(0, 0.4),
                        random_.uniform(0.2, 0.8), random_.uniform(0.2, 0.8)};
    ordeal.spoil(glimpse, random_.next());
  }
  return glimpse;
}

float Training::step() {
  const float loss = fitting_ ? fitting_->step(machine_) : stepWithSmallEncoder();
  ++step_;
  return loss;
}

float Training::stepWithSmallEncoder() {
  const Settings& settings = machine_.settings();
  const double progress = static_cast<double>(step_) / static_cast<double>(steps());
  const double neighbours =
      std::lerp(kMostNeighbours, static_cast<double>(settings.neighbours), progress);
  const Glimpse glimpse = nextPicture();
  const size_t rounds = (step_ + 1) % schedule_.agreeEvery == 0 ? settings.rounds : 0;
  machine_.look(glimpse.colours, rounds, static_cast<size_t>(std::lround(neighbours)), pass_);
  if (rounds > 0) innerLoop(pass_);
  return outerLoop(pass_, glimpse.labels);
}

void Training::innerLoop(Pass& pass) {
  for (Pair& pair : machine_.pairs()) pair.misalignment(pass.inner);
  pass.inner.backward();
  inner_.step(machine_.topDownWeights(), kRate);
  for (Pair& pair : machine_.pairs()) clampToSphere(pair.down);
}

float Training::outerLoop(Pass& pass, const std::vector<uint8_t>& labels) {
  float loss = 0;
  for (size_t level = 0; level < pass.scores.size(); ++level) {
    loss += crossEntropy(pass.outer, *pass.scores[level],
                         machine_.hierarchy().lifted(labels, level), classWeights_[level]);
  }
  pass.outer.backward();
  const auto done = static_cast<double>(step_);
  const double fading = (1 + std::cos(std::numbers::pi * done / static_cast<double>(steps()))) / 2;
  outer_.step(machine_.outerWeights(),
              kRate * static_cast<float>(std::min(1.0, (done + 1) / kWarmUpSteps) * fading));
  for (Pair& pair : machine_.pairs()) clampToSphere(pair.up);
  return loss;
}

}  // namespace atlas::locks
