#include "atlas/following/contradictions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/following/column_metric.hpp"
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

/// The first few of the rows that a table's or an embedding's class keeps. None for any other.
ConstView storedRowsOf(const Entry& entry) {
  const ConstView all =
      entry.sampled() != nullptr ? entry.sampled()->samples.rows() : entry.rowSample().rows();
  return all.rowRange(0, std::min(all.rows(), kStoredRowsCompared));
}

/// The places on the page of the classes that might claim the row. Of many, only those with the
/// nearest means are asked, so that learning hardly slows as classes are added.
Rows rivalsFor(const Page& page, ConstRow row) {
  constexpr size_t kMostRivals = 16;
  const std::span<const Entry> entries = page.entries();
  Rows places = rowsBetween(0, entries.size());
  const bool haveMeans = entries.front().sampled() != nullptr || entries.front().chart() != nullptr;
  if (entries.size() <= kMostRivals || !haveMeans) return places;
  std::vector<float> closeness;
  for (const Entry& entry : entries) {
    closeness.push_back(entry.sampled() != nullptr
                            ? -entry.sampled()->chart.squaredDistanceToMean(row)
                            : -squaredDistance(row, entry.chart()->mean()));
  }
  places.resize(kMostRivals);
  findLargest(closeness, places);
  return places;
}

/// One example against the classes of a page. A class that keeps rows knows no usual distance, so
/// its rows take turns as a control: one is tried in the same way, without itself.
class Probe {
 public:
  Probe(const Page& page, const Entry& own, const Batch& batch, size_t row, size_t turn)
      : page_(page), own_(own), batch_(batch), row_{row}, scales_(scalesOf(page, own)) {
    distance_ = distanceTo(own);
    const ConstView stored = storedRowsOf(own);
    if (stored.rows() == 0) return;
    control_ = stored[turn % stored.rows()];
    controlDistance_ = nearest(control_, stored, turn % stored.rows());
  }

  bool unusual() const {
    return control_.empty() ? surprise(own_, distance_) > kUnusualSurprise
                            : distance_ > controlDistance_;
  }

  /// The examples of another world are far from every class, and none claims them.
  bool claimedByRival() const {
    return anyRival(batch_.rows[row_[0]], [this](const Entry& rival) {
      const float distance = distanceTo(rival);
      return distance < distance_ && surprise(rival, distance) < kForeignSurprise;
    });
  }

  /// Whether the class's own examples are often claimed in the same way.
  bool excused() const {
    if (control_.empty()) return surprise(own_, distance_) < 0;
    return anyRival(control_, [this](const Entry& rival) {
      return nearest(control_, storedRowsOf(rival), SIZE_MAX) <= controlDistance_;
    });
  }

 private:
  template <typename Claims>
  bool anyRival(ConstRow row, const Claims& claims) const {
    return std::ranges::any_of(rivalsFor(page_, row), [&](size_t place) {
      const Entry& entry = page_.entries()[place];
      return &entry != &own_ && claims(entry);
    });
  }

  static float surprise(const Entry& entry, float distance) {
    return entry.usual().count() > 0 ? entry.usual().surprise(distance) : 0;
  }

  /// One over the spread of each column of a table, in a few rows of each class. Else empty.
  static std::vector<float> scalesOf(const Page& page, const Entry& own) {
    if (own.rowSample().size() == 0) return {};
    ColumnMetric metric(storedRowsOf(own).cols(), true);
    const std::span<const Entry> entries = page.entries();
    for (size_t i = 0; i < kStoredRowsCompared; ++i) {
      const ConstView stored = storedRowsOf(entries[i % entries.size()]);
      metric.observe(stored[i % stored.rows()]);
    }
    return metric.scales();
  }

  float distanceTo(const Entry& entry) const {
    const ConstView stored = storedRowsOf(entry);
    return stored.rows() > 0 ? nearest(batch_.rows[row_[0]], stored, SIZE_MAX)
                             : entry.nearest(batch_, row_).front().distance;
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

  const Page& page_;
  const Entry& own_;
  const Batch& batch_;
  std::array<size_t, 1> row_;
  std::vector<float> scales_;
  float distance_;
  ConstRow control_;
  float controlDistance_ = 0;
};

}  // namespace

std::vector<Label> Contradictions::observe(const Page& page, const Batch& batch) {
  // Each step halves how often chance reaches it, so the looks cost a row no more among more
  // classes.
  int suspicionForRivals = kLeastSuspicionForRivals;
  for (size_t classes = kManyRivals; classes <= page.entries().size(); classes *= 2)
    suspicionForRivals = std::min(suspicionForRivals + 1, kMostSuspicionForRivals);
  std::vector<Label> contradicted;
  for (size_t row = 0; row < batch.size(); ++row) {
    const Label label = batch.labels[row];
    if (label >= records_.size()) records_.resize(label + 1);
    auto& [probes, suspicion, rest] = records_[label];
    if (rest > 0) {
      --rest;
      continue;
    }
    const Entry* own = page.find(label);
    if (own == nullptr || own->examples() < kLeastExamplesToContradict) continue;
    const Probe probe(page, *own, batch, row, probes++);
    if (suspicion < suspicionForRivals) {
      suspicion = probe.unusual() ? suspicion + 1 : 0;
    } else if (!probe.claimedByRival()) {
      suspicion =
          suspicion < suspicionForRivals + kSuspicionRelief ? 0 : suspicion - kSuspicionRelief;
    } else if (!probe.excused()) {
      ++suspicion;
    }
    if (suspicion == kCertainSuspicion) {
      contradicted.push_back(label);
      suspicion = 0;
    }
    if (suspicion == 0) rest = std::min(probes, kLongestRest);
  }
  return contradicted;
}

}  // namespace atlas
