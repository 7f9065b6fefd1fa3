#include "atlas/model/contradictions.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr uint64_t kLeastExamplesToContradict = 8;
// A contradiction adds 1 to a label's suspicion, and an example that fits takes off this much.
constexpr int kSuspicionRelief = 2;
// Below this suspicion it is enough to be unusual, which spares looking at the other classes.
constexpr int kLeastSuspicionForRivals = 4;
constexpr int kMostSuspicionForRivals = 10;
constexpr size_t kManyRivals = 128;
constexpr int kCertainSuspicion = 16;
// A label that is above suspicion rests for one example more after each probe, up to this many.
constexpr uint32_t kLongestRest = 32;
// In standard deviations above a class's usual distance.
constexpr float kUnusualSurprise = 0.5F;
constexpr float kForeignSurprise = 2;
constexpr size_t kStoredRowsCompared = 32;

ConstView storedRowsOf(const Entry& entry) {
  const ConstView all = entry.keptRows();
  return all.rowRange(0, std::min(all.rows(), kStoredRowsCompared));
}

std::vector<const Entry*> entriesOnOpenPage(const Model& model) {
  std::vector<const Entry*> entries;
  for (const Label label : model.labelsOn(model.openPage()))
    entries.push_back(model.entry(model.openPage(), label));
  return entries;
}

/// The classes that might claim the row. Of many, only those with the nearest means are asked, so
/// that learning hardly slows as classes are added.
std::vector<const Entry*> rivalsFor(const Model& model, ConstRow row) {
  constexpr size_t kMostRivals = 16;
  std::vector<const Entry*> entries = entriesOnOpenPage(model);
  if (entries.size() <= kMostRivals || !entries.front()->distanceToMean(row)) return entries;
  std::vector<float> closeness(entries.size());
  for (size_t i = 0; i < entries.size(); ++i)
    closeness[i] = -entries[i]->distanceToMean(row).value_or(0);
  Rows places(kMostRivals);
  findLargest(closeness, places);
  return pick(entries, places);
}

/// One example against the classes of a page. A class that keeps rows knows no usual distance, so
/// its rows take turns as a control: one is tried in the same way, without itself.
class Probe {
 public:
  Probe(const Model& model, ColumnUnits units, const Batch& batch, size_t row, size_t turn)
      : model_(model),
        own_(*model.entry(model.openPage(), batch.labels[row])),
        batch_(batch),
        row_(row) {
    if (units == ColumnUnits::perColumn) scales_ = scalesOf(model, batch.rows.cols());
    distance_ = distanceTo(own_);
    const ConstView stored = storedRowsOf(own_);
    if (stored.rows() == 0) return;
    control_ = stored[turn % stored.rows()];
    controlDistance_ = nearest(control_, stored, turn % stored.rows());
  }

  bool unusual() const {
    return control_.empty() ? own_.surprise(distance_) > kUnusualSurprise
                            : distance_ > controlDistance_;
  }

  /// The examples of another world are far from every class, and none claims them.
  bool claimedByRival() const {
    return anyRival(batch_.rows[row_], [this](const Entry& rival) {
      const float distance = distanceTo(rival);
      return distance < distance_ && rival.surprise(distance) < kForeignSurprise;
    });
  }

  /// Whether the class's own examples are often claimed in the same way.
  bool excused() const {
    if (control_.empty()) return own_.surprise(distance_) < 0;
    return anyRival(control_, [this](const Entry& rival) {
      return nearest(control_, storedRowsOf(rival), SIZE_MAX) <= controlDistance_;
    });
  }

 private:
  template <typename Claims>
  bool anyRival(ConstRow row, const Claims& claims) const {
    return std::ranges::any_of(rivalsFor(model_, row),
                               [&](const Entry* each) { return each != &own_ && claims(*each); });
  }

  /// One over the spread of each column, in a few rows of each class.
  static std::vector<float> scalesOf(const Model& model, size_t width) {
    ColumnMetric metric(width, ColumnUnits::perColumn);
    const std::vector<const Entry*> entries = entriesOnOpenPage(model);
    for (size_t i = 0; i < kStoredRowsCompared; ++i) {
      const ConstView stored = storedRowsOf(*entries[i % entries.size()]);
      metric.observe(stored[i % stored.rows()]);
    }
    return metric.scales();
  }

  float distanceTo(const Entry& entry) const {
    const ConstView stored = storedRowsOf(entry);
    return stored.rows() > 0 ? nearest(batch_.rows[row_], stored, SIZE_MAX)
                             : entry.distanceTo(batch_, row_);
  }

  float nearest(ConstRow row, ConstView stored, size_t skipped) const {
    float least = kFar;
    for (size_t other = 0; other < stored.rows(); ++other) {
      float sum = scales_.empty() ? squaredDistance(row, stored[other]) : 0;
      for (size_t col = 0; col < scales_.size() && sum < least; ++col) {
        sum += cappedSquare((row[col] - stored[other][col]) * scales_[col], ColumnMetric::kCap);
      }
      if (other != skipped) least = std::min(least, sum);
    }
    return least;
  }

  const Model& model_;
  const Entry& own_;
  const Batch& batch_;
  size_t row_;
  std::vector<float> scales_;
  float distance_;
  ConstRow control_;
  float controlDistance_ = 0;
};

}  // namespace

void Contradictions::observe(const Model& model, size_t classes, const Batch& batch,
                             std::vector<Label>& found) {
  // Each step halves how often chance reaches it, so the looks cost a row no more among more
  // classes.
  int suspicionForRivals = kLeastSuspicionForRivals;
  for (size_t many = kManyRivals; many <= classes; many *= 2)
    suspicionForRivals = std::min(suspicionForRivals + 1, kMostSuspicionForRivals);
  for (size_t row = 0; row < batch.size(); ++row) {
    const Label label = batch.labels[row];
    if (label >= records_.size()) records_.resize(label + 1);
    auto& [probes, suspicion, rest] = records_[label];
    if (rest > 0) {
      --rest;
      continue;
    }
    const Entry* own = model.entry(model.openPage(), label);
    if (own == nullptr || own->examples() < kLeastExamplesToContradict) continue;
    const Probe probe(model, units_, batch, row, probes++);
    if (suspicion < suspicionForRivals) {
      suspicion = probe.unusual() ? suspicion + 1 : 0;
    } else if (!probe.claimedByRival()) {
      suspicion =
          suspicion < suspicionForRivals + kSuspicionRelief ? 0 : suspicion - kSuspicionRelief;
    } else if (!probe.excused()) {
      ++suspicion;
    }
    if (suspicion == kCertainSuspicion) {
      found.push_back(label);
      suspicion = 0;
    }
    if (suspicion == 0) rest = std::min(probes, kLongestRest);
  }
}

}  // namespace atlas
