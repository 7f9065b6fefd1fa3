#pragma once

#include "atlas/forking/fork_policy.hpp"
#include "atlas/input/encoder.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/scorers.hpp"
#include "atlas/scoring/novelty_threshold.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

/// All that a neuron is. A neuron never changes its state: it changes a copy, which shares the
/// parts left alone, and takes that copy only once the call has succeeded. So the functions here
/// may throw half-way.
struct Neuron::State {
  explicit State(const Settings& chosen);

  // In learning.cpp.
  std::vector<Label> addLabels(std::span<const std::string> texts);
  Step learn(BatchView examples);
  Step learnOnPage(size_t page, ConstView inputs, std::span<const std::string> labels,
                   ConstRow weights);
  Step flush();

  // In answering.cpp.
  void checkRows(ConstView inputs) const;
  /// Throws if it has learned nothing.
  const Scorers& scorers() const;
  /// A page made of the examples that wait in the window.
  const Page& draftPage() const;
  Answer answerFrom(const Scorers& scorers, const RowEvidence& evidence, ConstRow row) const;

  // In editing.cpp.
  void dropUnusedLabels();

  // In tables.cpp.
  /// Adds the other's columns to its own, and puts the other's pages in their order.
  void mergeColumns(State& other);
  void explainColumns(const RowEvidence& evidence, Label label, Explanation& why) const;

  // In file.cpp.
  void write(Writer& out) const;
  static State read(Reader& in);

  CopyOnWrite<Settings> settings;
  Polymorphic<Encoder> encoder;
  RandomCode code;
  Polymorphic<ForkPolicy> forkRule;
  Atlas atlas;
  CopyOnWrite<Vote> vote;
  NoveltyThreshold novelty;
  TableFit table;
  Lazy<Page> cachedDraftPage;
  Lazy<Scorers> cachedScorers;

 private:
  Step observe(std::vector<Batch> batches);
  Step followForkRule(bool last);
  Step endWarmUp(ConstView upcoming);
  /// Opens the page for examples with these labels, whatever the fork rule would say.
  Step turnTo(size_t page, std::span<const std::string> labels);
  Step learnOnOpenPage(BatchView examples);
  Step carryOut(Decision decision);
  void calibrate(const Lesson& lesson);
};

/// The vote alone: the ranking, before familiarity has had its say.
Answer ballot(const Scorers& scorers, const RowEvidence& evidence);

/// Throws unless there are as many labels as rows.
void checkOneLabelEach(ConstView inputs, size_t labels);

}  // namespace atlas
