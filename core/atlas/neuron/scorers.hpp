#pragma once

#include <memory>
#include <vector>

#include "atlas/neuron/settings.hpp"
#include "atlas/scoring/expectations.hpp"
#include "atlas/scoring/scorer.hpp"
#include "atlas/scoring/vote.hpp"

namespace atlas {

/// A vote that has learned nothing, over the terms that these settings call for.
Vote voteFor(const Settings& settings);

/// Whether the weights of an answer come from the scorers, and not from the saved vote.
bool fitsOwnWeights(const Vote& vote);

/// Whether they need the waiting examples as a page.
inline bool scoresDraft(const Settings& settings) { return settings.space != LandmarkSpace::input; }

/// The scorers that the settings call for, made for one state of a neuron.
class Scorers {
 public:
  /// While calibrating, those without a weight to calibrate are left out. `earlier`, if not
  /// null, is for the same pages and the first few of the waiting examples.
  Scorers(const Settings& settings, Vote vote, Knowledge knowledge,
          const Scorers* earlier = nullptr);
  Scorers(const Scorers&) = delete;
  Scorers& operator=(const Scorers&) = delete;
  ~Scorers() = default;

  const Knowledge& knowledge() const { return knowledge_; }
  /// With any weights that the scorers have fitted themselves.
  const Vote& vote() const { return vote_; }
  /// For a first scorer that tells no familiarity itself.
  const Expectations& expectations() const { return expectations_; }
  /// One for each class, from their costs under the vote's weights for this input.
  std::vector<double> probabilities(const RowEvidence& evidence, ConstRow costs) const;
  std::optional<float> familiarity(const RowEvidence& evidence) const {
    return members_.front().scorer->familiarity(evidence);
  }

  /// Room for the evidence on that many rows.
  EvidenceTable tableFor(size_t rows) const;
  /// Fills in the table from `firstRow` on.
  void score(Query query, EvidenceTable& table, size_t firstRow) const;
  EvidenceTable score(const Query& query) const;
  void classify(Query query, std::span<size_t> labels) const;

 private:
  struct Member {
    std::unique_ptr<const Scorer> scorer;
    size_t firstTerm;
    size_t terms;
  };

  /// Whether the vote's first weights have yet to be calibrated.
  bool untested() const;
  /// What the scores on one input are divided by, until the vote has been calibrated.
  float temperature(const RowEvidence& evidence, ConstRow costs) const;

  Vote vote_;
  Knowledge knowledge_;
  Expectations expectations_;
  std::vector<Member> members_;
  /// The scorer that turns leads into log-odds itself, if there is one.
  const Scorer* oddsFrom_ = nullptr;
};

}  // namespace atlas
