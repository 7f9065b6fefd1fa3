#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "atlas/neuron/atlas.hpp"
#include "atlas/neuron/shortlist.hpp"

namespace atlas {

/// What makes scoring fast. All of it is derived from the pages when first needed, and none of it
/// is saved, counted or copied. Refreshing is safe from several threads at once.
class Index {
 public:
  Index() = default;
  Index(const Index& /*other*/) {}
  Index& operator=(const Index& other);
  ~Index() = default;

  /// One page, ready to be scored with a single product.
  struct Leaf {
    uint64_t revision = 0;
    /// The frames of its charts, transposed, side by side.
    Matrix frames;
    /// The mean of its class means, centred, as a unit vector.
    std::vector<float> look;
  };

  /// For calibrating the vote: the pages alone.
  void refreshPages(const Atlas& atlas);
  /// For answering: also the shortlist, and a draft page of the examples that wait to be learned.
  void refreshAll(const Atlas& atlas, const Batch& waiting);
  /// Call when the waiting examples have changed.
  void dropDraft() { draft_.reset(); }

  /// The atlas's pages, then the draft if there is one.
  std::span<const Page* const> pages() const { return pages_; }
  const Leaf& leaf(size_t page) const { return leaves_[page]; }
  const Shortlist& shortlist() const { return shortlist_; }
  /// Whether `other` could hold better evidence than `page` for the examples of `page`: it has a
  /// label that `page` lacks, or its world looks alike.
  bool bearsOn(size_t other, size_t page) const;

 private:
  void list(const Atlas& atlas, const Page* draft);

  std::mutex refreshing_;
  std::vector<const Page*> pages_;
  std::vector<Leaf> leaves_;
  Shortlist shortlist_;
  std::optional<Page> draft_;
};

}  // namespace atlas
