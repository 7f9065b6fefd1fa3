#include "atlas/math/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace atlas {
namespace {

using Task = std::function<void(size_t)>;

void runAlone(size_t count, const Task& task) {
  for (size_t i = 0; i < count; ++i) task(i);
}

#ifdef __EMSCRIPTEN__

struct Pool {
  static void resize(size_t /*count*/) {}
  static size_t size() { return 1; }
  static void run(size_t count, const Task& task) { runAlone(count, task); }
};

#else

/// A learning step hands out work every hundred microseconds or so, less than it takes to wake
/// a sleeping thread. So a thread with nothing to do stays awake for a while first.
template <typename T>
void awaitChange(const std::atomic<T>& value, T old) {
  for (int turn = 0; turn < 2000 && value.load() == old; ++turn) std::this_thread::yield();
  value.wait(old);
}

class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { stop(); }

  size_t size() const { return size_; }

  void resize(size_t count) {
    while (busy_.exchange(true)) std::this_thread::yield();
    stop();
    stopping_ = false;
    while (workers_.size() + 1 < count) {
      workers_.emplace_back([this, round = round_.load()] { serve(round); });
    }
    size_ = workers_.size() + 1;
    busy_ = false;
  }

  void run(size_t count, const Task& task) {
    if (count < 2 || size_ < 2 || busy_.exchange(true)) return runAlone(count, task);
    task_ = &task;
    count_ = count;
    next_ = 0;
    open_ = true;
    ++round_;
    round_.notify_all();
    work();
    // A worker that has not joined by now is not waited for: it may not even have a core.
    open_ = false;
    for (unsigned inside = inside_; inside != 0; inside = inside_) awaitChange(inside_, inside);
    const std::exception_ptr failure = std::exchange(failure_, nullptr);
    busy_ = false;
    if (failure) std::rethrow_exception(failure);
  }

 private:
  void work() {
    try {
      for (size_t i = next_++; i < count_; i = next_++) (*task_)(i);
    } catch (...) {
      const std::scoped_lock lock(failing_);
      failure_ = std::current_exception();
    }
  }

  void serve(unsigned round) {
    while (!stopping_) {
      awaitChange(round_, round);
      round = round_;
      ++inside_;
      if (open_) work();
      --inside_;
      inside_.notify_one();
    }
  }

  void stop() {
    stopping_ = true;
    ++round_;
    round_.notify_all();
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
  }

  std::vector<std::thread> workers_;
  std::atomic<size_t> size_ = 1;
  std::atomic<bool> busy_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> open_ = false;
  std::atomic<unsigned> round_ = 0;
  std::atomic<unsigned> inside_ = 0;
  std::atomic<size_t> next_ = 0;
  const Task* task_ = nullptr;
  size_t count_ = 0;
  std::mutex failing_;
  std::exception_ptr failure_;
};

#endif

Pool& pool() {
  static Pool instance;
  return instance;
}

}  // namespace

void setThreads(size_t count) { pool().resize(count); }

size_t threads() { return pool().size(); }

void parallelFor(size_t count, const Task& task) { pool().run(count, task); }

void parallelRuns(size_t count, size_t most, const std::function<void(size_t, size_t)>& task) {
  constexpr size_t kLeast = 8;
  size_t runs = (count + most - 1) / most;
  if (count >= kLeast * threads()) runs = (runs + threads() - 1) / threads() * threads();
  parallelFor(runs, [&](size_t run) {
    const size_t extra = count % runs;
    task(run * (count / runs) + std::min(run, extra), count / runs + (run < extra ? 1 : 0));
  });
}

}  // namespace atlas
