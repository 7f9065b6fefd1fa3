#include "atlas/models/embeddings/neighbourhood.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/model/evidence.hpp"

namespace atlas::embeddings {
namespace {

// These were picked on validation data: more gain little.
constexpr size_t kNeighbours = 128;
constexpr size_t kMostContenders = 24;
constexpr size_t kFewestContenders = 8;
// Once the contenders have this many examples, no more than the fewest are taken.
constexpr size_t kEnoughRowsToSearch = 2048;

/// The best cosine of the row with the class's mean and its outposts.
float promiseOf(const ClassIndex::Class& own, ShortRow row, float meanProduct) {
  float best = meanProduct / std::sqrt(own.moments->meanEnergy + 1e-9F);
  if (own.rows == 1) return best;
  for (const EmbeddingEntry* part : own.parts) {
    const ShortRows& outposts = part->outposts();
    std::array<float, EmbeddingEntry::kMostOutposts> cosines{};
    dotEach(row, outposts, 0, Row(cosines).first(outposts.size()));
    for (size_t i = 0; i < outposts.size(); ++i) best = std::max(best, cosines[i]);
  }
  return best;
}

std::vector<Label> contendersFor(const ClassIndex& index, ShortRow row, ConstRow meanProducts) {
  constexpr float kBelowAnyCosine = -2;
  const bool all =
      index.trustedClasses() <= kFewestContenders ||
      (index.trustedClasses() <= kMostContenders && index.rows() <= kEnoughRowsToSearch);
  std::vector<float> doubts(index.size(), -kBelowAnyCosine);
  for (size_t label = 0; label < index.size(); ++label) {
    if (!index[label].trusted) continue;
    doubts[label] = all ? -meanProducts[label] : -promiseOf(index[label], row, meanProducts[label]);
  }
  std::vector<Label> chosen;
  size_t rows = 0;
  for (const size_t label : leastFirst(doubts, std::min(kMostContenders, index.trustedClasses()))) {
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

/// Keeps the most similar of the examples that it is offered, whatever their order.
class BestNeighbours {
 public:
  /// No example under this need be offered.
  float least() const { return least_; }

  void offer(float cosine, uint32_t hash, const Neighbourhood::Neighbour& neighbour) {
    found_.push_back({cosine, hash, static_cast<uint32_t>(offered_.size())});
    offered_.push_back(neighbour);
    if (found_.size() == 2 * kNeighbours) keepBest();
  }
  std::vector<Neighbourhood::Neighbour> take() {
    keepBest();
    std::ranges::sort(found_, isBetter);
    std::vector<Neighbourhood::Neighbour> best;
    best.reserve(found_.size());
    for (const Found& each : found_) best.push_back(offered_[each.place]);
    return best;
  }

 private:
  struct Found {
    float cosine;
    uint32_t hash;
    uint32_t place;
  };
  static constexpr auto isBetter = [](const Found& a, const Found& b) {
    return std::tie(a.cosine, a.hash, b.place) > std::tie(b.cosine, b.hash, a.place);
  };

  void keepBest() {
    if (found_.size() <= kNeighbours) return;
    const auto last = found_.begin() + (kNeighbours - 1);
    std::ranges::nth_element(found_, last, isBetter);
    least_ = last->cosine;
    found_.resize(kNeighbours);
  }

  std::vector<Found> found_;
  std::vector<Neighbourhood::Neighbour> offered_;
  float least_ = -2;
};

}  // namespace

Neighbourhood::Neighbourhood(const ClassIndex& index, ShortRow row) : meanProducts(index.size()) {
  for (size_t label = 0; label < index.size(); ++label)
    meanProducts[label] = dot(row, index[label].mean());
  contenders = contendersFor(index, row, meanProducts);

  const uint32_t hash = hashOf(row);
  const auto lookUp = [&](Label label, const EmbeddingEntry& part, ConstRow cosines) {
    const std::optional<size_t> place = part.kept().find(row, hash, cosines);
    if (!place) return;
    if (lessons.empty() || lessons.back().label != label) lessons.push_back({label, 0, 0});
    lessons.back().weight += part.kept().note(*place).weight / std::max(index.unit(), 1e-9);
    lessons.back().turn = std::max(lessons.back().turn, part.turnOf(*place));
  };
  BestNeighbours nearest;
  std::vector<bool> searched(index.size());
  for (size_t place = 0; place < contenders.size(); ++place) {
    const Label label = contenders[place];
    searched[label] = true;
    for (const EmbeddingEntry* part : index[label].parts) {
      const KeptExamples& kept = part->kept();
      const std::vector<float> cosines = kept.similarities(row);
      lookUp(label, *part, cosines);
      for (const size_t i : placesAbove(cosines, std::nextafter(nearest.least(), -kFar))) {
        const double weight = kept.note(i).weight / index.unit();
        if (kept.note(i).empty || kept.note(i).weightOfEach() < kLeastTrust * index.unit())
          continue;
        nearest.offer(cosines[i], kept.hashes()[i],
                      {kept.rows()[i], place, static_cast<float>(weight)});
      }
    }
  }
  neighbours = nearest.take();
  for (Label label = 0; label < index.size(); ++label) {
    if (searched[label]) continue;
    for (const EmbeddingEntry* part : index[label].parts) lookUp(label, *part, {});
  }
  std::erase_if(lessons, [](const Lesson& each) { return each.weight < kLeastTrust; });
}

}  // namespace atlas::embeddings
