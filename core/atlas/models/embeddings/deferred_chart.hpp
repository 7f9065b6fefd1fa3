#pragma once

#include <memory>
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
  /// The same, without keeping it.
  Chart chartOnce() const { return parts_->weights.empty() ? parts_->learned : parts_->withHeld(); }
  /// These three are those of `chart()`, without making it.
  double weight() const { return parts_->weight; }
  double variance() const;
  float squaredDistanceToMean(ConstRow row) const;
  size_t floats() const;

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  /// A list from the newest back, so that holding one more copies none.
  struct Held {
    std::vector<float> row;
    std::shared_ptr<const Held> earlier;
  };

  struct Parts {
    Chart learned;
    std::shared_ptr<const Held> held{};
    std::vector<float> weights{};
    /// Over the learned and the held examples: Σ w, Σ w · ‖x‖² and Σ w · x.
    double weight = 0;
    double squares = 0;
    std::vector<float> sum{};

    /// The oldest first.
    std::vector<ConstRow> heldRows() const;
    Matrix heldMatrix() const;
    void hold(ConstRow row, float itsWeight);
    void count(ConstRow row, float itsWeight);
    Chart withHeld() const;
    /// Call after `learned` has changed.
    void recount();
  };

  CopyOnWrite<Parts, Chart> parts_;
};

}  // namespace atlas
