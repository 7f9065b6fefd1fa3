#include "atlas/math/threads.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#ifndef __EMSCRIPTEN__
#include <pthread.h>
#endif

namespace atlas {
namespace {

using Task = std::function<void(size_t)>;

thread_local const Cancellation* cancellation = nullptr;

void runOne(const Task& task, size_t i) {
  checkCancellation();
  task(i);
}

void runAlone(size_t count, const Task& task) {
  for (size_t i = 0; i < count; ++i) runOne(task, i);
}

#ifdef __EMSCRIPTEN__

struct Pool {
  static void resize(size_t /*count*/) {}
  static size_t size() { return 1; }
  static void run(size_t count, const Task& task) { runAlone(count, task); }
};

Pool pool() { return {}; }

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
  explicit Pool(size_t size) : size_(size) {}

  size_t size() const { return size_; }

  void resize(size_t count) {
    while (busy_.exchange(true)) std::this_thread::yield();
    stop();
    stopping_ = false;
    size_ = std::max<size_t>(count, 1);
    busy_ = false;
  }

  void run(size_t count, const Task& task) {
    if (count < 2 || size_ < 2 || busy_.exchange(true)) return runAlone(count, task);
    startWorkers();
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
  void startWorkers() {
    try {
      while (workers_.size() + 1 < size_) {
        workers_.emplace_back([this, round = round_.load()] { serve(round); });
      }
    } catch (const std::exception&) {
      size_ = workers_.size() + 1;  // The system allows no more, and fewer give the same result.
    }
  }

  void work() {
    try {
      for (size_t i = next_++; i < count_; i = next_++) runOne(*task_, i);
    } catch (...) {
      next_ = count_;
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
  std::atomic<size_t> size_;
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

/// It is never destroyed, since other threads may still use it while the program exits.
Pool& pool() {
  alignas(Pool) static std::array<std::byte, sizeof(Pool)> storage;
  static Pool* instance = [] {
    // A forked child has none of the workers, so it abandons their pool for a new one.
    pthread_atfork(nullptr, nullptr, [] {
      const size_t size = instance->size();
      instance = new (storage.data()) Pool(size);
    });
    return new (storage.data()) Pool(1);
  }();
  return *instance;
}

#endif

}  // namespace

Cancellation::Cancellation(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(cancellation, this)) {}

Cancellation::~Cancellation() { cancellation = outer_; }

void checkCancellation() {
  if (cancellation != nullptr) cancellation->check();
}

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
