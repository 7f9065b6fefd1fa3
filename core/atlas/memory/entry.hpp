#pragma once

#include <optional>
#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/memory/chart.hpp"
#include "atlas/memory/distance_stats.hpp"
#include "atlas/memory/landmarks.hpp"
#include "atlas/memory/samples.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// One class on one page: its landmarks and its chart. Copying one is cheap.
class Entry {
 public:
  Entry(const EntryShape& shape, Label label);

  Label label() const { return label_; }
  void relabel(Label label) { label_ = label; }
  uint64_t examples() const { return memory_->examples; }
  size_t floats() const {
    return landmarks().floats() + samples().floats() + (chart() ? chart()->floats() : 0);
  }
  /// Null in a lookup table.
  const Chart* chart() const {
    const std::optional<Chart>& own = memory_->chart;
    return own ? &*own : nullptr;
  }
  /// An entry has one of these two, by its `LandmarkSpace`. The other is empty.
  const Landmarks& landmarks() const { return memory_->landmarks; }
  const Samples& samples() const { return memory_->samples; }
  size_t landmarkCount() const { return landmarks().size() + samples().size(); }
  /// How far the class's examples usually lie from its landmarks.
  const DistanceStats& usual() const { return memory_->usual; }

  /// A landmark as an encoded row. Empty in the random code, which has no inverse.
  std::vector<float> landmarkAsRow(size_t index) const;

  /// The distance to a landmark on the chart is the whole one: off the chart, then along it.
  std::vector<Nearest> nearest(const Batch& batch, std::span<const size_t> rows) const;
  /// Learns those rows. `nearest`, for the whole batch, spares a search and may be empty.
  void learn(const Batch& batch, std::span<const size_t> rows, const std::vector<Nearest>& nearest);

  void write(Writer& out) const;
  void read(Reader& in, size_t width);

 private:
  struct Memory {
    uint64_t examples;
    std::optional<Chart> chart;
    Landmarks landmarks;
    Samples samples;
    DistanceStats usual;
  };

  bool onChart() const { return landmarks().space() == LandmarkSpace::chart; }
  bool sampled() const { return landmarks().space() == LandmarkSpace::input; }
  void absorbAsSamples(const Batch& batch);
  void absorb(const Batch& batch, const std::vector<Nearest>& nearest);

  Label label_;
  CopyOnWrite<Memory> memory_;
};

}  // namespace atlas
