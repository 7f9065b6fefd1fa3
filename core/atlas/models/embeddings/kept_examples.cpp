#include "atlas/models/embeddings/kept_examples.hpp"

#include <algorithm>
#include <cstring>

#include "atlas/limits.hpp"
#include "atlas/math/hash.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {
namespace {

bool isEmptyRow(ShortRow row) {
  return std::ranges::all_of(row, [](int16_t number) { return number == 0; });
}

/// Clusters by average linkage: the product of two means of unit rows is the mean cosine between
/// their members. So a small world keeps means of its own, however large the others grow. Returns
/// for each row the last row of its cluster.
Rows clustersOf(std::span<const ShortRow> rows, std::vector<double> weights, size_t count) {
  constexpr float kGone = -2;
  Matrix cosines = Matrix::uninitialized(rows.size(), rows.size());
  gram(rows, cosines);
  Rows lasts = rowsBetween(0, rows.size());
  std::vector<float> best(rows.size());  // Never under a row's best cosine, but it may be outdated.
  for (size_t i = 0; i < rows.size(); ++i) {
    cosines[i][i] = kGone;
    best[i] = largestOf(cosines[i]);
  }
  const auto placeOf = [](ConstRow values, float value) -> size_t {
    return std::ranges::find(values, value) - values.begin();
  };
  for (size_t left = rows.size(); left > count;) {
    const size_t one = placeOf(best, largestOf(best));
    const float expected = best[one];
    best[one] = largestOf(cosines[one]);
    if (best[one] < expected) continue;
    const size_t other = placeOf(cosines[one], best[one]);
    const size_t into = std::max(one, other);
    const size_t from = std::min(one, other);
    weights[into] += weights[from];
    const auto share = static_cast<float>(weights[from] / weights[into]);
    for (size_t i = 0; i < rows.size(); ++i) {
      if (lasts[i] == from) lasts[i] = into;
      if (lasts[i] != i || i == into) continue;
      cosines[i][into] = cosines[into][i] += share * (cosines[from][i] - cosines[into][i]);
      cosines[i][from] = kGone;
    }
    cosines[into][from] = best[from] = kGone;
    --left;
  }
  return lasts;
}

}  // namespace

bool isSameRow(ShortRow one, ShortRow other) {
  constexpr int kMostDifference = 3;
  return std::ranges::equal(one, other,
                            [](int a, int b) { return std::abs(a - b) <= kMostDifference; });
}

uint32_t hashOf(ShortRow row) {
  constexpr uint64_t kUpperBits = 0xFF80'FF80'FF80'FF80U;
  uint64_t sum = 0;
  for (size_t i = 0; i < row.size(); i += 4) {
    uint64_t four = 0;
    std::memcpy(&four, &row[i], sizeof four);
    sum += mixHash(i * 0x9E3779B97F4A7C15U, four & kUpperBits);
  }
  return static_cast<uint32_t>(sum >> 32U);
}

std::vector<float> KeptExamples::similarities(ShortRow row) const {
  std::vector<float> all(size());
  dotEach(row, rows_, all);
  return all;
}

std::optional<size_t> KeptExamples::find(ShortRow row, uint32_t hash, ConstRow similarities) const {
  const bool close = !similarities.empty() && largestOf(similarities) > kAlmostSame;
  // Unlike a search, a count is compiled to vector instructions.
  uint32_t equal = 0;
  for (const uint32_t each : hashes_) equal += each == hash ? 1 : 0;
  if (!close && equal == 0) return std::nullopt;
  for (size_t i = size(); i-- > 0;) {
    const bool likely = hashes_[i] == hash || (close && similarities[i] > kAlmostSame);
    if (likely && notes_[i].members == 1 && isSameRow(row, rows_[i])) return i;
  }
  return std::nullopt;
}

KeptExamples KeptExamples::select(const Rows& chosen) const {
  KeptExamples some(rows_.width());
  some.reserve(chosen.size());
  for (const size_t i : chosen) some.append(rows_[i], notes_[i], hashes_[i]);
  return some;
}

void KeptExamples::reserve(size_t count) {
  rows_.reserve(count);
  notes_.reserve(count);
  hashes_.reserve(count);
}

void KeptExamples::noteLatest(Note note, uint32_t hash) {
  note.empty = isEmptyRow(rows_[size()]);
  notes_.push_back(note);
  hashes_.push_back(hash);
  filter_[wordOf(hash)] |= bitsOf(hash);
}

void KeptExamples::append(ShortRow row, Note note, uint32_t hash) {
  rows_.append(row);
  noteLatest(note, hash);
}

void KeptExamples::erase(size_t index) {
  rows_.erase(index);
  notes_.erase(notes_.begin() + static_cast<ptrdiff_t>(index));
  hashes_.erase(hashes_.begin() + static_cast<ptrdiff_t>(index));
}

void KeptExamples::add(ShortRow row, Note note) {
  const uint32_t hash = hashOf(row);
  if (const auto same = note.members == 1 ? find(row, hash, {}) : std::nullopt) {
    note.weight += notes_[*same].weight;
    note.lessons += notes_[*same].lessons;
    erase(*same);
  }
  append(row, note, hash);
}

std::optional<uint64_t> KeptExamples::remove(ShortRow row, double weight) {
  const std::optional<size_t> place = find(row, hashOf(row), similarities(row));
  if (!place) return std::nullopt;
  Note& note = notes_[*place];
  const uint64_t lessons = note.lessons;
  // Weights come as floats, whose sums are a little off.
  const double rounding = std::min(1e-6 * note.weight, 0.5) + 0.5 / kLargestWeight;
  if (note.weight - weight < rounding) {
    erase(*place);
    return lessons;
  }
  note.weight -= weight;
  if (lessons > 1) --note.lessons;
  return lessons - note.lessons;
}

void KeptExamples::absorb(size_t count, size_t latest) {
  if (size() <= count) return;
  // Rows that weigh next to nothing must not cost the others their places, so they go first.
  double usual = 0;
  for (const Note& note : notes_) usual = std::max(usual, std::min(note.weightOfEach(), 1.0));
  Rows light =
      rowsWhere(size(), [&](size_t i) { return notes_[i].weightOfEach() < kLeastTrust * usual; });
  light.resize(std::min(light.size(), size() - count + 1));
  if (light.size() > 1) {
    Rows lasts = rowsBetween(0, size());
    for (const size_t i : light) lasts[i] = light.back();
    join(lasts);
  }
  if (size() <= count) return;

  // Clustering takes the square of the rows in memory, so very many go in parts.
  constexpr size_t kMostClustered = 2048;
  const size_t old = size() - latest;
  const size_t parts = std::min((old + kMostClustered - 1) / kMostClustered, count - latest);
  Rows lasts;
  for (size_t part = 0; part < parts; ++part) {
    const size_t first = lasts.size();
    std::vector<ShortRow> rows;
    std::vector<double> weights;
    for (size_t i = first; i < old * (part + 1) / parts; ++i) {
      rows.push_back(rows_[i]);
      weights.push_back(notes_[i].weight);
    }
    for (const size_t last : clustersOf(rows, weights, (count - latest) / parts))
      lasts.push_back(first + last);
  }
  while (lasts.size() < size()) lasts.push_back(lasts.size());
  join(lasts);
}

void KeptExamples::join(const Rows& lasts) {
  std::vector<Rows> clusters(size());
  for (size_t i = 0; i < size(); ++i) clusters[lasts[i]].push_back(i);
  KeptExamples fewer(rows_.width());
  fewer.reserve(size() - std::ranges::count_if(clusters, &Rows::empty));
  for (const Rows& cluster : clusters) {
    if (cluster.size() == 1)
      fewer.append(rows_[cluster[0]], notes_[cluster[0]], hashes_[cluster[0]]);
    if (cluster.size() <= 1) continue;
    Note joint{.weight = 0, .lessons = 0, .members = 0};
    for (const size_t i : cluster) {
      joint.weight += notes_[i].weight;
      joint.lessons += notes_[i].lessons;
      joint.members += notes_[i].members;
    }
    std::vector<float> mean(rows_.width());
    for (const size_t i : cluster)
      addScaled(mean, static_cast<float>(notes_[i].weight / joint.weight), rows_[i]);
    ShortRows rounded(rows_.width());
    rounded.append(mean);
    fewer.add(rounded[0], joint);
  }
  *this = std::move(fewer);
}

void KeptExamples::write(Writer& out) const {
  out.u32(size());
  for (size_t i = 0; i < size(); ++i) {
    out.f64(notes_[i].weight);
    out.u64(notes_[i].lessons);
    out.u64(notes_[i].members);
    out.shortRow(rows_[i].first(rows_.width()));
  }
}

void KeptExamples::read(Reader& in, size_t most) {
  const size_t count = in.count(most);
  in.expect(uint64_t{count} * rows_.width());
  reserve(count);
  while (size() < count) {
    const Note note{.weight = in.weightSum(), .lessons = in.counter(), .members = in.counter()};
    Reader::require(note.weight >= 0.1 / kLargestWeight && note.weight < 1e25 && note.members > 0);
    in.shortRow(rows_);
    noteLatest(note, hashOf(rows_[size()]));
  }
}

}  // namespace atlas::embeddings
