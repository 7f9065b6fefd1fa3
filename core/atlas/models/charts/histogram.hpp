#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace atlas {

class Reader;
class Writer;

/// How a stream's latest values are distributed, for values about as wide as a standard normal's
/// with a long upper tail. Older ones fade, since the neuron keeps changing.
class Histogram {
 public:
  /// Of the usual shape, with `share` of its `count` values above `limit`.
  static Histogram withQuantile(float limit, float share, uint64_t count);

  void observe(float value);

  uint64_t count() const { return count_; }
  /// Smoothed, so that it keeps falling past the largest value.
  float shareAbove(float value) const;

  /// Each side counts by the values that it has seen.
  void merge(const Histogram& other);
  void write(Writer& out) const;
  void read(Reader& in);

 private:
  static constexpr size_t kBins = 96;

  void add(float value, float share);

  uint64_t count_ = 0;
  std::array<float, kBins> shares_{};
};

}  // namespace atlas
