#pragma once

#include <vector>

#include "atlas/math/rounded_matrix.hpp"
#include "atlas/memory/atlas.hpp"

namespace atlas {

/// Says which pages could matter for an input. Each page has a sketch: one small chart over all
/// its classes. Pages with the same labels are rivals, and a page is skipped when its sketch
/// leaves far more unexplained than a rival's does.
class Shortlist {
 public:
  /// It lasts until the atlas's pages change.
  static const Shortlist& of(const Atlas& atlas);

  /// For each page, the rows that it should score. `energies` is ‖row‖². In a lookup table the
  /// rows are codes.
  std::vector<Rows> choose(ConstView rows, ConstRow energies) const;

 private:
  explicit Shortlist(const Atlas& atlas);

  /// For each page. Null for one without a rival.
  std::vector<const Chart*> sketches_;
  /// Groups of two or more rival pages.
  std::vector<Rows> rivals_;
  /// The rivals' sketches, transposed, side by side in the order of `rivals_`.
  RoundedMatrix frames_;
};

}  // namespace atlas
