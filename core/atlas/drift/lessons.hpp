#pragma once

#include <optional>

#include "atlas/input/batch.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

/// The labels that thousands of the latest rows were given, by their fingerprints. The experts
/// would outvote a single row, so this is what makes a lesson take. Copying it is cheap.
class Lessons {
 public:
  /// How many it has been given.
  uint64_t clock() const { return clock_; }
  /// The row's weightiest label among those given after that time, or the latest of equals.
  std::optional<Label> find(uint64_t fingerprint, uint64_t after, float leastWeight) const;

  /// Each makes the row's earlier ones count a little less, so that its label can change. When room
  /// runs out, those that were `surprising` stay longest.
  void add(uint64_t fingerprint, Label label, float weight, bool surprising);
  /// Adds to a lesson that it has, or takes from it. Nothing else changes.
  void addWeight(uint64_t fingerprint, Label label, float weight);
  /// Earlier ones go, but for surprising ones of the `upheld` labels. Those then weigh `mostWeight`
  /// at most.
  void keepAfter(uint64_t time, std::span<const Label> upheld = {}, float mostWeight = 0);
  void relabel(Relabeling labels);

  void write(Writer& out) const;
  void read(Reader& in, size_t labels);

 private:
  static constexpr size_t kBuckets = 64;

  struct Lesson {
    uint64_t fingerprint;
    uint64_t time;
    Label label;
    float weight;
    bool surprising;
  };
  /// The oldest first.
  using Bucket = std::vector<Lesson>;

  /// Empty until the first lesson.
  std::vector<CopyOnWrite<Bucket>> buckets_;
  uint64_t clock_ = 0;
};

}  // namespace atlas
