#include "atlas/baselines/replay.hpp"

#include "atlas/math/kernels.hpp"
#include "atlas/streams/draws.hpp"

namespace atlas {

Replay::Replay(const NetworkSettings& settings)
    : Sgd(settings), buffer_(settings.buffer, draws(settings.seed, Draw::buffer)) {}

Memories& Replay::startBatch(ConstView images, LabelSpan labels) {
  batch_.images.reshape(0, 0);
  batch_.images.append(images);
  batch_.logits.reshape(0, 0);
  batch_.labels.assign(labels.begin(), labels.end());
  return batch_;
}

void ExperienceReplay::learn(ConstView images, LabelSpan labels) {
  Memories& batch = startBatch(images, labels);
  buffer().draw(settings().replayBatch, batch);
  differentiate(batch.images, batch.labels);
  descend();
  buffer().offer(images, labels);
}

Agem::Agem(const NetworkSettings& settings) : Replay(settings), reference_(network().zeros()) {}

void Agem::learn(ConstView images, LabelSpan labels) {
  Memories& old = startBatch({}, {});
  if (buffer().draw(settings().replayBatch, old) > 0) {
    differentiate(old.images, old.labels);
    copy(asView(gradient()), reference_);
  }
  differentiate(images, labels);
  if (const float agreement = dot(gradient(), reference_[0]); agreement < 0) {
    addScaled(gradient(), -agreement / squaredNorm(reference_[0]), reference_[0]);
  }
  descend();
}

void Agem::endTask(const Boundary& task) {
  task.revisit([&](ConstView images, LabelSpan labels) { buffer().offer(images, labels); });
}

size_t DarkReplay::floatsPerExample() const {
  return settings().inputSize + settings().classes + (settings().beta > 0 ? 1 : 0);
}

void DarkReplay::learn(ConstView images, LabelSpan labels) {
  Memories& batch = startBatch(images, labels);
  const size_t fresh = labels.size();
  const size_t dark = buffer().draw(settings().replayBatch, batch);
  const size_t labelled = settings().beta > 0 ? buffer().draw(settings().replayBatch, batch) : 0;

  const ConstView logits = network().forward(batch.images);
  const View slopes = errors(logits.rows());
  crossEntropyErrors(logits.rowRange(0, fresh), labels, 1, slopes);
  if (dark > 0) {
    squaredErrors(logits.rowRange(fresh, dark), batch.logits, settings().alpha,
                  slopes.rowRange(fresh, dark));
  }
  if (labelled > 0) {
    crossEntropyErrors(logits.rowRange(fresh + dark, labelled),
                       LabelSpan(batch.labels).last(labelled), settings().beta,
                       slopes.rowRange(fresh + dark, labelled));
  }
  network().backward(slopes, gradient());
  descend();
  buffer().offer(images, labels, logits);
}

}  // namespace atlas
