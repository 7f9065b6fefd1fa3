#pragma once

#include "atlas/model/any_model.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// What the labels meant over one stretch of a stream, as a model of its own. That numbers its
/// pages and labels from 0, so a concept translates: all numbers here are the whole neuron's.
class Concept {
 public:
  /// `pages` and `labels` are the model's, in rising order.
  Concept(AnyModel model, Rows pages, std::vector<Label> labels);

  const AnyModel& model() const { return model_; }
  const Rows& pages() const { return pages_; }
  /// Those on its pages. Without any, it cannot be asked.
  const std::vector<Label>& labels() const { return labels_; }
  /// As its model numbers them.
  std::optional<size_t> ownPage(size_t page) const;
  std::optional<Label> ownLabel(Label label) const;

  uint64_t examples() const { return counts_->all; }
  uint64_t examplesOf(Label label) const;
  /// These two are of its open page.
  uint64_t openExamples() const { return counts_->open; }
  size_t openClasses() const { return counts_->openClasses; }

  /// On its open page.
  Step learn(Batch batch);
  void open(size_t page);
  /// The page must be the neuron's newest, and is opened.
  void addPage(size_t page);
  /// Of any concept. Later pages move down by one.
  void removePage(size_t page);
  /// Its pages become `first` and those after it.
  void renumberPages(size_t first) { pages_ = rowsBetween(first, first + pages_.size()); }
  /// For a neuron whose pages come after that many others.
  void shiftPages(size_t by);
  void relabel(Relabeling labels);
  /// Forgets all other labels.
  void keepLabels(std::span<const Label> kept);
  /// Any new pages become `firstNewPage` and those after it.
  void join(Label from, Label into, size_t firstNewPage);
  /// Returns the numbers of the pages that are gone, since the model has folded some into its own.
  Rows merge(Concept other);
  /// For a change that leaves its pages and labels in place.
  void edit(const std::function<void(Model&)>& change);

 private:
  struct Counts {
    std::vector<uint64_t> byOwnLabel;
    uint64_t all = 0;
    uint64_t open = 0;
    size_t openClasses = 0;
  };

  /// Its labels become `sorted`. Each moves to the place of what `labels` makes of it, or with no
  /// `labels` to its own place there.
  void adopt(Model& model, std::vector<Label> sorted, Relabeling labels);
  void addLabels(Model& model, std::span<const Label> more);
  void count();

  AnyModel model_;
  Rows pages_;
  std::vector<Label> labels_;
  CopyOnWrite<Counts> counts_;
};

}  // namespace atlas
