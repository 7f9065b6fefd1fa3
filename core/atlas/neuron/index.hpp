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

  /// For calibrating the vote: the pages alone.
  void refreshPages(const Atlas& atlas);
  /// For answering: also the shortlist, and a draft page of the examples that wait to be learned.
  void refreshAll(const Atlas& atlas, const Batch& waiting);
  /// Call when the waiting examples have changed.
  void dropDraft() { draft_.reset(); }

  /// The atlas's pages, then the draft if there is one.
  std::span<const Page* const> pages() const { return pages_; }
  const Shortlist& shortlist() const { return shortlist_; }
  /// Of the shared covariance, with a mean for each entry of `pages()`.
  const Discriminant& discriminant() const { return discriminant_; }
  /// The images' products with the frames of the page's charts, side by side.
  Matrix products(size_t page, ConstView images) const;
  /// The pages whose evidence matters most for the examples of `page`: itself, the worlds that
  /// look most alike, and the newest page of each label that those lack.
  Rows pagesBearingOn(size_t page) const;

 private:
  struct Leaf {
    uint64_t revision = 0;
    /// The mean of the page's class means, centred, as a unit vector.
    std::vector<float> look;
    /// Its frames, transposed, for one product that skips zero pixels. Learning does without.
    Matrix frames;
  };

  void list(const Atlas& atlas, const Page* draft);
  void discriminate(const Atlas& atlas, const Batch& waiting);

  std::mutex refreshing_;
  std::vector<const Page*> pages_;
  std::vector<Leaf> leaves_;
  Shortlist shortlist_;
  Discriminant discriminant_;
  /// The revisions of the pages that the discriminant was made for.
  std::vector<uint64_t> discriminated_;
  std::optional<Page> draft_;
  /// Whether to use the frames. It never depends on earlier calls, so neither does rounding.
  bool answering_ = false;
};

}  // namespace atlas
