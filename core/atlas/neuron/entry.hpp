#pragma once

#include <optional>
#include <vector>

#include "atlas/neuron/batch.hpp"
#include "atlas/neuron/chart.hpp"
#include "atlas/neuron/landmarks.hpp"
#include "atlas/neuron/settings.hpp"
#include "atlas/neuron/usual.hpp"

namespace atlas {

/// One class on one page: its landmarks and its chart.
class Entry {
 public:
  Entry(const Settings& settings, Label label);

  Label label() const { return label_; }
  void relabel(Label label) { label_ = label; }
  uint64_t examples() const { return examples_; }
  size_t floats() const { return landmarks_.floats() + (chart_ ? chart_->floats() : 0); }
  /// Null in a lookup table.
  const Chart* chart() const { return chart_ ? &*chart_ : nullptr; }
  const Landmarks& landmarks() const { return landmarks_; }
  const Usual& usual() const { return usual_; }

  /// The distance to a landmark on the chart is the whole one: off the chart, then along it.
  std::vector<Nearest> nearest(const Batch& batch, std::span<const size_t> rows) const;
  /// Learns those rows. `nearest`, for the whole batch, spares a search and may be empty.
  void learn(const Batch& batch, std::span<const size_t> rows, const std::vector<Nearest>& nearest);

  void write(Writer& out) const;
  void read(Reader& in);

 private:
  bool onChart() const { return space_ == LandmarkSpace::chart; }
  void absorb(const Batch& batch, const std::vector<Nearest>& nearest);

  Label label_;
  LandmarkSpace space_;
  uint64_t examples_ = 0;
  std::optional<Chart> chart_;
  Landmarks landmarks_;
  Usual usual_;
};

}  // namespace atlas
