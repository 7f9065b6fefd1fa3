// Figures on answers whose true labels are known.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace atlas {

/// An answer beside the truth. Labels are numbers from 0.
struct Graded {
  static constexpr uint32_t kNoAnswer = UINT32_MAX;

  uint32_t truth = 0;
  uint32_t answer = kNoAnswer;
  float probability = 0;  ///< Of the answer.
  uint32_t count = 1;     ///< The rows that it stands for.

  bool right() const { return truth == answer; }
};

/// 0 if there is no whole.
double shareOf(uint64_t part, uint64_t whole);

struct ClassScore {
  uint64_t count = 0;     ///< Rows with this label.
  uint64_t answered = 0;  ///< Rows that got it as their answer.
  uint64_t correct = 0;

  double precision() const { return shareOf(correct, answered); }
  double recall() const { return shareOf(correct, count); }
  double f1() const { return shareOf(2 * correct, count + answered); }
};

/// One for each label.
std::vector<ClassScore> classScores(std::span<const Graded> answers, size_t labels);
/// The plain mean of a figure, over the labels that are some row's truth or answer.
double macroMean(std::span<const ClassScore> classes, double (ClassScore::*figure)() const);

/// The area under the ROC curve, for answers that are all 0 or 1. Other truths are left out.
/// Nothing unless both occur.
std::optional<double> areaUnderCurve(std::span<const Graded> answers);

/// The answers with a probability in some range.
struct ProbabilityBin {
  double from = 0;
  uint64_t count = 0;
  double probability = 0;  ///< Their mean.
  double accuracy = 0;
};

struct Reliability {
  /// The expected calibration error: how far accuracy is from probability, over all bins.
  double error = 0;
  std::vector<ProbabilityBin> bins;  ///< Each is a tenth wide. Empty ones are left out.
};

Reliability reliabilityOf(std::span<const Graded> answers);

/// What it comes to if only answers from some probability on are used.
struct CoveragePoint {
  double limit = 0;
  double coverage = 0;  ///< Their share of all rows.
  double precision = 0;
};

/// At about `steps` even steps of coverage, the least first.
std::vector<CoveragePoint> coverageCurve(std::span<const Graded> answers, size_t steps);

/// Wilson's 95% interval for a share that was measured on that many independent rows.
std::pair<double, double> wilsonInterval(double share, double rows);

}  // namespace atlas
