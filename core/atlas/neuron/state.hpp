#pragma once

#include "atlas/following/contradictions.hpp"
#include "atlas/following/follower.hpp"
#include "atlas/forking/fork_policy.hpp"
#include "atlas/input/encoder.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/scorers.hpp"
#include "atlas/scoring/novelty_threshold.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

class Confusions;

/// All that a neuron is. A neuron never changes its state: it changes a copy, which shares the
/// parts left alone, and takes that copy only once the call has succeeded. So the functions here
/// may throw half-way.
struct Neuron::State {
  struct Voice;

  explicit State(const Settings& chosen);
  /// Of the examples that are on no page yet.
  std::vector<Label> waitingLabels() const;

  // In learning.cpp.
  std::vector<Label> addLabels(std::span<const std::string> texts);
  Step learn(BatchView examples);
  Step learnOnPage(size_t page, ConstView inputs, std::span<const std::string> labels,
                   ConstRow weights);
  Step flush();
  Step pause();

  // In answering.cpp.
  void checkRows(ConstView inputs) const;
  /// Throws if it has learned nothing.
  void checkCanAnswer() const;
  const Scorers& scorers() const;
  /// A page made of the examples that wait in the window.
  const Page& draftPage() const;
  /// `top` is as for `ballot`.
  Answer answerFrom(const Scorers& scorers, const RowEvidence& evidence, ConstRow row,
                    size_t top) const;
  bool tooCloseToGuess(const Answer& answer, const RowEvidence& evidence) const;
  /// Calls take(row, answer) for each row, from any of the threads.
  void answerEach(ConstView inputs, size_t top, bool exhaustive,
                  const std::function<void(size_t, Answer)>& take) const;
  /// Sets `earlierScorers`, for a state that a call has made from `old`.
  void inheritScorers(const State& old);

  // In voice.cpp.
  /// With any weights that the scorers have fitted themselves.
  const Vote& voteInUse() const;
  /// These two are for `follow`.
  std::vector<Answer> answersNow(ConstView inputs, bool exhaustive) const;
  Explanation explainNow(ConstRow input, const std::string& label, bool exhaustive) const;

  // In following.cpp. These do nothing without `follow`.
  /// Whether the page holds an old meaning.
  bool silent(size_t page) const;
  /// Removes silent meanings until the budget holds that many more entries, or none is left.
  void makeRoomFor(size_t entries);
  /// Makes the open page speak.
  void followOpenPage();
  /// Call after pages were edited.
  void refitMeanings();
  /// Call on a table that has gained columns, once it has the pages of `old`.
  void widenFollower(const State& old);
  /// Call after the atlas has lost the page.
  void forgetFollowedPage(size_t page);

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
  std::optional<Follower> follower;
  Contradictions contradictions;
  /// Examples or pages were thrown away in this call, and may have been a label's last.
  bool labelsMayBeUnused = false;
  /// It is the state of a `Voice`, whose evidence the experts learn from, so none may be guessed.
  bool speaksForFollower = false;
  /// Most lessons leave it as it is, so a draft shares it. Reset it when pages or labels change.
  Lazy<Voice> cachedVoice;
  Lazy<Page> cachedDraftPage;
  Lazy<Scorers> cachedScorers;
  /// The last that were made, while only more waiting examples have come since. Most of what they
  /// derived then still holds.
  std::shared_ptr<const Scorers> earlierScorers;

 private:
  /// `earlierScorers` if they can be built on, and else null.
  const Scorers* scorersToContinue() const;

  Step observe(std::vector<Batch> batches);
  Step followForkRule(bool last);
  Step learnAllInWindow();
  Step endWarmUp(ConstView upcoming);
  /// Opens the page for examples with these labels, whatever the fork rule would say.
  Step turnTo(size_t page, std::span<const std::string> labels);
  Step learnOnOpenPage(BatchView examples);
  Step carryOut(Decision decision);
  void calibrate(const Lesson& lesson);

  // These need `follow`.
  struct Hearing {
    size_t meaning;
    size_t errors;
    bool clear;  ///< Whether chance could not explain its lead.
  };

  Follower& following();
  const Follower& following() const;
  const Voice& voice() const;
  Answer answerNow(ConstRow row, bool exhaustive) const;
  uint64_t speakingExamples(Label label) const;
  /// Whether the pages that speak have learned enough of the label to answer for it.
  bool pagesKnow(Label label) const;
  bool lessonIsDue(Label latest) const;
  Step follow(const Batch& batch, bool mayTurn);
  std::optional<ChangeWatch::Alarm> testAndAdd(ConstRow row, RecentRows::Note note, bool mayTurn);
  /// The open page learns all that waits but the `left` newest rows.
  void learnWaiting(size_t left);
  std::optional<Hearing> hearSilent(const Confusions& seen) const;
  Event changeMeaning(const ChangeWatch::Alarm& alarm);
  /// Returns to a silent meaning if it answers that many of the latest rows clearly better.
  Event reviewMeaning(size_t rows);
  void returnTo(size_t meaning);
  void beginMeaning(std::vector<Page> pages);
  void removeMeaning(size_t meaning);
};

/// In place of the length of a ranking: every class, unsorted.
constexpr size_t kInLabelOrder = SIZE_MAX;

/// The vote alone, before familiarity has had its say. The ranking has the `top` best classes.
Answer ballot(const Scorers& scorers, const RowEvidence& evidence, size_t top);

/// Throws unless there are as many labels as rows.
void checkOneLabelEach(ConstView inputs, size_t labels);

}  // namespace atlas
