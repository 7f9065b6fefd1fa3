#pragma once

#include <map>
#include <span>
#include <vector>

#include "atlas/neuron/entry.hpp"

namespace atlas {

/// The rows of a batch, by their label.
std::map<Label, Rows> rowsByLabel(std::span<const Label> labels);

/// One world: an entry for each class that was seen in it, in the order of the labels.
class Page {
 public:
  Page() { touch(); }

  std::span<const Entry> entries() const { return entries_; }
  /// Null if the page has not seen the label.
  const Entry* find(Label label) const;
  size_t floats() const;
  uint64_t examples() const;
  /// Equal for two pages only if their entries are. Caches go by it.
  uint64_t revision() const { return revision_; }

  /// Each row's nearest landmark in its own class. A class that the page lacks is `kFar` away.
  std::vector<Nearest> nearestOwn(const Batch& batch) const;
  /// `nearest` is each row's nearest landmark of its own class, or empty if not yet known.
  void learn(const Settings& settings, const Batch& batch, const std::vector<Nearest>& nearest);
  void forget(Label label);
  /// Label i becomes `labels[i]`.
  void relabel(std::span<const Label> labels);

  /// The mean familiarity of the page's first 50 batches, or 0 before any.
  float usualFamiliarity() const;
  bool usualIsSettled() const;
  void noteFamiliarity(float familiarity);

  void write(Writer& out) const;
  static Page read(Reader& in, const Settings& settings, size_t labels);

 private:
  void touch();

  std::vector<Entry> entries_;
  float familiaritySum_ = 0;
  uint32_t familiarityCount_ = 0;
  uint64_t revision_ = 0;
};

}  // namespace atlas
