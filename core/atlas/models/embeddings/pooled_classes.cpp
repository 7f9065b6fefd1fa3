#include "atlas/models/embeddings/pooled_classes.hpp"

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
    Matrix products = product(means.view().rowRange(first, count), columns);
    for (size_t i = 0; i < count; ++i) {
      const Row distances = products[i];
      const float energy = squaredNorm(means[first + i]);
      for (size_t other = 0; other < distances.size(); ++other)
        distances[other] = energy + energies[other] - 2 * distances[other];
      distances[first + i] = kFar;
      classes[first + i].gap = std::max(leastOf(distances), 0.0F);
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

size_t depthAmong(size_t classes) {
  // Of all charts together. This bounds their memory, and the time that it takes to derive them.
  constexpr size_t kMostAxes = 16'000;
  constexpr size_t kLeastDepth = 4;
  return std::max(kMostAxes / classes, kLeastDepth);
}

bool worthKeeping(size_t classes, const EmbeddingEntry::Shape& shape) {
  constexpr uint64_t kMostFloats = 2'500'000;
  return uint64_t{classes} * std::min(shape.directions, shape.width) * shape.width <= kMostFloats;
}

std::vector<PooledClass> poolClasses(const EmbeddingsModel& model, const Batch& waiting,
                                     std::span<const PooledClass> earlier) {
  struct Parts {
    std::vector<const EmbeddingEntry*> entries;
    Rows waiting;
    uint32_t firstPage;
    uint64_t examples;
  };
  // The waiting examples count as one more page.
  std::vector<Parts> parts(model.classes(), {{}, {}, static_cast<uint32_t>(model.pages()), 0});
  for (uint32_t page = 0; page < model.pages(); ++page) {
    for (const EmbeddingEntry& entry : model.page(page).entries()) {
      Parts& own = parts[entry.label()];
      own.entries.push_back(&entry);
      own.firstPage = std::min(own.firstPage, page);
      own.examples += entry.examples();
    }
  }
  for (size_t row = 0; row < waiting.size(); ++row)
    parts[waiting.labels[row]].waiting.push_back(row);

  const bool keep = worthKeeping(parts.size(), model.shape());
  std::vector<PooledClass> classes(parts.size(), {Chart(1, 0), {}, 0, 0});
  parallelFor(classes.size(), [&](size_t label) {
    Parts& own = parts[label];
    own.examples += own.waiting.size();
    if (label < earlier.size() && earlier[label].examples == own.examples) {
      classes[label] = earlier[label];
      return;
    }
    std::optional<EmbeddingEntry> draft;
    if (!own.waiting.empty()) {
      draft.emplace(model.shape()).learn(waiting, own.waiting);
      own.entries.push_back(&*draft);
    }
    SampledClass pooled = own.entries.front()->sampled();
    for (const EmbeddingEntry* entry : std::span(own.entries).subspan(1))
      pooled.merge(entry->sampled());
    classes[label] = {
        keep ? pooled.chart.chart() : pooled.chart.chartOnce().leading(depthAmong(parts.size())),
        pooled.samples, own.examples, own.firstPage};
  });
  return classes;
}

std::vector<PooledClass> withDistinctCounts(std::vector<PooledClass> classes) {
  measureGaps(classes);
  parallelFor(classes.size(), [&](size_t label) { countDistinct(classes[label]); });
  return classes;
}

}  // namespace atlas
