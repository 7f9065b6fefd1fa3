#pragma once

#include <array>
#include <set>

#include "atlas/model/place.hpp"
#include "atlas/models/charts/novelty_threshold.hpp"
#include "atlas/models/charts/vote.hpp"

namespace atlas {

/// A step of a few weights needs no more than this many examples of a lesson.
constexpr size_t kCalibrationSample = 24;

/// How an example fared at one class before it was learned.
struct Fare {
  float surprise = 0;
  bool repeat = false;
};

/// Adds some answers to the histogram of strangeness, each with its fare and its probability.
void noteStrangeness(std::span<const Fare> fares, ConstRow probabilities,
                     NoveltyThreshold& novelty);

/// The evidence on some of the examples that the vote and the familiarity were calibrated on. Both
/// mix what all classes did, so forgetting one means calibrating them again on what is left.
class Rehearsals {
 public:
  /// Keeps the evidence on a lesson for that page. `fares` are at each row's own class.
  void add(size_t page, std::span<const Label> truths, ConstRow weights,
           const EvidenceTable& evidence, std::span<const Fare> fares, const Vote& vote);
  /// Returns whether an entry has gone that bore on the calibration.
  bool move(const Moves& moves);
  void merge(const Rehearsals& other, const Moves& moves);
  /// For a file that does not have them.
  void assumeAllInvolved(const Model& model);

  /// Calibrates a new vote and a new histogram, in at most that many steps.
  void replay(uint64_t steps, Vote& vote, NoveltyThreshold& novelty) const;

  void write(Writer& out) const;
  void read(Reader& in, const Model& model);

 private:
  /// No scorer of charts has more terms.
  static constexpr size_t kTerms = 3;
  static constexpr size_t kMostContenders = 5;

  struct Contender {
    Place place;
    float nearest = 0;  ///< As `Match::distance`.
    std::array<float, kTerms> distances{};
  };
  struct Rehearsal {
    Place place;  ///< Where the row was learned.
    float weight = 1;
    Fare fare;
    /// Its own class, and then its closest rivals.
    std::vector<Contender> contenders;
  };

  void trim();
  EvidenceTable evidenceOf(const Rows& chosen, size_t terms) const;

  /// The oldest first.
  std::vector<std::shared_ptr<const Rehearsal>> kept_;
  /// The entries that were scored in any step, whether or not its rehearsals are kept.
  std::set<Place> involved_;
};

}  // namespace atlas
