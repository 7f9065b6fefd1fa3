#pragma once

#include <vector>

#include "atlas/memory/chart.hpp"

namespace atlas {

/// A chart that learns its examples many at a time, and holds the latest until then. Each step of
/// incremental PCA drops a little, so fewer steps give a truer chart, and cost less. The steps fall
/// by the class's own examples, so other classes in the stream have no bearing on them.
class DeferredChart {
 public:
  DeferredChart(size_t width, size_t directions);

  /// The most rows that one with this many directions holds.
  static size_t mostHeld(size_t directions);

  void learn(ConstView rows, ConstRow weights);
  void merge(const DeferredChart& other);

  /// With the held examples learned too. It is made when first asked for.
  const Chart& chart() const;
  /// That of `chart()`, without making it.
  double variance() const;
  size_t floats() const;

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  struct Parts {
    Chart learned;
    Matrix held{};
    std::vector<float> weights{};
  };

  CopyOnWrite<Parts, Chart> parts_;
};

}  // namespace atlas
