#pragma once

#include <span>
#include <vector>

#include "atlas/memory/entry.hpp"

namespace atlas {

struct PageCache;

/// One world: an entry for each class that was seen in it, in the order of the labels. Copying
/// one is cheap.
class Page {
 public:
  std::span<const Entry> entries() const { return *entries_; }
  /// Null if the page has not seen the label.
  const Entry* find(Label label) const;
  size_t floats() const;
  uint64_t examples() const;
  /// What scoring has derived from the entries. It is dropped when they change.
  template <typename Make>
  const PageCache& cache(const Make& make) const {
    return entries_.cache(make);
  }

  /// Each row's nearest landmark in its own class. A class that the page lacks is `kFar` away.
  std::vector<Nearest> nearestOwn(const Batch& batch) const;
  /// `nearest` is each row's nearest landmark of its own class, or empty if not yet known.
  void learn(const EntryShape& shape, const Batch& batch, const std::vector<Nearest>& nearest);
  /// The page must not have its label yet.
  void insert(Entry entry);
  void forget(Label label);
  /// Label i becomes `labels[i]`.
  void relabel(std::span<const Label> labels);
  /// As `RowSample::reorderColumns`.
  void reorderColumns(std::span<const size_t> order) {
    for (Entry& entry : entries_.edit()) entry.reorderColumns(order);
  }

  /// The mean familiarity of the page's first 50 batches, or 0 before any.
  float usualFamiliarity() const;
  bool usualIsSettled() const;
  void noteFamiliarity(float familiarity);

  void write(Writer& out) const;
  static Page read(Reader& in, const EntryShape& shape, size_t labels);

 private:
  CopyOnWrite<std::vector<Entry>, PageCache> entries_;
  float familiaritySum_ = 0;
  uint32_t familiarityCount_ = 0;
};

}  // namespace atlas
