#include "atlas/models/table/training_rows.hpp"

#include <cmath>
#include <numeric>

#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/model/very_row.hpp"

namespace atlas {
namespace {

// One row that is taught again and again must not become its class. So none counts for more than
// this many of the class's few heaviest.
constexpr float kHeaviestRow = 8;
constexpr double kMostOutliers = 16;
constexpr double kShareUnderUsualWeight = 0.02;

struct WeighedRow {
  size_t row;
  RowNote note;
};

/// What each of a sample's rows must weigh at least, so that together they weigh `total`.
double leastWeightToStandFor(double total, std::vector<float> weights) {
  double heavier = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (heavier >= 0.999 * total) return 0;
  std::ranges::sort(weights);
  double least = 0;
  for (size_t i = 0; i < weights.size() && (i == 0 || weights[i] < least); ++i) {
    heavier -= weights[i];
    least = (total - heavier) / static_cast<double>(i + 1);
  }
  return least;
}

/// The rows of one class, with the weights that they count for.
std::vector<WeighedRow> weighedRows(const KeptRows& kept, Label label, double total, float full) {
  std::vector<WeighedRow> rows;
  const auto [first, end] = kept.rangeOf(label);
  rows.reserve(end - first);
  for (size_t row = first; row < end; ++row) {
    const RowNote& note = kept.notes[row];
    if (rows.empty() || rows.back().note.hash != note.hash) {
      rows.push_back({row, note});
    } else {
      rows.back().note.weight += note.weight;
      rows.back().note.why = std::min(rows.back().note.why, note.why);
    }
  }
  if (rows.empty()) return rows;
  // A class keeps its best row, however light.
  const uint64_t best = std::ranges::min(rows, {}, [](const WeighedRow& each) {
                          return std::pair(each.note.why, -each.note.weight);
                        }).note.hash;
  std::vector<float> sampled;
  for (const auto& [row, note] : rows) {
    if (note.why == Kept::sample) sampled.push_back(note.weight);
  }
  const auto least = static_cast<float>(leastWeightToStandFor(total, std::move(sampled)));
  // Of light rows a few stand for all, or they would crowd the others out as neighbours.
  std::erase_if(rows, [&](const WeighedRow& each) {
    const RowNote& note = each.note;
    return note.hash != best &&
           (note.why == Kept::exception || std::max(note.weight, least) < full * lotOf(note.hash));
  });
  std::vector<float> weights;
  weights.reserve(rows.size());
  for (auto& [row, note] : rows) {
    weights.push_back(note.weight = std::max({note.weight, least, note.hash == best ? 0 : full}));
  }
  const auto count = static_cast<double>(rows.size());
  const double few = std::min(std::sqrt(count) / 2, kMostOutliers);
  const float most = kHeaviestRow * valueAtShare(weights, 1 - few / count);
  for (auto& [row, note] : rows) note.weight = std::min(note.weight, most);
  return rows;
}

}  // namespace

TrainingRows TrainingRows::of(const KeptRows& kept, std::span<const double> totals) {
  const float full = atlas::leastFullWeight(kept.notes);
  std::vector<std::vector<WeighedRow>> classes;
  classes.reserve(totals.size());
  for (Label label = 0; label < totals.size(); ++label) {
    classes.push_back(weighedRows(kept, label, totals[label], full));
  }
  // Labels are numbered as they came, and that must not matter.
  std::ranges::stable_sort(classes, [](const auto& a, const auto& b) {
    const auto hashOf = [](const WeighedRow& each) { return each.note.hash; };
    return std::ranges::lexicographical_compare(a, b, {}, hashOf, hashOf);
  });
  TrainingRows all{.columns = {}, .classes = totals.size(), .leastFullWeight = full};
  Rows chosen;
  for (const std::vector<WeighedRow>& own : classes) {
    for (const auto& [row, note] : own) {
      chosen.push_back(row);
      all.labels.push_back(note.label);
      all.weights.push_back(note.weight);
      all.hashes.push_back(note.hash);
      all.times.push_back(note.time);
    }
  }
  all.columns = transposed(Matrix::gather(kept.cells, chosen));
  all.usualWeight = std::max(valueAtShare(all.weights, kShareUnderUsualWeight), full);
  for (float& weight : all.weights) weight /= all.usualWeight;
  return all;
}

Rows TrainingRows::sample(size_t most) const {
  if (size() <= most) return rowsBetween(0, size());
  // Another lot than the one that chose the kept rows.
  const uint64_t limit = UINT64_MAX / size() * most;
  Rows rows = rowsWhere(size(), [&](size_t row) { return mixHash(hashes[row], 1) < limit; });
  return rows.empty() ? Rows{0} : rows;
}

TrainingRows TrainingRows::select(const Rows& rows) const {
  TrainingRows part{Matrix::uninitialized(columns.rows(), rows.size()),
                    pick(labels, rows),
                    pick(weights, rows),
                    pick(hashes, rows),
                    pick(times, rows),
                    classes,
                    usualWeight,
                    leastFullWeight};
  for (size_t col = 0; col < columns.rows(); ++col) {
    const ConstRow from = columns[col];
    const Row to = part.columns[col];
    for (size_t i = 0; i < rows.size(); ++i) to[i] = from[rows[i]];
  }
  return part;
}

std::vector<std::pair<size_t, size_t>> TrainingRows::ranges() const {
  std::vector<std::pair<size_t, size_t>> all(classes);
  for (size_t row = 0; row < size(); ++row) {
    auto& [first, end] = all[labels[row]];
    if (end == 0) first = row;
    end = row + 1;
  }
  return all;
}

std::vector<double> TrainingRows::classWeights() const {
  std::vector<double> sums(classes);
  for (size_t row = 0; row < size(); ++row) sums[labels[row]] += weights[row];
  return sums;
}

}  // namespace atlas
