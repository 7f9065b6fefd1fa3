#pragma once

#include "atlas/models/table/table_rows.hpp"
#include "atlas/models/table/table_vote.hpp"

namespace atlas {

/// What a table's neuron finds by testing itself. It holds out its stored rows fold by fold, and
/// derives all evidence anew from the rest, so scales and relevance are held out too.
struct TableTuning {
  TableWeights weights = kPriorTableWeights;
  int power = 1;  ///< Of a column's relevance, in the metric.
  /// Of the rows held out, in rising order.
  std::vector<float> strangeness{};

  static TableTuning of(const TablePages& table);

  /// The share of known rows that are at least as strange.
  float familiarity(float own) const;

  void write(Writer& out) const;
  static TableTuning read(Reader& in);
};

/// How strange a row is as one of the class that suits it best.
inline float leastStrangeness(const RowEvidence& evidence) {
  return std::ranges::min(evidence.matches, {}, &Match::distance).distance;
}

}  // namespace atlas
