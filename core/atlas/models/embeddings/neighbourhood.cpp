#include "atlas/models/embeddings/neighbourhood.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {
namespace {

// These were picked on validation data: more gain little.
constexpr size_t kMostContenders = 24;
constexpr size_t kFewestContenders = 8;
// Once the contenders have this many examples, no more than the fewest are taken.
constexpr size_t kEnoughRowsToSearch = 2048;

constexpr float kBelowAnyCosine = -2;

/// `promises` has the best cosine of the row with each class's mean and outposts.
std::vector<Label> contendersFor(const ClassIndex& index, ConstRow promises) {
  std::array<size_t, kMostContenders> room{};
  const auto best = std::span(room).first(std::min(kMostContenders, index.trustedClasses()));
  if (!best.empty()) findLargest(promises, best);
  std::vector<Label> chosen;
  chosen.reserve(best.size() + 1);
  size_t rows = 0;
  for (const size_t label : best) {
    if (chosen.size() >= kFewestContenders && rows > kEnoughRowsToSearch) break;
    chosen.push_back(static_cast<Label>(label));
    rows += index[label].rows;
  }
  // A class for "anything else" is near rows that its mean is far from.
  const Label broadest = index.broadest();
  if (index[broadest].trusted && std::ranges::count(chosen, broadest) == 0)
    chosen.push_back(broadest);
  return chosen;
}

/// Fills in the cosines with the examples of those contenders that have none yet.
void searchClasses(const ClassIndex& index, std::span<Neighbourhood* const> all, size_t classes) {
  struct Visit {
    const EmbeddingEntry* part;
    Neighbourhood* near;
    size_t first;
  };
  std::vector<Visit> visits;
  for (Neighbourhood* near : all) {
    std::array<bool, kMostContenders + 1> done{};
    for (const Neighbourhood::Searched& each : near->searched) done[each.contender] = true;
    size_t end = near->cosines.size();
    for (size_t place = 0; place < near->contenders.size(); ++place) {
      const Label label = near->contenders[place];
      if (done[place] || (place >= classes && label != index.broadest())) continue;
      for (const EmbeddingEntry* part : index[label].parts) {
        near->searched.push_back({part, place, end});
        visits.push_back({part, near, end});
        end += part->kept().size();
      }
    }
    near->cosines.resize(end);
  }
  std::ranges::sort(visits, {}, &Visit::part);
  std::vector<ShortRow> rows;
  Matrix cosines;
  for (std::span rest(visits); !rest.empty(); rest = rest.subspan(rows.size())) {
    rows.clear();
    while (rows.size() < rest.size() && rest[rows.size()].part == rest[0].part)
      rows.push_back(rest[rows.size()].near->row);
    const KeptExamples& kept = rest[0].part->kept();
    cosines.reshape(rows.size(), kept.size());
    multiplyTransposed(rows, kept.rows().all(), cosines);
    for (size_t i = 0; i < rows.size(); ++i)
      std::ranges::copy(cosines[i], &rest[i].near->cosines[rest[i].first]);
  }
}

/// A limit that the `count` largest cosines are above, and few others.
float limitUnder(ConstRow cosines, size_t count) {
  constexpr int kMostHalvings = 16;
  if (cosines.size() <= count) return kBelowAnyCosine;
  float low = kBelowAnyCosine;
  float high = largestOf(cosines);
  for (int i = 0; i < kMostHalvings; ++i) {
    const float middle = (low + high) / 2;
    uint32_t above = 0;
    for (const float cosine : cosines) above += cosine > middle ? 1 : 0;
    (above < count ? high : low) = middle;
    if (above >= count && above <= count + count / 8) break;
  }
  return low;
}

/// Each row's cosine with each outpost. Among very many, those whose sketches are not among the
/// most like the row's are left below any cosine.
Matrix cosinesWith(const ClassIndex::AllOutposts& outposts, std::span<const ShortRow> rows,
                   bool exhaustive) {
  constexpr size_t kMostMeasured = 768;
  constexpr size_t kShortlisted = 256;
  Matrix cosines = Matrix::uninitialized(rows.size(), outposts.rows.size());
  if (exhaustive || outposts.rows.size() <= kMostMeasured) {
    multiplyTransposed(rows, outposts.rows, cosines);
    return cosines;
  }
  multiplyTransposed(sketchesOf(rows).all(), outposts.sketches, cosines);
  Matrix measured;
  for (size_t row = 0; row < rows.size(); ++row) {
    const Rows likely = placesAbove(cosines[row], limitUnder(cosines[row], kShortlisted));
    measured.reshape(1, likely.size());
    multiplyTransposed(rows.subspan(row, 1), pick(outposts.rows, likely), measured);
    std::ranges::fill(cosines[row], kBelowAnyCosine);
    for (size_t i = 0; i < likely.size(); ++i) cosines[row][likely[i]] = measured[0][i];
  }
  return cosines;
}

bool mayBeNeighbour(const KeptExamples::Note& note, const ClassIndex& index) {
  return !note.empty && note.weightOfEach() >= kLeastTrust * index.unit();
}

/// Takes the examples with the largest cosines, whatever the order in which they are kept. False if
/// one of them may not be a neighbour.
bool takeNearest(const ClassIndex& index, ConstRow cosines, size_t count, Neighbourhood& near) {
  struct Found {
    float cosine;
    uint32_t hash;
    uint32_t searched;
    uint32_t place;
  };
  std::vector<Found> found;
  found.reserve(2 * count);
  uint32_t at = 0;
  for (const size_t i : placesAbove(cosines, limitUnder(cosines, count))) {
    while (at + 1 < near.searched.size() && near.searched[at + 1].first <= i) ++at;
    const auto place = static_cast<uint32_t>(i - near.searched[at].first);
    found.push_back({cosines[i], near.searched[at].part->kept().hashes()[place], at, place});
  }
  std::ranges::sort(found, [](const Found& a, const Found& b) {
    if (a.cosine != b.cosine) return a.cosine > b.cosine;
    return std::tie(a.hash, b.searched, b.place) > std::tie(b.hash, a.searched, a.place);
  });
  found.resize(std::min(found.size(), count));
  near.neighbours.clear();
  near.neighbours.reserve(found.size());
  for (const Found& each : found) {
    const Neighbourhood::Searched& from = near.searched[each.searched];
    const KeptExamples& kept = from.part->kept();
    if (!mayBeNeighbour(kept.note(each.place), index)) return false;
    const auto weight = static_cast<float>(kept.note(each.place).weight / index.unit());
    near.neighbours.push_back({kept.rows()[each.place], from.contender, weight});
  }
  return true;
}

}  // namespace

std::vector<Neighbourhood> neighbourhoodsOf(const ClassIndex& index, std::span<const ShortRow> rows,
                                            bool exhaustive) {
  const bool allContend =
      index.trustedClasses() <= kFewestContenders ||
      (index.trustedClasses() <= kMostContenders && index.rows() <= kEnoughRowsToSearch);
  const ClassIndex::AllOutposts none;
  const ClassIndex::AllOutposts& outposts = allContend ? none : index.outposts();
  Matrix withMeans = Matrix::uninitialized(rows.size(), index.size());
  multiplyTransposed(rows, index.means(), withMeans);
  const Matrix withOutposts = cosinesWith(outposts, rows, exhaustive);

  std::vector<Neighbourhood> all;
  all.reserve(rows.size());
  std::vector<float> promises(index.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    const ConstRow products = withMeans[row];
    for (size_t label = 0; label < index.size(); ++label) {
      const ClassIndex::Class& own = index[label];
      promises[label] = own.trusted ? products[label] * own.inverseLength : kBelowAnyCosine;
    }
    for (size_t i = 0; i < outposts.labels.size(); ++i)
      promises[outposts.labels[i]] = std::max(promises[outposts.labels[i]], withOutposts[row][i]);
    all.push_back({rows[row], {products.begin(), products.end()}, contendersFor(index, promises)});
  }
  return all;
}

void findNeighbours(const ClassIndex& index, std::span<Neighbourhood* const> all, Reach reach) {
  searchClasses(index, all, reach.classes);
  for (Neighbourhood* near : all) {
    if (takeNearest(index, near->cosines, reach.neighbours, *near)) continue;
    std::vector<float> allowed = near->cosines;
    for (const auto& [part, contender, first] : near->searched) {
      for (size_t i = 0; i < part->kept().size(); ++i) {
        if (!mayBeNeighbour(part->kept().note(i), index)) allowed[first + i] = kBelowAnyCosine;
      }
    }
    takeNearest(index, allowed, reach.neighbours, *near);
  }
}

std::vector<Neighbourhood::Lesson> Neighbourhood::lessons(const ClassIndex& index) const {
  const uint32_t hash = hashOf(row);
  const bool close = !cosines.empty() && largestOf(cosines) > kAlmostSame;
  std::vector<Lesson> found;
  for (Label label = 0; label < index.size(); ++label) {
    Lesson own{label, 0, 0};
    for (const EmbeddingEntry* part : index[label].parts) {
      if (!close && !part->kept().mayKeep(hash)) continue;
      const auto at = close ? std::ranges::find(searched, part, &Searched::part) : searched.end();
      const ConstRow known = at == searched.end()
                                 ? ConstRow()
                                 : ConstRow(cosines).subspan(at->first, part->kept().size());
      const std::optional<size_t> place = part->kept().find(row, hash, known);
      if (!place) continue;
      own.weight += part->kept().note(*place).weight / std::max(index.unit(), 1e-9);
      own.turn = std::max(own.turn, part->turnOf(*place));
    }
    if (own.weight >= kLeastTrust) found.push_back(own);
  }
  return found;
}

}  // namespace atlas::embeddings
