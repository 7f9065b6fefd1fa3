#pragma once

#include <cstdint>

namespace atlas {

class Reader;
class Writer;

/// How far a class's examples usually lie from its nearest landmark, each measured before it was
/// learned. It is kept in logarithms, where the spread is about normal and has no unit.
class DistanceStats {
 public:
  void observe(float distance);
  /// Distances shrink as a class learns, so the one that has seen more is nearer the truth.
  void merge(const DistanceStats& other);

  uint64_t count() const { return count_; }
  /// In standard deviations above the mean. There must have been an observation.
  float surprise(float distance) const;

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  struct Moments {
    float mean = 0;
    float variance = 0;
  };

  uint64_t count_ = 0;
  /// Of the latest examples: distances shrink as the class learns.
  Moments recent_;
  /// `recent_` at its lowest, so that slow drift is noticed rather than followed.
  Moments best_;
};

/// The share of a normal distribution that lies above `surprise`.
float familiarityOf(float surprise);

}  // namespace atlas
