#pragma once

#include "atlas/memory/chart_entry.hpp"
#include "atlas/model/paged_model.hpp"

namespace atlas {

using ChartPage = Page<ChartEntry>;
/// Pages of landmarks and charts.
using Atlas = PagedModel<ChartEntry>;

/// Each row's nearest landmark in its own class. A class that the page lacks is `kFar` away.
inline std::vector<Nearest> nearestOwn(const ChartPage& page, const Batch& batch) {
  std::vector<std::pair<Label, Rows>> classes = tasksByLabel(batch.labels);
  std::erase_if(classes, [&](const auto& each) { return page.find(each.first) == nullptr; });
  std::vector<Nearest> nearest(batch.size(), {.distance = kFar});
  parallelFor(classes.size(), [&](size_t group) {
    const auto& [label, rows] = classes[group];
    const std::vector<Nearest> found = page.find(label)->nearest(batch, rows);
    for (size_t i = 0; i < rows.size(); ++i) nearest[rows[i]] = found[i];
  });
  return nearest;
}

/// Of rows with these labels and nearest landmarks. 0 where those are not known.
inline std::vector<float> surprisesOn(const ChartPage& page, std::span<const Label> labels,
                                      std::span<const Nearest> nearest) {
  std::vector<float> surprises(labels.size());
  for (size_t row = 0; row < nearest.size(); ++row) {
    const ChartEntry* entry = page.find(labels[row]);
    if (entry != nullptr && nearest[row].distance < kFar)
      surprises[row] = entry->surprise(nearest[row].distance);
  }
  return surprises;
}

}  // namespace atlas
