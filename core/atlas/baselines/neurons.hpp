#pragma once

#include <cstdint>
#include <map>

#include "atlas/neuron/neuron.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// How the examples of a world find their page.
enum class PageChoice : uint8_t {
  found,   ///< By the neuron's own forks.
  given,   ///< By the world's identity, in training.
  known,   ///< The same, and a test names its world too, so only that page answers.
  single,  ///< All worlds share one page.
  merged,  ///< Each world has a neuron of its own, and they are merged at the end.
};

/// The neuron, or its lookup table, behind the learners' interface.
class NeuronLearner : public Learner {
 public:
  NeuronLearner(const Settings& settings, PageChoice choice, bool exhaustive);

  void learn(ConstView images, LabelSpan labels) override;
  std::vector<size_t> classify(ConstView images) override;
  size_t floats() const override;
  size_t bytes() const override;

  void beginTask(const Boundary& task) override;
  void beginTest(size_t world) override;
  void endStream() override;

  std::optional<Paging> paging() const override;
  std::vector<Guess> guess(ConstView images) override;
  std::vector<size_t> classifyExhaustively(ConstView images) override;

  const Step& latestStep() const { return step_; }

 private:
  bool apart() const { return choice_ == PageChoice::known || choice_ == PageChoice::merged; }
  /// The worlds' numbers in order of arrival.
  size_t slotOf(size_t world) { return slots_.try_emplace(world, slots_.size()).first->second; }
  size_t pagesBefore(size_t neuron) const;
  Neuron& answering();

  PageChoice choice_;
  bool exhaustive_;
  /// One, or one for each world while they are apart.
  std::vector<Neuron> neurons_;
  std::map<size_t, size_t> slots_;
  size_t taught_ = 0;
  size_t tested_ = 0;
  Step step_;
};

}  // namespace atlas
