#include "atlas/streams/runner.hpp"

#include <algorithm>
#include <chrono>

#include "atlas/streams/draws.hpp"

namespace atlas {
namespace {

constexpr size_t kTestBatch = 1000;
constexpr size_t kCalibrationSample = 10000;
/// For the progress shown: about what the final test takes of a whole run.
constexpr double kTestShare = 0.15;

double ratio(size_t part, size_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<size_t>(whole, 1));
}

template <typename Work>
void timed(double& seconds, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Runner {
 public:
  Runner(const Stream& stream, Learner& learner, const RunOptions& options)
      : stream_(stream), learner_(learner), options_(options), tasks_(stream.tasks.size()) {}

  Run run() {
    for (size_t t = 0; t < tasks_; ++t) {
      teach(t);
      if (t + 1 == tasks_) timed(run_.learnSeconds, [&] { learner_.endStream(); });
      if (options_.matrixSample > 0) run_.matrix.push_back(accuracies(t, options_.matrixSample));
      if (options_.curveSample > 0) {
        run_.curve.push_back(mean(accuracies(t, shareOf(options_.curveSample, t + 1))));
      }
    }
    for (size_t t = 0; t < tasks_; ++t) {
      run_.taskAccuracies.push_back(accuracy(t, SIZE_MAX, run_.scoreSeconds));
      report(1 - kTestShare + kTestShare * ratio(t + 1, tasks_));
    }
    run_.floats = learner_.floats();
    run_.bytes = learner_.bytes();
    if (const std::optional<Paging> paging = learner_.paging()) {
      judge_.observe(*paging);
      run_.pages = paging->pages;
      run_.forks = judge_.verdict();
      measureCalibration();
      if (options_.shortcutSample > 0) checkShortcuts();
    }
    return run_;
  }

 private:
  static size_t shareOf(size_t sample, size_t tasks) { return (sample + tasks - 1) / tasks; }

  void report(double done) const {
    if (options_.progress) options_.progress(done);
  }

  void teach(size_t t) {
    const Examples examples = stream_.tasks[t].training();
    const Boundary boundary{stream_.tasks[t].world, [&](const BatchVisitor& visit) {
                              stream_.forEachBatch(examples, options_.batch, visit);
                            }};
    timed(run_.learnSeconds, [&] { learner_.beginTask(boundary); });
    size_t done = 0;
    stream_.forEachBatch(examples, options_.batch, [&](ConstView images, LabelSpan labels) {
      timed(run_.learnSeconds, [&] { learner_.learn(images, labels); });
      const size_t before = done;
      for (; done < before + labels.size(); ++done) {
        const size_t world = stream_.sources[examples[done].source].world;
        judge_.see(world, done == 0 && world == boundary.world);
      }
      taught_ += labels.size();
      if (const std::optional<Paging> paging = learner_.paging()) {
        judge_.observe(*paging);
        const auto points = [&](size_t at) { return at * options_.tracePoints / examples.size(); };
        if (points(done) > points(before)) run_.trace.push_back({taught_, t, *paging});
      }
      const double tasksDone = static_cast<double>(t) + ratio(done, examples.size());
      report((1 - kTestShare) * tasksDone / static_cast<double>(tasks_));
    });
    timed(run_.learnSeconds, [&] { learner_.endTask(boundary); });
  }

  /// A task's sample is the same every time and for every seed, and another for each task.
  void forEachTestBatch(size_t t, size_t sample, const BatchVisitor& visit) {
    Examples examples = stream_.tasks[t].test();
    if (sample < examples.size()) {
      draws(0, Draw::order, t).shuffle(std::span(examples));
      examples.resize(sample);
    }
    learner_.beginTest(stream_.tasks[t].world);
    stream_.forEachBatch(examples, kTestBatch, visit);
  }

  double accuracy(size_t t, size_t sample, double& seconds) {
    if (taught_ == 0) return 0;
    size_t right = 0;
    size_t count = 0;
    forEachTestBatch(t, sample, [&](ConstView images, LabelSpan labels) {
      timed(seconds, [&] { right += countRight(learner_.classify(images), labels); });
      count += labels.size();
    });
    return ratio(right, count);
  }

  std::vector<double> accuracies(size_t last, size_t sample) {
    std::vector<double> row(last + 1);
    double untimed = 0;
    for (size_t t = 0; t <= last; ++t) row[t] = accuracy(t, sample, untimed);
    return row;
  }

  void forEachSampledBatch(size_t sample, const BatchVisitor& visit) {
    for (size_t t = 0; t < tasks_; ++t) forEachTestBatch(t, shareOf(sample, tasks_), visit);
  }

  void measureCalibration() {
    std::vector<Guess> guesses;
    std::vector<size_t> truth;
    forEachSampledBatch(kCalibrationSample, [&](ConstView images, LabelSpan labels) {
      for (const Guess& guess : learner_.guess(images)) guesses.push_back(guess);
      truth.insert(truth.end(), labels.begin(), labels.end());
    });
    if (!guesses.empty()) run_.calibrationError = calibrationError(guesses, truth);
  }

  void checkShortcuts() {
    ShortcutCheck check;
    forEachSampledBatch(options_.shortcutSample, [&](ConstView images, LabelSpan) {
      const std::vector<size_t> reference = learner_.classifyExhaustively(images);
      check.checked += reference.size();
      check.changed += reference.size() - countRight(reference, learner_.classify(images));
    });
    if (check.checked > 0) run_.shortcuts = check;
  }

  const Stream& stream_;
  Learner& learner_;
  const RunOptions& options_;
  size_t tasks_;
  size_t taught_ = 0;
  ForkJudge judge_;
  Run run_;
};

}  // namespace

Run run(const Stream& stream, Learner& learner, const RunOptions& options) {
  return Runner(stream, learner, options).run();
}

size_t countRight(LabelSpan answers, LabelSpan truth) {
  size_t right = 0;
  for (size_t i = 0; i < answers.size(); ++i) right += answers[i] == truth[i] ? 1 : 0;
  return right;
}

}  // namespace atlas
