#pragma once

#include "atlas/drift/concept.hpp"
#include "atlas/drift/last_question.hpp"
#include "atlas/drift/recent_stream.hpp"

namespace atlas {

class Confusions;

/// The option `follow`: it wraps any model, and answers by what labels mean now. docs/algorithm.md
/// tells how it works.
///
/// Each row tests the active concept. When that fails, a stored concept becomes active again, or a
/// new one begins. Either keeps the classes that the rows have not contradicted. A row joins the
/// recent rows at once, and waits there until the active concept learns it, since it is costly to
/// derive a predictor from a model that has changed.
class Drift final : public Model {
 public:
  /// Memory stays bounded: beyond these, one must go.
  static constexpr size_t kMostConcepts = 8;
  /// Beyond these, a new world shares the open page.
  static constexpr size_t kMostPagesOfConcept = 8;

  /// `blank` has learned nothing, and must not fork.
  Drift(Polymorphic<Model> blank, size_t width, ColumnUnits units);

  const Concept& active() const { return concepts_.front(); }
  size_t concepts() const { return concepts_.size(); }
  /// Concept 0 is active, and the others are in the order in which they last were. A stored one is
  /// lent what belongs to no page, so that it can be asked.
  Concept usable(size_t index) const;
  const RecentStream& stream() const { return stream_; }
  /// Whether the active concept has learned enough of the label to answer for it.
  bool knows(Label label) const;
  /// The active concept's, over that many labels. `shares` are by its own labels.
  Opinion opinionFrom(ConstRow shares, size_t classes) const;
  LastQuestion& lastQuestion() const { return *lastQuestion_; }
  /// A copy that has been flushed.
  const AnyModel& afterFlush() const;

  Step learn(Batch batch, std::vector<Label>& contradicted) override;
  Step learnOnOpenPage(Batch batch) override;
  Step open(size_t page, size_t entries) override;
  Step flush() override;
  bool flushed() const override { return stream_.waiting == 0 && active().model()->flushed(); }
  Step pause() override { return status(); }
  bool orderMatters() const override { return true; }
  Step status() const override;

  void relabel(Relabeling labels) override;
  void join(Label from, Label into) override;
  void removePage(size_t page) override;
  std::vector<bool> unlearn(const Batch& batch) override;
  void checkCanForget() const override { active().model()->checkCanForget(); }
  void merge(const Model& other) override;
  void reorderColumns(std::span<const size_t> order) override;
  void finishChange() override { lastQuestion_ = std::make_shared<LastQuestion>(); }

  Footprint footprint() const override;
  void setBudget(const Budget& budget) override;
  void makeRoomFor(size_t entries) override;

  size_t pages() const override;
  size_t openPage() const override;
  bool silent(size_t page) const override { return conceptOf(page) > 0; }
  std::vector<Label> labelsOn(size_t page) const override;
  const Entry* entry(size_t page, Label label) const override;
  const Entry* waitingEntry(Label label) const override;
  std::vector<Label> waitingLabels() const override;
  size_t floats() const override;
  void eachKeptRow(const std::function<void(ConstRow)>& visit) const override;

  std::vector<double> priors() const override;
  std::vector<Term> terms() const override { return active().model().terms(); }
  std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const override;

  void write(Writer& out) const override;
  void read(Reader& in) override;
  /// Version 2 has all pages in one model. `readMore` reads what it keeps for each concept.
  void readVersion2(Reader& in, const std::function<void()>& readMore);

 private:
  /// How a stored concept did on the latest rows.
  struct Recurrence {
    size_t index;
    size_t errors;
    bool significant;  ///< Whether chance could not explain its lead.
  };

  /// The status, with the corrections that were lost.
  Step report();
  Step follow(const Batch& batch, bool maySwitch);
  std::optional<ChangeDetector::Alarm> testAndAdd(ConstRow row, RecentRows::Note note,
                                                  bool maySwitch);
  /// Of rows that weigh next to nothing a few stand for all, or they would crowd out the recent
  /// ones. So this is 0 for most of them.
  float weightToLearn(ConstRow row, Label label, float weight) const;
  bool hasSeen(Label label) const;
  /// How many of the oldest waiting rows make the next lesson, or 0 if more than `ready` do.
  size_t nextLesson(size_t ready) const;
  /// Learns the lessons that are complete without the `left` newest rows. Doubt may thus delay a
  /// lesson, but does not decide where it ends: a forgotten class would have had a say in that.
  void learnDue(size_t left);
  /// The active concept learns all that waits but the `left` newest rows.
  void learnWaiting(size_t left);
  /// The stored concept that answers those rows best, if it does better than the active one did.
  std::optional<Recurrence> testRecurrence(const Confusions& seen) const;
  /// Those of the `count` newest rows that are like the ones before them. No others can contradict
  /// the active concept.
  Confusions familiarAmong(size_t count) const;
  Step handleAlarm(const ChangeDetector::Alarm& alarm);
  /// The rows are of a new world, and get a page of the active concept if there is room.
  Step addWorld();
  /// Returns to a stored concept if it answers that many of the latest rows clearly better.
  Event review(size_t rows);
  /// Activates a stored concept for the waiting rows, with the classes that it lacks and that
  /// `seen` has not tested.
  void returnTo(size_t index, const Confusions& seen);
  /// `upheld` are the labels whose meaning the change leaves as it was.
  void activate(size_t index, std::span<const Label> upheld = {});
  void begin(Concept fresh, std::span<const Label> upheld);
  bool isOverBudget(size_t entries) const;
  /// Removes the stored concept that would be missed least.
  void evict();

  /// Closes the gaps that these page numbers leave. They are in rising order.
  void dropPages(Rows gone);
  /// The active concept has what belongs to no page from all concepts before it.
  void refitSharedOfActive();
  size_t conceptOf(size_t page) const;
  bool onSomePage(Label label) const;
  void editAll(const std::function<void(Model&)>& change);
  /// Each concept's pages.
  static std::vector<Rows> readPagesOfConcepts(Reader& in, size_t pages);

  AnyModel blank_;
  std::vector<Concept> concepts_;
  RecentStream stream_;
  size_t lostCorrections_ = 0;  ///< Since the last step that told of them.
  /// Only a call that begins by learning a row may use it.
  std::shared_ptr<LastQuestion> lastQuestion_;
  Lazy<AnyModel> afterFlush_;
};

}  // namespace atlas
