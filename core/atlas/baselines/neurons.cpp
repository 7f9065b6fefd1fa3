#include "atlas/baselines/neurons.hpp"

#include <algorithm>
#include <string>

namespace atlas {

NeuronLearner::NeuronLearner(const Settings& settings, PageChoice choice, bool exhaustive)
    : choice_(choice), exhaustive_(exhaustive) {
  neurons_.emplace_back(settings).setExhaustive(exhaustive);
}

void NeuronLearner::beginTask(const Boundary& task) {
  taught_ = slotOf(task.world);
  if (apart() && taught_ == neurons_.size()) {
    const Settings settings = neurons_.front().settings();
    neurons_.emplace_back(settings).setExhaustive(exhaustive_);
  }
}

void NeuronLearner::learn(ConstView images, LabelSpan labels) {
  std::vector<std::string> texts;
  texts.reserve(labels.size());
  for (const size_t label : labels) texts.push_back(std::to_string(label));
  Neuron& neuron = neurons_[apart() ? taught_ : 0];
  if (choice_ == PageChoice::found || choice_ == PageChoice::merged) {
    step_ = neuron.learn(images, texts);
  } else {
    step_ = neuron.learnWith(images, texts, {.page = choice_ == PageChoice::given ? taught_ : 0});
  }
}

void NeuronLearner::endStream() {
  if (apart()) {
    for (Neuron& neuron : neurons_) neuron.flush();
  } else {
    step_.page = neurons_.front().flush().page;
  }
  if (choice_ != PageChoice::merged) return;
  step_.page += pagesBefore(taught_);
  for (size_t i = 1; i < neurons_.size(); ++i) neurons_.front().merge(neurons_[i]);
  neurons_.erase(neurons_.begin() + 1, neurons_.end());
  choice_ = PageChoice::found;
}

void NeuronLearner::beginTest(size_t world) { tested_ = slotOf(world); }

Neuron& NeuronLearner::answering() { return neurons_[apart() ? tested_ : 0]; }

std::vector<size_t> NeuronLearner::classify(ConstView images) {
  std::vector<size_t> answers = answering().classify(images);
  for (size_t& answer : answers) answer = std::stoul(answering().labels()[answer]);
  return answers;
}

std::vector<Guess> NeuronLearner::guess(ConstView images) {
  std::vector<Guess> guesses;
  if (!answering().settings().charts) return guesses;  // A lookup table has no vote to calibrate.
  for (const Answer& answer : answering().predictTop(images, 0)) {
    guesses.push_back({std::stoul(answering().labels()[answer.label]), answer.probability});
  }
  return guesses;
}

std::vector<size_t> NeuronLearner::classifyExhaustively(ConstView images) {
  answering().setExhaustive(true);
  std::vector<size_t> answers = classify(images);
  answering().setExhaustive(exhaustive_);
  return answers;
}

size_t NeuronLearner::floats() const {
  size_t sum = 0;
  for (const Neuron& neuron : neurons_) sum += neuron.floats();
  return sum;
}

size_t NeuronLearner::bytes() const {
  size_t sum = 0;
  for (const Neuron& neuron : neurons_) sum += static_cast<size_t>(neuron.savedSize());
  return sum;
}

size_t NeuronLearner::pagesBefore(size_t neuron) const {
  size_t sum = 0;
  for (size_t i = 0; i < neuron; ++i) sum += neurons_[i].pages();
  return sum;
}

std::optional<Paging> NeuronLearner::paging() const {
  const size_t current = apart() ? taught_ : 0;
  return Paging{.page = pagesBefore(current) + step_.page,
                .pages = pagesBefore(neurons_.size()),
                .familiarity = step_.familiarity,
                .weights = neurons_[current].termWeights()};
}

}  // namespace atlas
