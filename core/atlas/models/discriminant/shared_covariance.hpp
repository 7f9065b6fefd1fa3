#pragma once

#include <span>
#include <vector>

#include "atlas/math/discriminant.hpp"
#include "atlas/math/packed_symmetric.hpp"
#include "atlas/memory/atlas.hpp"

namespace atlas {

/// How examples vary around their class's mean, summed over all classes and pages. A sum merges
/// exactly, but cannot give back one page's part.
class SharedCovariance {
 public:
  /// Call before the page learns the batch.
  void observe(const ChartPage& page, const Batch& batch);
  void merge(const SharedCovariance& other);
  size_t floats() const { return scatter_.floats(); }

  /// With a mean for each entry of each page, in order. It uses the covariance up.
  Discriminant discriminantOf(std::span<const ChartPage> pages) &&;

  void write(Writer& out) const;
  void read(Reader& in, size_t features);

 private:
  double weight_ = 0;  ///< Of all examples.
  PackedSymmetric scatter_;
};

}  // namespace atlas
