#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/neuron/summary.hpp"

namespace atlas {

/// Class numbers, counted from 0.
using LabelSpan = std::span<const size_t>;
using BatchVisitor = std::function<void(ConstView images, LabelSpan labels)>;

/// What a method that needs task boundaries is told at one.
struct Boundary {
  size_t world = 0;
  /// Goes through the task's training data once more.
  std::function<void(const BatchVisitor&)> revisit;
};

/// The state of a learner that keeps pages, after its latest batch.
struct Paging {
  size_t page = 0;
  size_t pages = 0;
  float familiarity = 0;
  std::vector<TermWeight> weights{};
};

struct Guess {
  size_t label;
  float probability;
};

/// The neuron and every baseline, as the runner and the page see them.
class Learner {
 public:
  Learner() = default;
  Learner(const Learner&) = delete;
  Learner(Learner&&) = delete;
  Learner& operator=(const Learner&) = delete;
  Learner& operator=(Learner&&) = delete;
  virtual ~Learner() = default;

  virtual void learn(ConstView images, LabelSpan labels) = 0;
  /// Needs at least one batch learned.
  virtual std::vector<size_t> classify(ConstView images) = 0;
  /// The numbers kept between tasks, counted as the article does.
  virtual size_t floats() const = 0;
  virtual size_t bytes() const { return floats() * sizeof(float); }

  // Only methods that are defined with task labels listen to these three.
  virtual void beginTask(const Boundary& /*task*/) {}
  virtual void endTask(const Boundary& /*task*/) {}
  virtual void beginTest(size_t /*world*/) {}
  virtual void endStream() {}

  // What only some learners can tell. The others return nothing.
  virtual std::optional<Paging> paging() const { return {}; }
  virtual std::vector<Guess> guess(ConstView /*images*/) { return {}; }
  virtual std::vector<size_t> classifyExhaustively(ConstView /*images*/) { return {}; }
};

/// The column of each row's highest score.
inline std::vector<size_t> bestOfEachRow(ConstView scores) {
  std::vector<size_t> best(scores.rows());
  for (size_t i = 0; i < best.size(); ++i) {
    const ConstRow row = scores[i];
    best[i] = static_cast<size_t>(std::ranges::max_element(row) - row.begin());
  }
  return best;
}

}  // namespace atlas
