#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "atlas/streams/learner.hpp"
#include "atlas/streams/metrics.hpp"
#include "atlas/streams/stream.hpp"

namespace atlas {

/// A sample of 0 leaves its measure out.
struct RunOptions {
  size_t batch = 128;
  /// Test images of each task, for the matrix.
  size_t matrixSample = 0;
  /// Test images of all tasks so far together, for the curve.
  size_t curveSample = 0;
  /// Test images of all tasks together, for comparing with exhaustive scoring.
  size_t shortcutSample = 0;
  /// Points of the trace in each task.
  size_t tracePoints = 1;
  /// Hears the share of the run that is done.
  std::function<void(double)> progress;
};

struct TracePoint {
  size_t examples;
  size_t task;
  Paging paging;
};

struct ShortcutCheck {
  size_t checked = 0;
  size_t changed = 0;
};

struct Run {
  /// On each whole test set, after the last task.
  std::vector<double> taskAccuracies;
  size_t floats = 0;
  size_t bytes = 0;
  size_t pages = 0;
  double learnSeconds = 0;
  double scoreSeconds = 0;
  AccuracyMatrix matrix;
  /// After each task, the accuracy over the tasks so far.
  std::vector<double> curve;
  std::vector<TracePoint> trace;
  std::optional<Forks> forks;
  std::optional<double> calibrationError;
  std::optional<ShortcutCheck> shortcuts;

  double accuracy() const { return mean(taskAccuracies); }
};

/// Teaches the learner the whole stream, and measures it.
Run run(const Stream& stream, Learner& learner, const RunOptions& options);

/// How many of the answers are right.
size_t countRight(LabelSpan answers, LabelSpan truth);

}  // namespace atlas
