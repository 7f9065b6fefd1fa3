#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

template <typename Work>
double secondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The least that `measure` returns. Other programs only ever add to a time.
template <typename Measure>
double leastOf(size_t repeats, const Measure& measure) {
  double least = measure();
  for (size_t i = 1; i < repeats; ++i) least = std::min(least, measure());
  return least;
}
