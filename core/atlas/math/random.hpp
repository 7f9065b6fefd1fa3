#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace atlas {

/// SplitMix64, with its own distributions: the standard library's differ between platforms.
/// Saved neurons regenerate their projection from a seed, so these sequences must never change.
class Random {
 public:
  /// Each `stream` of one seed is an independent sequence.
  explicit Random(uint64_t seed, uint64_t stream = 0);

  uint64_t next();
  /// In [0, 1).
  double uniform();
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, bound).
  size_t below(size_t bound) { return static_cast<size_t>(next() % bound); }
  /// Standard normal, by Box–Muller.
  float gaussian();

  /// Fisher–Yates.
  template <typename T>
  void shuffle(std::span<T> items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }
  std::vector<size_t> permutation(size_t size);

 private:
  uint64_t state_;
};

}  // namespace atlas
