#include "atlas/models/charts/expectations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// The scorers for charts and for the code both start with these.
constexpr size_t kLandmarkTerm = 0;
constexpr size_t kUnexplainedTerm = 1;

constexpr size_t kMostCentres = 128;
constexpr size_t kNeighboursInGap = 3;
// With fewer, the mean of a class's own distances still lags far behind.
constexpr uint64_t kSteadyExamples = 128;
// Past both of these, a repeat is hardly nearer to a landmark than a new example is.
constexpr uint64_t kManyExamples = 2048;
constexpr uint64_t kManyPerLandmark = 16;
// A repeat lies within this share of the spacing.
constexpr float kRepeatShare = 0.5F;
// The surprise at which an answer turns unfamiliar by default.
constexpr float kSurpriseAtLimit = 1.7F;

/// A class of few examples tolerates large distances, and noise is within them. But noise does not
/// correlate with the class's mean picture, and the chart fits it no better than plain grey does.
float surpriseOfNoise(const Chart& chart, ConstRow row, float unexplained, ConstRow ones) {
  constexpr float kLeastUsualCorrelation = 0.35F;
  constexpr float kMostUnexplainedShare = 0.8F;
  const auto size = static_cast<float>(ones.size());
  const float meanSum = dot(chart.mean(), ones);
  const float rowSum = dot(row, ones);
  const float ofMean = squaredNorm(chart.mean()) - meanSum * meanSum / size;
  const float ofRow = std::max(squaredNorm(row) - rowSum * rowSum / size, 1e-20F);
  const float usual = std::sqrt(ofMean / (ofMean + static_cast<float>(chart.variance())));
  if (!(usual > kLeastUsualCorrelation)) return -kFar;
  const float byChance = 1 / std::sqrt(static_cast<float>(row.size()));
  const float least = std::min(0.05F + 3 * byChance, usual / 2);
  const float correlation =
      (dot(row, chart.mean()) - rowSum * meanSum / size) / std::sqrt(ofRow) / std::sqrt(ofMean);
  return kSurpriseAtLimit +
         std::min(least - correlation, unexplained / ofRow - kMostUnexplainedShare) / byChance;
}

/// The code has unit length, so an input of any size can lie on a landmark there.
float surpriseOfSize(const Chart& chart, ConstRow row) {
  constexpr float kMostEnergyRatio = 25;
  const float usual = squaredNorm(chart.mean()) + static_cast<float>(chart.variance());
  return kSurpriseAtLimit + 4 * std::log(std::max(squaredNorm(row), 1e-30F) /
                                         std::max(kMostEnergyRatio * usual, 1e-30F));
}

}  // namespace

const ChartEntry* Expectations::entryOf(size_t label, const Match& match) const {
  return knowledge_.page(match.landmarkPage).find(static_cast<Label>(label));
}

Expectations::Centres Expectations::sampleCentres() const {
  std::vector<const ChartEntry*> entries;
  for (size_t page = 0; page < knowledge_.pages(); ++page) {
    if (knowledge_.calibrating() && std::ranges::count(knowledge_.calibrationPages, page) == 0)
      continue;
    for (const ChartEntry& entry : knowledge_.page(page).entries()) entries.push_back(&entry);
  }
  Centres centres;
  for (const ChartEntry* entry : pick(entries, evenlySpread(entries.size(), kMostCentres))) {
    centres.rows.push_back(centreOf(*entry));
    centres.labels.push_back(entry->label());
  }
  return centres;
}

float Expectations::gapAround(const ChartEntry& entry) const {
  const Centres& others = centres_.get([this] { return sampleCentres(); });
  const std::vector<float> centre = centreOf(entry);
  std::vector<float> offset(centre.size());
  std::vector<float> gaps;
  for (size_t i = 0; i < others.labels.size(); ++i) {
    if (others.labels[i] == entry.label()) continue;
    subtract(offset, centre, others.rows[i]);
    gaps.push_back(squaredNorm(offset));
  }
  if (gaps.empty()) return squaredNorm(centre);
  std::ranges::sort(gaps);
  gaps.resize(std::min(gaps.size(), kNeighboursInGap));
  return std::reduce(gaps.begin(), gaps.end()) / static_cast<float>(gaps.size());
}

const Spacing* Expectations::spacingOf(const ChartEntry& entry) const {
  const uint64_t many = std::max(kManyExamples, kManyPerLandmark * entry.landmarks().size());
  if (entry.usual().count() >= many) return nullptr;
  std::unique_lock lock(spacing_);
  const Lazy<Spacing>& spacing = spacings_[&entry];
  lock.unlock();  // Other threads may work out other classes meanwhile.
  return &spacing.get(
      [&] { return edges_ ? Spacing::ofDrawings(entry) : Spacing(entry, gapAround(entry)); });
}

float Expectations::surprise(size_t label, const Match& match) const {
  const ChartEntry* entry = entryOf(label, match);
  if (entry == nullptr) return kFar;
  const Spacing* spacing = spacingOf(*entry);
  if (spacing == nullptr) return entry->usual().surprise(match.distance);
  const float logDistance = std::log(std::max(match.distance, 1e-30F));
  const float bySpacing = (logDistance - spacing->logMean) / spacing->logDeviation;
  // While each example is a landmark, the spacing is exact, and the own distances are out of date.
  const uint64_t measured = entry->usual().count();
  if (measured < std::min<uint64_t>(entry->landmarks().most(), kSteadyExamples)) return bySpacing;
  return std::min(bySpacing, entry->usual().surprise(match.distance));
}

bool Expectations::isRepeat(size_t label, const RowEvidence& evidence) const {
  const ChartEntry* entry = entryOf(label, evidence.matches[label]);
  const Spacing* spacing = entry != nullptr ? spacingOf(*entry) : nullptr;
  return spacing != nullptr &&
         evidence.distances[label][kLandmarkTerm] < kRepeatShare * spacing->betweenClumps;
}

float Expectations::mostFamiliarity(size_t label, const RowEvidence& evidence, ConstRow row) const {
  const ChartEntry* entry = entryOf(label, evidence.matches[label]);
  if (entry == nullptr || entry->chart() == nullptr) return 1;
  const Chart& chart = *entry->chart();
  const bool coded = entry->landmarks().space() == LandmarkSpace::code;
  return familiarityOf(std::max(
      ones_.empty()
          ? -kFar
          : surpriseOfNoise(chart, row, evidence.distances[label][kUnexplainedTerm], ones_),
      coded ? surpriseOfSize(chart, row) : -kFar));
}

float Expectations::distinctExamples(size_t label, const Match& match) const {
  const ChartEntry* entry = entryOf(label, match);
  const Spacing* spacing = entry != nullptr ? spacingOf(*entry) : nullptr;
  return spacing != nullptr ? spacing->clumps : static_cast<float>(kManyExamples);
}

}  // namespace atlas
