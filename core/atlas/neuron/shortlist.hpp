#pragma once

#include <optional>
#include <span>
#include <vector>

#include "atlas/neuron/page.hpp"

namespace atlas {

/// Says which pages could matter for an input. Each page has a sketch: one small chart over all
/// its classes. Pages with the same labels are rivals, and a page is skipped when its sketch
/// leaves far more unexplained than a rival's does. Sketches are derived from the pages alone.
class Shortlist {
 public:
  /// Brings the sketches up to date.
  void refresh(const Settings& settings, std::span<const Page* const> pages);
  /// For each page, the rows that it should score. `energies` is ‖row‖². The rows are images, or
  /// codes in a lookup table.
  std::vector<Rows> choose(ConstView rows, ConstRow energies) const;

 private:
  struct Sketch {
    uint64_t revision = 0;
    std::optional<Chart> chart;
  };

  std::vector<Sketch> sketches_;
  /// Groups of two or more rival pages.
  std::vector<Rows> rivals_;
  /// The rivals' frames, transposed, side by side in the order of `rivals_`.
  Matrix frames_;
};

}  // namespace atlas
