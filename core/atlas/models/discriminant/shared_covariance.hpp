#pragma once

#include <span>
#include <vector>

#include "atlas/math/discriminant.hpp"
#include "atlas/math/packed_symmetric.hpp"
#include "atlas/models/discriminant/class_samples.hpp"

namespace atlas {

/// How examples vary around their class's mean, summed over all classes and pages.
class SharedCovariance {
 public:
  /// Of the samples alone, around the means of their entries.
  static SharedCovariance of(const ClassSamples& samples, const Atlas& atlas);

  /// Call before the page learns the batch.
  void observe(const ChartPage& page, const Batch& batch);
  void merge(const SharedCovariance& other);
  /// The samples must be exact.
  void takeOff(const ClassSamples& samples);
  size_t floats() const { return scatter_.floats(); }

  /// It uses the covariance up.
  Discriminant discriminantOf(ConstView means) &&;

  void write(Writer& out) const;
  void read(Reader& in, size_t features);

 private:
  double weight_ = 0;  ///< Of all examples.
  PackedSymmetric scatter_;
};

}  // namespace atlas
