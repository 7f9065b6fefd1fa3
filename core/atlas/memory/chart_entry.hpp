#pragma once

#include <optional>

#include "atlas/memory/chart.hpp"
#include "atlas/memory/distance_stats.hpp"
#include "atlas/memory/landmarks.hpp"
#include "atlas/model/entry.hpp"

namespace atlas {

struct Clumps;

/// One class on one page, as landmarks and a chart. Copying one is cheap.
class ChartEntry final : public Entry {
 public:
  using Shape = EntryShape;

  explicit ChartEntry(const Shape& shape);

  size_t floats() const override {
    return landmarks().floats() + (chart() ? chart()->floats() : 0);
  }
  size_t landmarkCount() const override { return landmarks().size(); }
  /// Null in a lookup table.
  size_t directionCount() const override { return chart() != nullptr ? chart()->rank() : 0; }
  const Chart* chart() const override {
    const std::optional<Chart>& own = memory_->chart;
    return own ? &*own : nullptr;
  }
  const Landmarks& landmarks() const { return memory_->landmarks; }
  /// How far the class's examples usually lie from its landmarks.
  const DistanceStats& usual() const { return memory_->usual; }
  /// A landmark as an encoded row. Empty in the random code, which has no inverse.
  std::vector<float> landmarkAsRow(size_t index) const;

  /// The distance to a landmark on the chart is the whole one: off the chart, then along it.
  std::vector<Nearest> nearest(const Batch& batch, std::span<const size_t> rows) const;
  float distanceTo(const Batch& batch, size_t row) const override {
    return nearest(batch, {&row, 1}).front().distance;
  }
  float surprise(float distance) const override {
    return usual().count() > 0 ? usual().surprise(distance) : 0;
  }
  std::optional<float> distanceToMean(ConstRow row) const override;

  /// Learns those rows. `nearest`, for the whole batch, spares a search and may be empty.
  void learn(const Batch& batch, std::span<const size_t> rows,
             const std::vector<Nearest>& nearest = {});
  /// Becomes one entry for the examples of both. They must have charts.
  void merge(const ChartEntry& other);

  void write(Writer& out) const override;
  void read(Reader& in, const Shape& shape);
  /// What scoring has derived from the landmarks. It is dropped when the entry changes.
  template <typename Make>
  const Clumps& clumps(const Make& make) const {
    return memory_.cache(make);
  }

 private:
  struct Memory {
    std::optional<Chart> chart;
    Landmarks landmarks;
    DistanceStats usual;
  };

  bool onChart() const { return landmarks().space() == LandmarkSpace::chart; }
  void absorb(const Batch& batch, const std::vector<Nearest>& nearest);

  CopyOnWrite<Memory, Clumps> memory_;
};

}  // namespace atlas
