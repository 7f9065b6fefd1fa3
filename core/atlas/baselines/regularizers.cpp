#include "atlas/baselines/regularizers.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {

Anchored::Anchored(const NetworkSettings& settings)
    : Sgd(settings), importance_(network().zeros()), anchor_(asView(network().parameters())) {}

void Anchored::addPenalty() {
  const float factor = 2 * settings().alpha;
  const Row slopes = gradient();
  const ConstRow now = network().parameters();
  const ConstRow then = anchor();
  const ConstRow weights = importance();
  for (size_t i = 0; i < now.size(); ++i) slopes[i] += factor * weights[i] * (now[i] - then[i]);
}

void Anchored::moveAnchor() { copy(asView(network().parameters()), anchor_); }

void OnlineEwc::learn(ConstView images, LabelSpan labels) {
  differentiate(images, labels);
  addPenalty();
  descend();
}

void OnlineEwc::endTask(const Boundary& task) {
  Matrix fisher = network().zeros();
  size_t count = 0;
  task.revisit([&](ConstView images, LabelSpan labels) {
    const View slopes = errors(images.rows());
    crossEntropyErrors(network().forward(images), labels, static_cast<float>(labels.size()),
                       slopes);
    for (size_t i = 0; i < labels.size(); ++i) {
      const float probability = slopes[i][labels[i]] + 1;
      scale(slopes[i], std::sqrt(probability), slopes[i]);
    }
    network().backwardSquared(slopes, gradient());
    addScaled(fisher[0], 1, gradient());
    count += labels.size();
  });
  if (count > 0) addScaled(importance(), 1 / static_cast<float>(count), fisher[0]);
  moveAnchor();
}

SynapticIntelligence::SynapticIntelligence(const NetworkSettings& settings)
    : Anchored(settings), path_(network().zeros()) {}

void SynapticIntelligence::learn(ConstView images, LabelSpan labels) {
  differentiate(images, labels);
  addPenalty();
  const float rate = settings().rate;
  const Row slopes = gradient();
  const Row path = path_[0];
  for (size_t i = 0; i < slopes.size(); ++i) {
    const float slope = std::min(1.0F, std::max(-1.0F, slopes[i]));
    slopes[i] = slope;
    path[i] += rate * slope * slope;
  }
  descend();
}

void SynapticIntelligence::endTask(const Boundary& /*task*/) {
  const ConstRow now = network().parameters();
  for (size_t i = 0; i < now.size(); ++i) {
    const float moved = now[i] - anchor()[i];
    importance()[i] += path_[0][i] / (moved * moved + settings().xi);
  }
  fill(path_, 0);
  moveAnchor();
}

Lwf::Lwf(const NetworkSettings& settings) : Sgd(settings), seen_(settings.classes) {}

void Lwf::beginTask(const Boundary& task) {
  if (std::ranges::count(seen_, true) > 0) old_ = seen_;
  ClassMask own(settings().classes);
  task.revisit([&](ConstView, LabelSpan labels) {
    for (const size_t label : labels) own[label] = seen_[label] = true;
  });
  if (old_.empty()) return;
  // The warm-up: the task's own outputs learn first, on frozen features.
  task.revisit([&](ConstView images, LabelSpan labels) {
    differentiate(images, labels, own);
    addScaled(network().head(network().parameters()), -settings().rate, network().head(gradient()));
  });
  teacher_ = network();
}

void Lwf::learn(ConstView images, LabelSpan labels) {
  constexpr float kTemperature = 2;
  constexpr float kWeightDecay = 0.0005F;
  for (const size_t label : labels) seen_[label] = true;
  const ConstView logits = network().forward(images);
  const View slopes = errors(images.rows());
  crossEntropyErrors(logits, labels, 1, slopes, seen_);
  if (teacher_) {
    addDistillationErrors(logits, teacher_->forward(images), kTemperature, settings().alpha, slopes,
                          old_);
  }
  network().backward(slopes, gradient());
  addScaled(gradient(), 2 * kWeightDecay, network().parameters());
  descend();
}

}  // namespace atlas
