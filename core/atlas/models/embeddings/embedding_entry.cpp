#include "atlas/models/embeddings/embedding_entry.hpp"

#include <cmath>

#include "atlas/limits.hpp"
#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {
namespace {

constexpr size_t kOldestCompared = 32;
constexpr float kLeastDistance = 1e-6F;

void roundMean(Moments& moments) {
  moments.rounded = ShortRows(moments.mean.size());
  moments.rounded.append(moments.mean);
  moments.meanEnergy = dot(moments.rounded[0], moments.rounded[0]);
}

ShortRows roundedRow(ConstRow row) {
  ShortRows one(row.size());
  one.append(row);
  return one;
}

}  // namespace

ShortRows sketchesOf(std::span<const ShortRow> rows) {
  constexpr size_t kWidth = 64;
  ShortRows sketches(kWidth);
  sketches.reserve(rows.size());
  for (const ShortRow row : rows) {
    std::array<float, kWidth> sums{};
    uint64_t signs = 0;
    for (size_t i = 0; i < row.size(); ++i, signs >>= 1U) {
      if (i % kWidth == 0) signs = mixHash(1, i);
      sums[i % kWidth] += static_cast<float>(row[i] * (2 * static_cast<int>(signs & 1U) - 1));
    }
    // Sums this large are shortened to a length of 1.
    sketches.append(sums);
  }
  return sketches;
}

Moments Moments::of(const KeptExamples& examples) {
  Moments all;
  const Rows rows = rowsWhere(examples.size(), [&](size_t i) { return !examples.note(i).empty; });
  for (const size_t i : rows) {
    const KeptExamples::Note& note = examples.note(i);
    all.weight += note.weight;
    all.unit = std::clamp(note.weightOfEach(), all.unit, 1.0);
  }
  all.mean.resize(examples.rows().width());
  for (const size_t i : rows) {
    const KeptExamples::Note& note = examples.note(i);
    all.distinct += std::min(note.weight / all.unit, static_cast<double>(note.members));
    addScaled(all.mean, static_cast<float>(note.weight / all.weight), examples.rows()[i]);
  }
  roundMean(all);
  return all;
}

Moments Moments::of(std::span<const Moments* const> parts) {
  Moments all;
  for (const Moments* part : parts) {
    all.weight += part->weight;
    all.unit = std::max(all.unit, part->unit);
  }
  all.mean.resize(parts.front()->mean.size());
  for (const Moments* part : parts) {
    if (part->weight == 0) continue;
    all.distinct += part->distinct * part->unit / all.unit;
    addScaled(all.mean, static_cast<float>(part->weight / all.weight), part->mean);
  }
  roundMean(all);
  return all;
}

const Moments& EmbeddingEntry::moments() const {
  return derived().moments.get([this] { return Moments::of(*kept_); });
}

const Outposts& EmbeddingEntry::outposts() const {
  return derived().outposts.get([this] {
    constexpr float kCovered = 2;
    const Moments& all = moments();
    std::vector<float> cover = kept_->similarities(all.rounded[0]);
    for (size_t i = 0; i < cover.size(); ++i) {
      const KeptExamples::Note& note = kept_->note(i);
      if (note.empty || note.weight < kLeastTrust * all.unit) cover[i] = kCovered;
    }
    ShortRows chosen(shape_.width);
    chosen.reserve(std::min(kMostOutposts, cover.size()));
    while (chosen.size() < kMostOutposts) {
      const size_t farthest = std::ranges::min_element(cover) - cover.begin();
      if (cover[farthest] == kCovered) break;
      chosen.append(kept_->rows()[farthest]);
      if (chosen.size() == kMostOutposts) break;
      const std::vector<float> near = kept_->similarities(kept_->rows()[farthest]);
      for (size_t i = 0; i < cover.size(); ++i) cover[i] = std::max(cover[i], near[i]);
      cover[farthest] = kCovered;
    }
    ShortRows sketches = sketchesOf(chosen.all());
    return Outposts{std::move(chosen), std::move(sketches)};
  });
}

EmbeddingEntry EmbeddingEntry::select(const Rows& chosen) const {
  EmbeddingEntry some = *this;
  some.kept_ = CopyOnWrite<KeptExamples, Derived>(kept_->select(chosen));
  return some;
}

const Chart* EmbeddingEntry::chart() const {
  return &derived().chart.get([this] {
    Matrix rows(kept_->size(), shape_.width);
    std::vector<float> weights;
    for (size_t i = 0; i < kept_->size(); ++i) {
      addScaled(rows[i], 1, kept_->rows()[i]);
      weights.push_back(static_cast<float>(kept_->note(i).weight));
    }
    Chart made(shape_.width, shape_.directions);
    made.learn(rows, weights);
    return made;
  });
}

/// The later half is left out, since those may be the very examples that contradict it.
float EmbeddingEntry::distanceToOldest(ShortRow row, size_t skipped) const {
  std::vector<float> cosines(std::min(kOldestCompared, (kept_->size() + 1) / 2));
  dotEach(row, kept_->rows(), cosines);
  if (skipped < cosines.size()) cosines[skipped] = 0;
  return std::max(2 - 2 * largestOf(cosines), kLeastDistance);
}

float EmbeddingEntry::distanceTo(const Batch& batch, size_t row) const {
  return distanceToOldest(roundedRow(batch.rows[row])[0], SIZE_MAX);
}

float EmbeddingEntry::surprise(float distance) const {
  const auto [usual, deviation] = derived().usualDistance.get([this] {
    constexpr size_t kRowsTried = 12;
    constexpr float kDeviationOfFew = 0.02F;
    std::vector<float> logs;
    for (const size_t i :
         evenlySpread(std::min(kOldestCompared, (kept_->size() + 1) / 2), kRowsTried))
      logs.push_back(std::log(distanceToOldest(kept_->rows()[i], i)));
    const auto count = static_cast<float>(logs.size());
    const float mean = sumOf(logs) / count;
    const float variance = std::max(squaredNorm(logs) / count - mean * mean, 0.0F);
    return std::pair(mean, std::sqrt(variance) + kDeviationOfFew);
  });
  return (std::log(distance) - usual) / deviation;
}

std::optional<float> EmbeddingEntry::distanceToMean(ConstRow row) const {
  return squaredDistance(row, moments().mean);
}

void EmbeddingEntry::learn(const Batch& batch, std::span<const size_t> chosen, uint64_t now) {
  KeptExamples& kept = kept_.edit();
  for (size_t left = chosen.size(); const size_t row : chosen) {
    kept.reserve(std::min(kept.size() + left--, shape_.rows + 1));
    kept.add(roundedRow(batch.rows[row])[0],
             {.weight = batch.weights[row], .turn = now + row - firstTurn_});
    if (kept.size() > shape_.rows) kept.absorb(shape_.rowsAfterAbsorbing(), shape_.rows / 2);
  }
}

std::optional<uint64_t> EmbeddingEntry::unlearn(ConstRow row, float weight) {
  return kept_.edit().remove(roundedRow(row)[0], weight);
}

void EmbeddingEntry::shrinkTo(size_t count) {
  if (kept_->size() > count) kept_.edit().absorb(count, count / 2);
}

void EmbeddingEntry::read(Reader& in, const Shape& shape) {
  if (in.version() < 3) {
    kept_.edit() = readChartAsExamples(in, shape, examples());
    return shrinkTo(shape.rows);
  }
  kept_.edit().read(in, kMostLandmarks);
  uint64_t lessons = 0;
  for (size_t i = 0; i < kept_->size(); ++i) lessons += kept_->note(i).lessons;
  Reader::require(lessons == examples());
  shrinkTo(shape.rows);  // A stored concept may have been merged in from a neuron without a budget.
}

}  // namespace atlas::embeddings
