#include "atlas/scoring/pooled_classes.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

void measureGaps(std::span<PooledClass> classes) {
  if (classes.size() < 2) return;
  Matrix means;
  for (const PooledClass& each : classes) means.append(asConstView(each.chart.mean()));
  const Matrix columns = transposed(means);
  std::vector<float> energies(classes.size());
  sumSquaresDown(columns, energies);
  parallelRuns(classes.size(), kRowsPerTask, [&](size_t first, size_t count) {
    const Matrix products = product(means.view().rowRange(first, count), columns);
    for (size_t own = first; own < first + count; ++own) {
      float least = kFar;
      for (size_t other = 0; other < classes.size(); ++other) {
        if (other != own)
          least = std::min(least, energies[other] - 2 * products[own - first][other]);
      }
      classes[own].gap = std::max(energies[own] + least, 0.0F);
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

std::vector<PooledClass> poolClasses(const Knowledge& knowledge) {
  std::vector<std::vector<std::pair<uint32_t, const Entry*>>> entries(knowledge.classes());
  for (uint32_t page = 0; page < knowledge.pages(); ++page) {
    for (const Entry& entry : knowledge.page(page).entries()) {
      entries[entry.label()].emplace_back(page, &entry);
    }
  }
  std::vector<PooledClass> classes;
  classes.reserve(entries.size());
  for (const auto& own : entries) {
    const auto [page, first] = own.front();
    classes.push_back({*first->chart(), first->samples(), first->examples(), page});
  }
  parallelFor(classes.size(), [&](size_t label) {
    PooledClass& own = classes[label];
    for (const auto& [page, entry] : std::span(entries[label]).subspan(1)) {
      own.chart.merge(*entry->chart());
      own.samples.addDistinct(entry->samples().rows(), entry->samples().weights(),
                              own.chart.variance(), knowledge.atlas.shape.landmarks);
      own.examples += entry->examples();
    }
  });
  measureGaps(classes);
  parallelFor(classes.size(), [&](size_t label) { countDistinct(classes[label]); });
  return classes;
}

}  // namespace atlas
