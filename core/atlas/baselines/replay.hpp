// Methods that keep a buffer of old examples.
#pragma once

#include "atlas/baselines/buffer.hpp"
#include "atlas/baselines/sgd.hpp"

namespace atlas {

class Replay : public Sgd {
 public:
  explicit Replay(const NetworkSettings& settings);
  size_t floats() const override { return Sgd::floats() + buffer_.size() * floatsPerExample(); }

 protected:
  virtual size_t floatsPerExample() const { return settings().inputSize + 1; }
  Buffer& buffer() { return buffer_; }
  /// Starts a batch with these examples, for draws to add to: one pass then serves them all.
  Memories& startBatch(ConstView images, LabelSpan labels);

 private:
  Buffer buffer_;
  Memories batch_;
};

/// Experience replay (Chaudhry et al., 2019): each batch is joined by one from the buffer.
class ExperienceReplay : public Replay {
 public:
  using Replay::Replay;
  void learn(ConstView images, LabelSpan labels) override;
};

/// A-GEM (Chaudhry et al., 2019): a step loses the part that would hurt finished tasks.
class Agem : public Replay {
 public:
  explicit Agem(const NetworkSettings& settings);
  void learn(ConstView images, LabelSpan labels) override;
  void endTask(const Boundary& task) override;

 private:
  Matrix reference_;
};

/// Dark experience replay (Buzzega et al., 2020): old examples are held to the logits they had
/// when they were seen. With β > 0 it is DER++, which replays labels on a second draw.
class DarkReplay : public Replay {
 public:
  using Replay::Replay;
  void learn(ConstView images, LabelSpan labels) override;

 protected:
  size_t floatsPerExample() const override;
};

}  // namespace atlas
