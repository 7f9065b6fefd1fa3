#include "atlas/baselines/sgd.hpp"

#include "atlas/math/kernels.hpp"
#include "atlas/streams/draws.hpp"

namespace atlas {

Sgd::Sgd(const NetworkSettings& settings)
    : settings_(settings),
      network_(settings.inputSize, settings.classes, draws(settings.seed, Draw::weights)),
      gradient_(network_.zeros()) {}

void Sgd::learn(ConstView images, LabelSpan labels) {
  differentiate(images, labels);
  descend();
}

std::vector<size_t> Sgd::classify(ConstView images) {
  return bestOfEachRow(network_.forward(images));
}

View Sgd::errors(size_t rows) {
  errors_.reshape(rows, settings_.classes);
  return errors_;
}

void Sgd::differentiate(ConstView images, LabelSpan labels, const ClassMask& mask) {
  const View slopes = errors(images.rows());
  crossEntropyErrors(network_.forward(images), labels, 1, slopes, mask);
  network_.backward(slopes, gradient());
}

void Sgd::descend() { addScaled(network_.parameters(), -settings_.rate, gradient()); }

}  // namespace atlas
