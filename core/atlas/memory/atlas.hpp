#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/memory/labels.hpp"
#include "atlas/memory/page.hpp"
#include "atlas/memory/shared_covariance.hpp"

namespace atlas {

class Shortlist;

/// All that has been learned: the pages, the labels they use, and which page is open.
struct Atlas {
  EntryShape shape;
  bool sharesCovariance = false;
  /// How many entries the budget holds, if there is a budget.
  std::optional<uint64_t> mostEntries{};
  CopyOnWrite<Labels> labels{};
  CopyOnWrite<std::vector<Page>, Shortlist> pages{};
  size_t current = 0;
  CopyOnWrite<SharedCovariance> covariance{};

  const Page& page(size_t index) const { return (*pages)[index]; }
  const Page& openPage() const { return page(current); }
  /// Adds an empty page, and returns its number. Throws past the limit on pages.
  size_t addPage();
  /// Later pages move down by one.
  void removePage(size_t index);
  /// Adds the other's labels, pages and covariance. Throws past a limit, but ignores the budget.
  void merge(const Atlas& other);
  /// Makes `from`'s entries those of `into`. Where a page has both, `from`'s moves to a new page:
  /// one chart for both would explain each worse than its own does.
  void joinLabels(Label from, Label into);
  /// The newest page that has the label.
  std::optional<size_t> pageWith(Label label) const;

  /// The labels with these texts, made if need be. Throws past the limit on labels.
  std::vector<Label> addLabels(std::span<const std::string> texts);
  /// Drops the labels that are on no page and not in `waiting`, and renumbers the rest. Returns
  /// each old label's new number, or nothing if all were kept.
  std::vector<Label> dropUnusedLabels(std::span<const Label> waiting);

  /// `nearest` is as for `Page::learn`.
  void learn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest);

  /// Whether the budget holds `entries` more. Every entry is counted as full, and a label that
  /// is on no page yet as having one.
  bool hasRoomFor(size_t entries) const;
  /// Whether it holds a new page with these labels, within the limit on pages.
  bool hasRoomForPage(std::span<const Label> wanted) const;

  void writePages(Writer& out) const;
  /// The labels must be in place.
  void readPages(Reader& in);

 private:
  /// For each label, whether some page has it.
  std::vector<bool> labelsOnPages() const;
};

}  // namespace atlas
