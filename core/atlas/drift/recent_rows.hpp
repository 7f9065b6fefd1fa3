#pragma once

#include <optional>
#include <vector>

#include "atlas/model/column_metric.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// The latest examples, in a ring. The newest has age 0. Copies share all rows but the latest.
class RecentRows {
 public:
  struct Note {
    Label label = 0;
    float weight = 1;
    /// What the pages took the row for. Empty if they could not have known, or another concept is
    /// active now.
    std::optional<Label> predicted{};
    /// How far it was from the nearest row before it.
    float gap = 0;
  };

  static constexpr size_t kMostRows = 1024;
  /// Every answer reads all of them, so long rows make do with fewer.
  static size_t capacityFor(size_t width) { return width <= 256 ? kMostRows : kMostRows / 2; }

  explicit RecentRows(size_t width) : width_(width) {}

  size_t size() const { return notes_.size(); }
  size_t width() const { return width_; }
  const Note& note(size_t age) const { return notes_[age]; }
  void copyRow(size_t age, Row cells) const;
  bool newestIs(ConstRow row) const;
  /// The `count` rows from that age on, oldest first.
  Batch batch(size_t age, size_t count) const;

  /// By age, the sum over columns of weight · min(((row − other) · scale)², cap). So a gap in the
  /// other row, another category and an outlier all cost the cap. The row's own gaps are skipped.
  std::vector<float> distances(ConstRow row, ConstRow scales, ConstRow weights, float cap) const;

  void add(ConstRow row, const Note& note);
  void addToNewest(float weight) { notes_.front().weight += weight; }
  void forgetPredictions();

  void write(Writer& out) const;
  void read(Reader& in, size_t labels, bool gaps);

 private:
  size_t slotOf(size_t age) const { return (newest_ + age) % capacityFor(width_); }

  size_t width_;
  /// Each holds a few rows as its columns, so that their distances are summed side by side. They
  /// are filled from the last slot down.
  std::vector<CopyOnWrite<Matrix>> blocks_;
  std::vector<Note> notes_;
  size_t newest_ = 0;
};

}  // namespace atlas
