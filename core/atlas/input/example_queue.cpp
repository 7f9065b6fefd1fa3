#include "atlas/input/example_queue.hpp"

#include <algorithm>

namespace atlas {

std::vector<Label> ExampleQueue::labels() const {
  std::vector<Label> all;
  for (const Run& run : runs_) {
    const auto own = std::span(run.batch->labels).subspan(run.first);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

void ExampleQueue::insert(std::vector<Run>::iterator place, Batch batch) {
  if (batch.size() == 0) return;
  size_ += runs_.insert(place, {std::make_shared<const Batch>(std::move(batch))})->size();
}

Batch ExampleQueue::front(size_t count) const {
  Batch joined;
  if (count > 0) joined.rows.reserve(count, runs_.front().batch->rows.cols());
  for (auto run = runs_.begin(); joined.size() < count; ++run) {
    joined.append(*run->batch, run->first, std::min(run->size(), count - joined.size()));
  }
  return joined;
}

Batch ExampleQueue::popFront(size_t count) {
  Batch oldest = front(count);
  size_ -= count;
  auto run = runs_.begin();
  for (; run != runs_.end() && run->size() <= count; ++run) count -= run->size();
  if (count > 0) run->first += count;
  runs_.erase(runs_.begin(), run);
  return oldest;
}

void ExampleQueue::forget(Label label) {
  const Batch batch = all();
  *this = ExampleQueue(
      batch.select(rowsWhere(size_, [&](size_t row) { return batch.labels[row] != label; })));
}

void ExampleQueue::relabel(std::span<const Label> labels) {
  Batch batch = all();
  for (Label& label : batch.labels) label = labels[label];
  *this = ExampleQueue(std::move(batch));
}

}  // namespace atlas
