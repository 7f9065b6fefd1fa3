#include "atlas/input/example_queue.hpp"

#include <algorithm>
#include <map>

#include "atlas/limits.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {

template <typename T, typename Owner>
std::vector<T> ExampleQueue::gathered(std::vector<T> Owner::* field) const {
  std::vector<T> all;
  all.reserve(size_);
  for (const auto& [batch, first] : runs_) {
    for (const T& each : std::span((*batch).*field).subspan(first)) all.push_back(each);
  }
  return all;
}

std::vector<Label> ExampleQueue::labels() const { return gathered(&Batch::labels); }

std::vector<float> ExampleQueue::weights() const { return gathered(&Batch::weights); }

std::vector<Signature> ExampleQueue::signatures() const { return gathered(&Signed::signatures); }

void ExampleQueue::insert(std::vector<Run>::iterator place, Batch batch) {
  if (batch.size() == 0) return;
  Signed made{std::move(batch), {}};
  for (size_t row = 0; row < made.size(); ++row)
    made.signatures.push_back(signatureOf(made.rows[row]));
  size_ += runs_.insert(place, {std::make_shared<const Signed>(std::move(made))})->size();
}

Batch ExampleQueue::range(size_t first, size_t count) const {
  std::vector<std::pair<const Batch*, size_t>> sources;
  for (auto run = runs_.begin(); sources.size() < count; ++run) {
    const size_t skipped = std::min(first, run->size());
    first -= skipped;
    for (size_t i = skipped; i < run->size() && sources.size() < count; ++i)
      sources.emplace_back(run->batch.get(), run->first + i);
  }
  if (count == 0) return {};
  const Batch& model = *sources.front().first;
  const bool coded = model.codes.rows() > 0;
  Batch joined{Matrix::uninitialized(count, model.rows.cols()), std::vector<Label>(count),
               std::vector<float>(count),
               coded ? Matrix::uninitialized(count, model.codes.cols()) : Matrix()};
  // One thread would wait for the rows that another has encoded to cross between their caches.
  parallelRuns(count, kRowsPerTask, [&](size_t top, size_t size) {
    for (size_t i = top; i < top + size; ++i) {
      const auto [batch, row] = sources[i];
      std::ranges::copy(batch->rows[row], joined.rows[i].begin());
      if (coded) std::ranges::copy(batch->codes[row], joined.codes[i].begin());
      joined.labels[i] = batch->labels[row];
      joined.weights[i] = batch->weights[row];
    }
  });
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

void ExampleQueue::relabel(Relabeling labels) {
  Batch batch = all();
  batch = batch.select(rowsWhere(size_, [&](size_t row) { return labels[batch.labels[row]]; }));
  for (Label& label : batch.labels) label = labels[label].value_or(0);
  *this = ExampleQueue(std::move(batch));
}

std::vector<Label> joinRepeats(Batch& batch) {
  std::map<Signature, size_t> latest;
  std::vector<Label> joined;
  const Rows kept = rowsWhere(batch.size(), [&](size_t row) {
    size_t& earlier = latest.try_emplace(signatureOf(batch.rows[row]), row).first->second;
    if (earlier == row || batch.labels[earlier] != batch.labels[row] ||
        batch.weights[earlier] + batch.weights[row] > kLargestWeight ||
        !std::ranges::equal(batch.rows[earlier], batch.rows[row])) {
      earlier = row;
      return true;
    }
    batch.weights[earlier] += batch.weights[row];
    joined.push_back(batch.labels[row]);
    return false;
  });
  if (!joined.empty()) batch = batch.select(kept);
  return joined;
}

}  // namespace atlas
