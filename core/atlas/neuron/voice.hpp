#pragma once

#include "atlas/neuron/state.hpp"

namespace atlas {

/// The pages of one meaning, as a neuron without `follow` that has nothing else.
struct Neuron::State::Voice {
  Voice(const State& whole, size_t meaning);

  /// Whether its pages have no class, so that it cannot be asked.
  bool mute() const { return excerpt.labels.empty(); }
  /// On an encoded row, over the whole neuron's `classes` labels.
  Opinion opinionOn(ConstRow row, size_t classes) const;
  Opinion opinionFrom(const RowEvidence& evidence, size_t classes) const;
  /// Gives the evidence the whole neuron's page numbers.
  void renumber(Evidence& evidence) const;

  Excerpt excerpt;
  State state;
};

}  // namespace atlas
