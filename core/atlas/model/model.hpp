#pragma once

#include "atlas/model/entry.hpp"
#include "atlas/model/predictor.hpp"
#include "atlas/step.hpp"

namespace atlas {

/// The most examples that wait for their page.
constexpr size_t kWindowSize = 256;

/// The most floats that a model stores, so that a budget can be planned before it learns.
struct Footprint {
  uint64_t perEntry = 0;
  uint64_t waiting = 0;
  uint64_t shared = 0;  ///< By all pages.
};

struct Budget {
  uint64_t floats = 0;  ///< 0 for no limit.
  uint64_t entries = 0;

  [[noreturn]] void refuse(std::string_view purpose) const;
};

/// What a neuron learns with. It sees encoded rows, and labels as the numbers below `classes()`.
/// docs/architecture.md shows how to add one.
///
/// A model is a value that is cheap to copy. Each call of a neuron changes a copy, so these
/// functions may throw half-way. It holds nothing that is derived for answering: its `Predictor`
/// does, and `AnyModel` drops that when the model changes.
class Model {
 public:
  /// In place of a page's number: a new page, after any that the waiting examples open.
  static constexpr size_t kNewPage = SIZE_MAX;

  virtual ~Model() = default;

  // Learning.
  /// A large call comes in parts of this size, so that it is never encoded whole.
  virtual size_t mostRowsAtOnce() const { return kWindowSize; }
  /// On whichever page suits the rows. They may wait, but must count in answers at once. It adds
  /// to `contradicted` the labels whose rows go against what it knew.
  virtual Step learn(Batch batch, std::vector<Label>& contradicted) = 0;
  /// At once, whatever the rows look like.
  virtual Step learnOnOpenPage(Batch batch) = 0;
  /// Learns what waits, and opens the page: a new one if it is `pages()` or `kNewPage`. That is
  /// about to get `entries` classes.
  virtual Step open(size_t page, size_t entries) = 0;
  /// Learns what waits.
  virtual Step flush() = 0;
  /// The same, except for rows that later ones may yet show to be of another world.
  virtual Step pause() { return flush(); }
  /// Whether `flush` would change nothing.
  virtual bool flushed() const { return waitingLabels().empty(); }
  /// Whether it takes the order of the rows for their order in time.
  virtual bool orderMatters() const { return false; }
  /// What to report when nothing was learned.
  virtual Step status() const = 0;

  // Editing.
  void setClasses(size_t count) { classes_ = count; }
  /// No two labels may become one. Call `setClasses` next.
  virtual void relabel(Relabeling labels) = 0;
  /// `from`'s examples become `into`'s. It may add pages.
  virtual void join(Label from, Label into) = 0;
  /// Later pages move down by one.
  virtual void removePage(size_t page) = 0;
  /// Takes each row's weight off the example that it keeps with that row and label, and all of the
  /// example if it has no more. Says which rows it found. By default it refuses.
  virtual std::vector<bool> unlearn(const Batch& batch);
  /// Throws if a page or a label would leave a trace.
  virtual void checkCanForget() const {}
  /// Adds the pages of a model of the same type, sizes and labels. Both must be flushed. It may
  /// fold some into its own, and the others keep their order.
  virtual void merge(const Model& other) = 0;
  /// Column i becomes what column `order[i]` was, or gaps if there was none. It must be flushed.
  virtual void reorderColumns(std::span<const size_t> order);
  /// Takes what belongs to no page, such as a calibration, from a model of the same type.
  virtual void copySharedFrom(const Model& /*other*/) {}
  /// After forgetting: if that has been taken from another model, it is made anew from this one.
  virtual void refitShared() {}
  /// Called once at the end of all that one call has changed.
  virtual void finishChange() {}

  // The budget.
  virtual Footprint footprint() const = 0;
  virtual void setBudget(const Budget& budget) { budget_ = budget; }
  /// Gives up what it can spare, until the budget holds that many more entries.
  virtual void makeRoomFor(size_t /*entries*/) {}
  /// Every entry is counted as full, and a label that is on no page yet as having one.
  bool hasRoomFor(size_t entries) const;
  const Budget& budget() const { return budget_; }

  // What it holds.
  size_t classes() const { return classes_; }
  virtual size_t pages() const = 0;
  virtual size_t openPage() const = 0;
  /// Whether the page has no part in answers.
  virtual bool silent(size_t /*page*/) const { return false; }
  /// In rising order.
  virtual std::vector<Label> labelsOn(size_t page) const = 0;
  /// Null if the page does not have the label.
  virtual const Entry* entry(size_t page, Label label) const = 0;
  /// For a class that the open page lacks: its waiting examples as an entry, or null.
  virtual const Entry* waitingEntry(Label label) const = 0;
  /// Of each example that waits.
  virtual std::vector<Label> waitingLabels() const = 0;
  /// For each label, whether some page has it.
  std::vector<bool> labelsOnPages() const;
  virtual size_t floats() const = 0;
  /// Every row of cells that it keeps. A category that none of them has need not keep its name.
  virtual void eachKeptRow(const std::function<void(ConstRow)>& /*visit*/) const {}

  // Answering.
  /// How likely its answers take each class to be before they see a row, in any unit and above 0.
  /// Balanced class weights divide by these. By default they are the counts of examples.
  virtual std::vector<double> priors() const;
  /// With their weights, as far as those are known without a predictor.
  virtual std::vector<Term> terms() const = 0;
  /// Each class must have an example. The model outlives the predictor. `earlier` is null, or the
  /// predictor of a model that this one `extends`. Answers must be the same either way.
  virtual std::unique_ptr<const Predictor> predictor(const Predictor* earlier) const = 0;
  /// Whether it is a copy of `earlier` that has only gained waiting examples.
  virtual bool extends(const Model& /*earlier*/) const { return false; }

  /// Whole sections of the file.
  virtual void write(Writer& out) const = 0;
  /// The model is new, and has its classes.
  virtual void read(Reader& in) = 0;

 private:
  size_t classes_ = 0;
  Budget budget_;
};

/// Throws if a neuron cannot have that many.
void checkPageCount(size_t count);

}  // namespace atlas
