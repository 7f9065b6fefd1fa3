#include "atlas/models/discriminant/class_samples.hpp"

#include <cmath>

#include "atlas/forking/fit.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr size_t kMostRuns = 8;
constexpr size_t kLeastRowsPerEntry = 2;
// A streak's surprises add up to this much above that level.
constexpr float kLevelOfStreak = 1.25F;
constexpr float kExcessOfStreak = 8;
// A small world has at least so many rows, and at most this share of its class.
constexpr size_t kLeastRowsOfWorld = 4;
constexpr double kMostShareOfWorld = 0.25;
// The squared distance of its mean from the class's is over so many times what chance gives, plus
// this share of the class's variance.
constexpr double kChanceOfWorld = 4;
constexpr double kShiftOfWorld = 0.25;

/// Where among `rows` the most surprising streak begins, if there is one.
std::optional<size_t> startOfStreak(ConstRow surprises, const Rows& rows) {
  std::optional<size_t> best;
  float most = kExcessOfStreak;
  float sum = 0;
  for (size_t i = 0, start = 0; i < rows.size(); ++i) {
    if (sum == 0) start = i;
    sum = std::max(sum + std::min(surprises[rows[i]], Fit::kMostSurprise) - kLevelOfStreak, 0.0F);
    if (sum > most) std::tie(most, best) = std::pair(sum, start);
  }
  return best;
}

}  // namespace

void ClassSamples::Run::copyRow(size_t index, Row out) const {
  std::ranges::fill(out, 0.0F);
  addScaled(out, lengths[index], directions[index]);
}

void ClassSamples::observe(size_t index, Batch& batch, ConstRow surprises) {
  std::vector<float> direction(batch.rows.cols());
  for (const auto& [label, rows] : rowsByLabel(batch.labels)) {
    auto& [runs, exact] = kept_[{index, label}];
    const std::optional<size_t> streak = startOfStreak(surprises, rows);
    for (size_t i = 0; i < rows.size(); ++i) {
      if (runs.empty() || (i == streak && runs.size() < kMostRuns))
        runs.emplace_back(Run{ShortRows(direction.size())});
      Run& run = runs.back().edit();
      const Row row = batch.rows[rows[i]];
      const float length = std::sqrt(squaredNorm(row));
      scale(direction, length > 0 ? 1 / length : 0, row);
      run.directions.append(ConstRow(direction));
      run.lengths.push_back(length);
      run.weights.push_back(batch.weights[rows[i]]);
      if (exact) run.copyRow(run.size() - 1, row);
    }
  }
  trim(kMostRows, kLeastRowsPerEntry);
}

void ClassSamples::limit(size_t rows) {
  deprived_ = deprived_ || rows < std::min(this->rows(), kMostRows / 4);
  trim(rows, 0);
}

size_t ClassSamples::Kept::rows() const {
  size_t sum = 0;
  for (const CopyOnWrite<Run>& run : runs) sum += run->size();
  return sum;
}

void ClassSamples::Kept::trim(size_t most) {
  Rows sizes;
  for (const CopyOnWrite<Run>& run : runs) sizes.push_back(run->size());
  for (size_t left = rows(); left > most; --left) --*std::ranges::max_element(sizes);
  for (size_t i = 0; i < runs.size(); ++i) {
    const Run& run = *runs[i];
    if (run.size() == sizes[i]) continue;
    // A new one, since a shortened one would hold on to its memory.
    const Rows first = rowsBetween(0, sizes[i]);
    Run cut{ShortRows(run.directions.width()), pick(run.lengths, first), pick(run.weights, first)};
    cut.directions.reserve(first.size());
    for (const size_t row : first) cut.directions.append(run.directions[row]);
    runs[i] = CopyOnWrite(std::move(cut));
    exact = false;
  }
  std::erase_if(runs, [](const CopyOnWrite<Run>& run) { return run->size() == 0; });
}

/// Room is shared by entries and not by runs, so that what one keeps does not depend on the
/// streaks of another, which may be forgotten.
void ClassSamples::trim(size_t room, size_t leastPerEntry) {
  Rows sizes;
  for (const auto& [place, own] : kept_) sizes.push_back(own.rows());
  std::ranges::sort(sizes);
  // The small entries stay whole, and the others share what they leave.
  size_t whole = 0;
  while (whole < sizes.size() && sizes[whole] <= room / (sizes.size() - whole))
    room -= sizes[whole++];
  if (whole == sizes.size()) return;
  for (auto& [place, own] : kept_) own.trim(std::max(room / (sizes.size() - whole), leastPerEntry));
}

ClassSamples ClassSamples::move(const Moves& moves) {
  ClassSamples gone;
  for (const auto& [place, own] : std::exchange(kept_, {})) {
    const std::optional<Place> to = moves(place);
    (to ? kept_ : gone.kept_).emplace(to.value_or(place), own);
  }
  return gone;
}

void ClassSamples::merge(const ClassSamples& other, const Moves& moves) {
  for (const auto& [from, theirs] : other.kept_) {
    const auto [at, added] = kept_.emplace(moves(from).value_or(from), theirs);
    if (added) continue;
    auto& [runs, exact] = at->second;
    // Each part was summed around its own mean.
    exact = false;
    for (const CopyOnWrite<Run>& run : theirs.runs) {
      if (runs.size() < kMostRuns) runs.push_back(run);
    }
  }
  deprived_ = deprived_ || other.deprived_;
  trim(kMostRows, kLeastRowsPerEntry);
}

size_t ClassSamples::rows() const {
  size_t sum = 0;
  for (const auto& [place, own] : kept_) sum += own.rows();
  return sum;
}

std::vector<Place> ClassSamples::places() const {
  std::vector<Place> all;
  all.reserve(kept_.size());
  for (const auto& [place, own] : kept_) all.push_back(place);
  return all;
}

ClassSamples::Sample ClassSamples::of(Place place) const {
  Sample sample;
  for (const CopyOnWrite<Run>& run : kept_.at(place).runs) {
    Matrix rows = Matrix::uninitialized(run->size(), run->directions.width());
    for (size_t i = 0; i < run->size(); ++i) run->copyRow(i, rows[i]);
    sample.rows.append(rows);
    sample.weights.insert(sample.weights.end(), run->weights.begin(), run->weights.end());
  }
  return sample;
}

bool ClassSamples::exact() const {
  return std::ranges::all_of(kept_, [](const auto& each) { return each.second.exact; });
}

Matrix ClassSamples::meansOfSmallWorlds(Place place, const ChartEntry& entry) const {
  const Chart& chart = *entry.chart();
  const auto most = static_cast<size_t>(kMostShareOfWorld * static_cast<double>(entry.examples()));
  Matrix means;
  for (const CopyOnWrite<Run>& run : kept_.at(place).runs) {
    // The change point of a mean: where the sum of the offsets is longest, for its number of rows.
    std::vector<float> offsets(chart.mean().size());
    std::vector<float> best;
    double mostEvidence = 0;
    for (size_t count = 1; count <= std::min(run->size(), most); ++count) {
      addScaled(offsets, run->lengths[count - 1], run->directions[count - 1]);
      addScaled(offsets, -1, chart.mean());
      const auto rows = static_cast<double>(count);
      const double evidence = squaredNorm(offsets) / rows;
      const double needed = chart.variance() * (kChanceOfWorld + kShiftOfWorld * rows);
      if (count < kLeastRowsOfWorld || evidence <= std::max(needed, mostEvidence)) continue;
      mostEvidence = evidence;
      best.assign(chart.mean().begin(), chart.mean().end());
      addScaled(best, static_cast<float>(1 / rows), offsets);
    }
    if (!best.empty()) means.append(asConstView(best));
  }
  return means;
}

void ClassSamples::write(Writer& out) const {
  out.u8(deprived_ ? 1 : 0);
  for (const auto& [place, own] : kept_) {
    out.u8(own.exact ? 1 : 0);
    out.u8(own.runs.size());
    for (const CopyOnWrite<Run>& run : own.runs) {
      out.u32(run->size());
      for (size_t i = 0; i < run->size(); ++i) {
        out.f32(run->weights[i]);
        out.f32(run->lengths[i]);
        out.shortRow(run->directions[i].first(run->directions.width()));
      }
    }
  }
}

void ClassSamples::read(Reader& in, const Atlas& atlas) {
  constexpr float kLongestRow = 1e16F;
  deprived_ = in.u8(1) == 1;
  for (const Place& place : placesIn(atlas)) {
    auto& [runs, exact] = kept_[place];
    exact = in.u8(1) == 1 && in.encoding() != Encoding::bits8;
    for (size_t left = in.u8(kMostRuns); left > 0; --left) {
      Run& run = runs.emplace_back(Run{ShortRows(atlas.shape().width)}).edit();
      for (size_t rows = in.count(kMostRows); rows > 0; --rows) {
        const float weight = run.weights.emplace_back(in.f32());
        const float length = run.lengths.emplace_back(in.f32());
        Reader::require(weight >= 1 / kLargestWeight && weight <= kLargestWeight && length >= 0 &&
                        length <= kLongestRow);
        in.shortRow(run.directions);
      }
    }
  }
}

void ClassSamples::assumeLost(const Atlas& atlas) {
  for (const Place& place : placesIn(atlas)) kept_[place].exact = false;
  deprived_ = !kept_.empty();
}

}  // namespace atlas
