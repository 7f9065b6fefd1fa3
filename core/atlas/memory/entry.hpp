#pragma once

#include <optional>
#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/memory/chart.hpp"
#include "atlas/memory/distance_stats.hpp"
#include "atlas/memory/landmarks.hpp"
#include "atlas/memory/row_sample.hpp"
#include "atlas/memory/sampled_class.hpp"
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
    if (sampled() != nullptr) return sampled()->floats();
    return landmarks().floats() + rowSample().floats() + (chart() ? chart()->floats() : 0);
  }
  /// Null in a lookup table.
  const Chart* chart() const {
    if (sampled() != nullptr) return &sampled()->chart.chart();
    const std::optional<Chart>& own = memory_->chart;
    return own ? &*own : nullptr;
  }
  const Landmarks& landmarks() const { return memory_->landmarks; }
  /// Null unless its landmarks are samples. Then this is all that it holds.
  const SampledClass* sampled() const {
    const std::optional<SampledClass>& own = memory_->sampled;
    return own ? &*own : nullptr;
  }
  /// Empty unless it is a table's. Then this is all that it holds.
  const RowSample& rowSample() const { return memory_->rowSample; }
  size_t landmarkCount() const {
    if (tabular()) return rowSample().size();
    return sampled() != nullptr ? sampled()->samples.size() : landmarks().size();
  }
  /// How far the class's examples usually lie from its landmarks.
  const DistanceStats& usual() const { return memory_->usual; }

  /// A landmark as an encoded row. Empty in the random code, which has no inverse.
  std::vector<float> landmarkAsRow(size_t index) const;

  /// The distance to a landmark on the chart is the whole one: off the chart, then along it.
  std::vector<Nearest> nearest(const Batch& batch, std::span<const size_t> rows) const;
  /// Learns those rows. `nearest`, for the whole batch, spares a search and may be empty.
  void learn(const Batch& batch, std::span<const size_t> rows, const std::vector<Nearest>& nearest);
  /// As `RowSample::reorderColumns`.
  void reorderColumns(std::span<const size_t> order) {
    memory_.edit().rowSample.reorderColumns(order);
  }

  void write(Writer& out) const;
  void read(Reader& in, size_t width);

 private:
  struct Memory {
    uint64_t examples;
    std::optional<Chart> chart;
    Landmarks landmarks;
    std::optional<SampledClass> sampled;
    DistanceStats usual;
    RowSample rowSample{};
  };

  bool onChart() const { return landmarks().space() == LandmarkSpace::chart; }
  bool tabular() const { return landmarks().space() == LandmarkSpace::table; }
  void absorb(const Batch& batch, const std::vector<Nearest>& nearest);

  Label label_;
  CopyOnWrite<Memory> memory_;
};

}  // namespace atlas
