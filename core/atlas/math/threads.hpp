#pragma once

#include <cstddef>
#include <functional>

namespace atlas {

/// How many threads `parallelFor` uses, the caller's included: one until this is called, and
/// always one in WebAssembly. Results never depend on it. The threads start when they are first
/// needed, and anew in the child of a `fork`.
void setThreads(size_t count);
size_t threads();

/// Runs task(0) … task(count − 1) in any order and waits for them. If one throws, no more begin,
/// and it rethrows. While the threads are busy with another call, the caller does all the work.
void parallelFor(size_t count, const std::function<void(size_t)>& task);

/// A good `most` for light work on each row: enough to be worth a thread, and still in the cache.
constexpr size_t kRowsPerTask = 144;

/// Cuts [0, count) into runs of at most `most`, evenly among the threads: task(first, size).
void parallelRuns(size_t count, size_t most, const std::function<void(size_t, size_t)>& task);

/// While it lives, the thread that made it calls `check` before each task that it runs for
/// `parallelFor`. To cancel a long call, as on Ctrl-C, `check` throws.
class Cancellation {
 public:
  explicit Cancellation(std::function<void()> check);
  Cancellation(const Cancellation&) = delete;
  Cancellation& operator=(const Cancellation&) = delete;
  ~Cancellation();

  void check() const { check_(); }

 private:
  std::function<void()> check_;
  const Cancellation* outer_;
};

/// The same check, for a long loop that has no tasks.
void checkCancellation();

}  // namespace atlas
