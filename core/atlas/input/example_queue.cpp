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

Batch ExampleQueue::range(size_t first, size_t count) const {
  Batch joined;
  if (count > 0) joined.rows.reserve(count, runs_.front().batch->rows.cols());
  for (auto run = runs_.begin(); joined.size() < count; ++run) {
    const size_t skipped = std::min(first, run->size());
    first -= skipped;
    const size_t taken = std::min(run->size() - skipped, count - joined.size());
    if (taken > 0) joined.append(*run->batch, run->first + skipped, taken);
  }
  return joined;
}

Batch ExampleQueue::withLabels(std::span<const Label> wanted) const {
  Batch chosen;
  for (const auto& [batch, first] : runs_) {
    for (size_t row = first; row < batch->size(); ++row) {
      if (std::ranges::count(wanted, batch->labels[row]) > 0) chosen.append(*batch, row, 1);
    }
  }
  return chosen;
}

bool ExampleQueue::continues(const ExampleQueue& earlier) const {
  return std::ranges::mismatch(earlier.runs_, runs_).in1 == earlier.runs_.end();
}

Batch ExampleQueue::popFront(size_t count) {
  Batch oldest = range(0, count);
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
