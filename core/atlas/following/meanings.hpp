#pragma once

#include <vector>

#include "atlas/scoring/table_fit.hpp"

namespace atlas {

/// Some pages as an atlas of their own, which has only their labels.
struct Excerpt {
  Excerpt(const Atlas& whole, Rows chosen);

  Atlas atlas;
  Rows pages;                 ///< Their numbers in the whole.
  std::vector<Label> labels;  ///< The same for its labels.
};

/// Which pages belong together. Every page has one meaning, and the meanings are in the order in
/// which they last spoke. The first speaks now, and the others are silent.
class Meanings {
 public:
  /// Memory stays bounded: beyond these, one must go.
  static constexpr size_t kMost = 8;

  size_t size() const { return all_.size(); }
  /// In rising order.
  const Rows& pages(size_t meaning) const { return all_[meaning].pages; }
  size_t of(size_t page) const;
  /// What scoring derives from its pages, if they are a table's.
  const TableFit& table(size_t meaning) const { return all_[meaning].table; }
  /// The silent one that would be missed least: a false start, or else the longest silent.
  size_t mostExpendable(const Atlas& atlas) const;

  /// A new meaning without pages speaks.
  void begin() { all_.emplace(all_.begin()); }
  void speak(size_t meaning);
  /// The page must be the atlas's newest that has a meaning.
  void add(size_t page, size_t meaning) { all_[meaning].pages.push_back(page); }
  /// Later pages move down by one. A meaning goes with its last page.
  void removePage(size_t page);
  /// The other's pages come after `ownPages`. Those that speak there speak here.
  void merge(const Meanings& other, size_t ownPages);
  /// Call before `Atlas::joinLabels`: a page that it adds has the meaning of the page it split.
  void join(const Atlas& atlas, Label from, Label into);
  /// Call after its pages were edited.
  void refit(const Atlas& atlas, size_t meaning);
  /// Call after those that speak have learned that many examples.
  void grow(const Atlas& atlas, size_t examples);

  void write(Writer& out, const Atlas& atlas) const;
  void read(Reader& in, const Atlas& atlas);

 private:
  struct Meaning {
    Rows pages;
    TableFit table;
  };

  uint64_t examplesOf(size_t meaning, const Atlas& atlas) const;
  bool isTuned(size_t meaning, const Atlas& atlas) const;

  std::vector<Meaning> all_{1};
};

}  // namespace atlas
