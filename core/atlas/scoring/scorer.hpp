#pragma once

#include <memory>
#include <span>
#include <vector>

#include "atlas/input/example_queue.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/memory/atlas.hpp"
#include "atlas/scoring/evidence.hpp"
#include "atlas/scoring/table_fit.hpp"

namespace atlas {

/// What a scorer may read: a snapshot, which outlives the scorer.
struct Knowledge {
  Atlas atlas;
  RandomCode code;
  /// The examples that wait to be learned, and a page made of them alone. Embeddings need no such
  /// page, and get an empty one.
  ExampleQueue waiting{};
  Page draft{};
  TableFit table{};
  /// Set while the vote calibrates: these pages are enough, and they are about to change.
  Rows calibrationPages{};

  size_t classes() const { return atlas.labels->size(); }
  bool calibrating() const { return !calibrationPages.empty(); }
  /// The atlas's pages, and then the draft.
  size_t pages() const { return atlas.pages->size() + 1; }
  const Page& page(size_t index) const { return index + 1 < pages() ? atlas.page(index) : draft; }
};

/// Encoded rows to score.
struct Query {
  ConstView rows;
  ConstView codes{};        ///< Empty unless they are already known.
  ConstRow weights{};       ///< The vote's, for the scorer's own terms.
  bool exhaustive = false;  ///< Take no shortcut.
  bool precise = false;     ///< Pages may be skipped, but nothing may be guessed or rounded.
  bool occasional = false;  ///< Too rare to be worth a cache of its own.
  /// The scorer's own terms and `weights` give the probabilities, so it can tell what is unlikely.
  bool votesAlone = false;

  bool mayGuess() const { return votesAlone && !exhaustive && !precise; }
};

/// Measures one or more terms of evidence. docs/architecture.md shows how to add one.
///
/// A scorer is made from the `Knowledge` at the first answer after a lesson, so its constructor is
/// the place to derive what all answers share. Several threads may use it at once.
class Scorer {
 public:
  virtual ~Scorer() = default;

  /// The scorer for the same pages and more waiting examples. It must answer exactly as a new one
  /// does. Null if a new one is as cheap.
  virtual std::unique_ptr<Scorer> continued(const Knowledge& /*later*/) const { return nullptr; }

  virtual void score(const Query& query, const TermColumns& out) const = 0;
  /// A shortcut for a scorer that votes alone: the best classes, without all the evidence. Returns
  /// false if it has none.
  virtual bool classify(const Query& /*query*/, std::span<size_t> /*labels*/) const {
    return false;
  }

  /// For a scorer that votes alone: the log-odds of a class over one that it leads by this score.
  virtual double logOdds(double lead) const { return lead; }

  // A scorer that tests itself on examples held out of its knowledge can tell these two.

  /// The weights of its terms, in place of the vote's.
  virtual std::vector<float> fittedWeights() const { return {}; }
  /// The share of known inputs that fit worse than this one. Only the first scorer is asked.
  virtual std::optional<float> familiarity(const RowEvidence& /*evidence*/) const {
    return std::nullopt;
  }
};

}  // namespace atlas
