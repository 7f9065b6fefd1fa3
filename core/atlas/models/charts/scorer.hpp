#pragma once

#include "atlas/input/random_code.hpp"
#include "atlas/memory/atlas.hpp"

namespace atlas {

/// What a scorer may read. It outlives the scorer.
struct Knowledge {
  const Atlas& atlas;
  const RandomCode& code;
  /// The examples that wait to be learned.
  ChartPage waiting{};
  /// Set while the vote calibrates: these pages are enough, and they are about to change.
  Rows calibrationPages{};

  size_t classes() const { return atlas.classes(); }
  bool calibrating() const { return !calibrationPages.empty(); }
  /// The atlas's pages, and then that of the waiting examples.
  size_t pages() const { return atlas.pages() + 1; }
  const ChartPage& page(size_t index) const {
    return index + 1 < pages() ? atlas.page(index) : waiting;
  }
};

struct ChartQuery : Query {
  ConstView codes{};   ///< Empty unless they are already known.
  ConstRow weights{};  ///< The vote's, for the scorer's own terms.
  /// The scorer's own terms and `weights` give the probabilities, so it can tell what is unlikely.
  bool votesAlone = false;

  bool mayGuessUnlikely() const { return votesAlone && mayGuess(); }
};

/// Measures the terms of the landmarks and the charts, and finds each class's best page.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual void score(const ChartQuery& query, const TermColumns& out) const = 0;
  /// A shortcut for a scorer that votes alone: the best classes, without all the evidence. Returns
  /// false if it has none.
  virtual bool classify(const ChartQuery& query, std::span<size_t> labels) const = 0;
};

}  // namespace atlas
