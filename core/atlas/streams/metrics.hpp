#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "atlas/streams/learner.hpp"

namespace atlas {

double mean(std::span<const double> values);
/// The sample standard deviation, and 0 for a single value.
double standardDeviation(std::span<const double> values);

/// R[t][i], for i ≤ t: the accuracy on task i after task t.
using AccuracyMatrix = std::vector<std::vector<double>>;

/// The mean over i < T of R[T][i] − R[i][i], with T the last task.
double backwardTransfer(const AccuracyMatrix& matrix);
/// The mean over i < T of maxₜ R[t][i] − R[T][i].
double forgetting(const AccuracyMatrix& matrix);

/// Expected calibration error: the gap between probability and accuracy, averaged over 15 bins
/// of equal width by how many guesses each holds.
double calibrationError(std::span<const Guess> guesses, LabelSpan truth);

struct Forks {
  /// Changes of page that no change of world called for, and new pages for known worlds.
  size_t spurious = 0;
  /// Changes of world that no change of page followed.
  size_t missed = 0;
  /// For each of the others, the examples it took.
  std::vector<double> delays;
};

/// Matches a learner's changes of page with the stream's changes of world.
class ForkJudge {
 public:
  /// Before an example is learned. Where worlds overlap, a new one counts from its first example.
  void see(size_t world, bool startsTask);
  /// After each batch.
  void observe(const Paging& paging);
  Forks verdict() const;

 private:
  struct Change {
    size_t at;
    bool known;
  };

  std::set<size_t> seen_;
  size_t world_ = 0;
  size_t examples_ = 0;
  std::optional<Change> unanswered_;
  size_t page_ = 0;
  size_t pages_ = 1;
  Forks forks_;
};

}  // namespace atlas
