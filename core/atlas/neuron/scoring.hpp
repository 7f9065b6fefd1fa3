#pragma once

#include <span>
#include <vector>

#include "atlas/neuron/encoder.hpp"
#include "atlas/neuron/index.hpp"
#include "atlas/neuron/vote.hpp"

namespace atlas {

/// The parts of a neuron that scoring reads. The index must be fresh.
struct Scorer {
  const Atlas& atlas;
  const Encoder& encoder;
  const Vote& vote;
  const Index& index;
  /// Score every page and every class, with no shortcut.
  bool exhaustive;

  /// For each transformed image in turn, the best evidence on each class across the pages.
  std::vector<Evidence> evidence(ConstView images) const;
  /// The same from the given pages alone.
  std::vector<Evidence> evidence(const Batch& batch, const Rows& pages) const;
  /// The best class alone, which spares the landmarks of classes that the charts rule out.
  void classify(ConstView images, std::span<size_t> labels) const;
};

}  // namespace atlas
