#pragma once

#include <cstddef>
#include <functional>

namespace atlas {

/// How many threads `parallelFor` uses, the caller's included: one until this is called, and
/// always one in WebAssembly. Results never depend on it.
void setThreads(size_t count);
size_t threads();

/// Runs task(0) … task(count − 1) in any order and waits for them. It rethrows an exception of
/// theirs. While the threads are busy with another call, the caller does all the work itself.
void parallelFor(size_t count, const std::function<void(size_t)>& task);

/// A good `most` for light work on each row: enough to be worth a thread, and still in the cache.
constexpr size_t kRowsPerTask = 144;

/// Cuts [0, count) into runs of at most `most`, evenly among the threads: task(first, size).
void parallelRuns(size_t count, size_t most, const std::function<void(size_t, size_t)>& task);

}  // namespace atlas
