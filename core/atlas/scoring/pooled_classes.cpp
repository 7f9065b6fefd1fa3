#include "atlas/scoring/pooled_classes.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

void measureGaps(std::span<PooledClass> classes) {
  if (classes.size() < 2) return;
  const ClassMeans means(classes);
  parallelRuns(classes.size(), kRowsPerTask, [&](size_t first, size_t count) {
    Matrix distances = means.distancesTo(means.rows().rowRange(first, count));
    for (size_t i = 0; i < count; ++i) {
      distances[i][first + i] = kFar;
      classes[first + i].gap = std::ranges::min(distances[i]);
    }
  });
}

/// The examples that no sample stands for are taken to repeat as often as those that one does.
void countDistinct(PooledClass& own) {
  // A class that is one burst of frames has no spread to go by, but it has a gap.
  own.samples.addDistinct({}, {}, std::max<double>(own.chart.variance(), own.gap),
                          own.samples.size());
  const auto samples = static_cast<double>(own.samples.size());
  if (samples < 2) return;
  double unsampled = own.chart.weight();
  double examplesPerWeight = 0;
  for (const float weight : own.samples.weights()) {
    unsampled -= weight;
    examplesPerWeight += 1 / (weight * samples);
  }
  own.distinct =
      static_cast<float>(std::max(samples, std::min(samples + unsampled * examplesPerWeight,
                                                    static_cast<double>(own.examples))));
}

}  // namespace

ClassMeans::ClassMeans(std::span<const PooledClass> classes) : energies_(classes.size()) {
  for (const PooledClass& each : classes) rows_.append(asConstView(each.chart.mean()));
  columns_ = transposed(rows_);
  sumSquaresDown(columns_, energies_);
}

Matrix ClassMeans::distancesTo(ConstView rows) const {
  Matrix distances = product(rows, columns_);
  for (size_t i = 0; i < rows.rows(); ++i) {
    const float energy = squaredNorm(rows[i]);
    for (size_t label = 0; label < energies_.size(); ++label) {
      distances[i][label] = std::max(energy + energies_[label] - 2 * distances[i][label], 0.0F);
    }
  }
  return distances;
}

std::vector<PooledClass> poolClasses(const Knowledge& knowledge) {
  std::vector<std::vector<std::pair<uint32_t, const Entry*>>> entries(knowledge.classes());
  for (uint32_t page = 0; page < knowledge.pages(); ++page) {
    for (const Entry& entry : knowledge.page(page).entries()) {
      entries[entry.label()].emplace_back(page, &entry);
    }
  }
  std::vector<PooledClass> classes(entries.size(), {Chart(1, 0), {}, 0, 0});
  parallelFor(classes.size(), [&](size_t label) {
    const auto [firstPage, first] = entries[label].front();
    SampledClass pooled = *first->sampled();
    uint64_t examples = first->examples();
    for (const auto& [page, entry] : std::span(entries[label]).subspan(1)) {
      pooled.merge(*entry->sampled());
      examples += entry->examples();
    }
    classes[label] = {pooled.chart.chart(), pooled.samples, examples, firstPage};
  });
  measureGaps(classes);
  parallelFor(classes.size(), [&](size_t label) { countDistinct(classes[label]); });
  return classes;
}

}  // namespace atlas
