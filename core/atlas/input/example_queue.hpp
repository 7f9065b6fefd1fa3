#pragma once

#include <memory>
#include <vector>

#include "atlas/input/batch.hpp"
#include "atlas/math/signature.hpp"

namespace atlas {

/// Examples that wait to be learned, oldest first. Copies of a queue share the examples, so adding
/// one to a copy costs no more than adding it to the original.
class ExampleQueue {
 public:
  ExampleQueue() = default;
  explicit ExampleQueue(Batch batch) { pushBack(std::move(batch)); }

  size_t size() const { return size_; }
  size_t floats() const { return runs_.empty() ? 0 : size_ * runs_.front().batch->rows.cols(); }
  std::vector<Label> labels() const;
  std::vector<float> weights() const;
  std::vector<Signature> signatures() const;
  Batch all() const { return range(0, size_); }
  /// Counted from the oldest.
  Batch range(size_t first, size_t count) const;
  /// Those that have one of these labels.
  Batch withLabels(std::span<const Label> wanted) const;
  /// True if it is a copy of `earlier` that has only had examples pushed to its back.
  bool continues(const ExampleQueue& earlier) const;

  void pushBack(Batch batch) { insert(runs_.end(), std::move(batch)); }
  void pushFront(Batch batch) { insert(runs_.begin(), std::move(batch)); }
  /// Takes out the oldest `count`.
  Batch popFront(size_t count);

  void relabel(Relabeling labels);

 private:
  struct Signed : Batch {
    std::vector<Signature> signatures;
  };
  /// A batch from its row `first` on.
  struct Run {
    std::shared_ptr<const Signed> batch;
    size_t first = 0;

    size_t size() const { return batch->size() - first; }
    bool operator==(const Run&) const = default;
  };

  template <typename T, typename Owner>
  std::vector<T> gathered(std::vector<T> Owner::* field) const;
  void insert(std::vector<Run>::iterator place, Batch batch);

  std::vector<Run> runs_;
  size_t size_ = 0;
};

/// A row that comes again with the label that it last had leaves the batch, and adds its weight to
/// the earlier one. Returns the labels of those that have left.
std::vector<Label> joinRepeats(Batch& batch);

}  // namespace atlas
