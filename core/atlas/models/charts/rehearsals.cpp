#include "atlas/models/charts/rehearsals.hpp"

#include <map>

#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/random.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/model/term_predictor.hpp"

namespace atlas {
namespace {

constexpr size_t kMostRehearsals = 384;
// More would fit the weights to the few that are kept.
constexpr uint64_t kMostReplays = 8;

}  // namespace

/// Repeats are easier than new inputs will be. Not every one can be told, so a few spoil them all.
void noteStrangeness(std::span<const Fare> fares, ConstRow probabilities,
                     NoveltyThreshold& novelty) {
  constexpr ptrdiff_t kRowsPerRepeat = 4;
  if (std::ranges::count_if(fares, &Fare::repeat) * kRowsPerRepeat > std::ssize(fares)) return;
  for (size_t i = 0; i < fares.size(); ++i) novelty.observe(fares[i].surprise, probabilities[i]);
}

void Rehearsals::add(size_t page, std::span<const Label> truths, ConstRow weights,
                     const EvidenceTable& evidence, std::span<const Fare> fares, const Vote& vote) {
  std::vector<size_t> pageNoted(evidence[0].classes(), SIZE_MAX);
  for (size_t row = 0; row < truths.size(); ++row) {
    const RowEvidence own = evidence[row];
    for (Label label = 0; label < own.classes(); ++label) {
      const Match& match = own.matches[label];
      if (match.found() && std::exchange(pageNoted[label], match.chartPage) != match.chartPage)
        involved_.insert({match.chartPage, label});
    }
    const Label truth = truths[row];
    Rehearsal made{{page, truth}, weights[row], fares[row], {}};
    involved_.insert(made.place);
    std::vector<float> costs = own.costs(vote.weightsFor(own));
    costs[truth] = -kFar;
    bool fitsFile = std::isfinite(made.fare.surprise) && own.matches[truth].found();
    for (const size_t label : leastFirst(costs, std::min(kMostContenders, costs.size()))) {
      const Match& match = own.matches[label];
      if (!match.found()) continue;
      Contender& contender = made.contenders.emplace_back(
          Contender{{match.chartPage, static_cast<Label>(label)}, match.distance});
      std::ranges::copy(own.distances[label].first(std::min(kTerms, own.distances.cols())),
                        contender.distances.begin());
      fitsFile = fitsFile && match.distance <= envelope::kLargestInMatrix &&
                 allWithin(contender.distances, envelope::kLargestInMatrix);
    }
    if (fitsFile) kept_.push_back(std::make_shared<const Rehearsal>(std::move(made)));
  }
  trim();
}

/// The entries with the most give up their oldest, so that each keeps some.
void Rehearsals::trim() {
  if (kept_.size() <= kMostRehearsals) return;
  std::map<Place, size_t> later;
  std::vector<std::pair<size_t, size_t>> ranks;
  ranks.reserve(kept_.size());
  for (size_t age = 0; age < kept_.size(); ++age)
    ranks.emplace_back(later[kept_[kept_.size() - 1 - age]->place]++, age);
  std::ranges::nth_element(ranks, ranks.begin() + kMostRehearsals);
  for (const auto& [rank, age] : std::span(ranks).subspan(kMostRehearsals))
    kept_[kept_.size() - 1 - age].reset();
  std::erase(kept_, nullptr);
}

bool Rehearsals::move(const Moves& moves) {
  Rehearsals moved;
  moved.merge(*this, moves);
  const bool lost = moved.involved_.size() < involved_.size();
  *this = std::move(moved);
  return lost;
}

void Rehearsals::merge(const Rehearsals& other, const Moves& moves) {
  for (const Place& place : other.involved_) {
    if (const std::optional<Place> to = moves(place)) involved_.insert(*to);
  }
  for (const std::shared_ptr<const Rehearsal>& each : other.kept_) {
    const std::optional<Place> home = moves(each->place);
    if (!home || !moves(each->contenders.front().place)) continue;
    Rehearsal made{*home, each->weight, each->fare, {}};
    for (const Contender& contender : each->contenders) {
      const std::optional<Place> to = moves(contender.place);
      // A class that has been joined to the row's own is no rival any more.
      if (to && (made.contenders.empty() || to->label != home->label))
        made.contenders.emplace_back(contender).place = *to;
    }
    kept_.push_back(std::make_shared<const Rehearsal>(std::move(made)));
  }
  trim();
}

void Rehearsals::assumeAllInvolved(const Model& model) {
  const std::vector<Place> places = placesIn(model);
  involved_ = {places.begin(), places.end()};
}

/// Each row's own class is class 0.
EvidenceTable Rehearsals::evidenceOf(const Rows& chosen, size_t terms) const {
  EvidenceTable evidence(chosen.size(), kMostContenders, terms);
  const TermColumns out = evidence.part(0, chosen.size());
  for (size_t row = 0; row < chosen.size(); ++row) {
    const std::vector<Contender>& contenders = kept_[chosen[row]]->contenders;
    for (size_t i = 0; i < contenders.size(); ++i) {
      out.match(row, i).distance = contenders[i].nearest;
      std::copy_n(contenders[i].distances.begin(), std::min(kTerms, terms),
                  out.distances(row, i).begin());
    }
  }
  return evidence;
}

void Rehearsals::replay(uint64_t steps, Vote& vote, NoveltyThreshold& novelty) const {
  const size_t terms = vote.terms().size();
  Rows contested =
      rowsWhere(kept_.size(), [&](size_t i) { return kept_[i]->contenders.size() > 1; });
  Random random(0);
  for (uint64_t pass = 0; pass < kMostReplays; ++pass) {
    random.shuffle(std::span(contested));
    for (size_t first = 0; first < contested.size() && vote.steps() < steps;
         first += kCalibrationSample) {
      const Rows some = pick(
          contested, rowsBetween(first, std::min(first + kCalibrationSample, contested.size())));
      std::vector<float> weights;
      for (const size_t i : some) weights.push_back(kept_[i]->weight);
      vote.calibrate(evidenceOf(some, terms), std::vector<Label>(some.size()), weights);
    }
  }
  for (size_t first = 0; first < kept_.size(); first += kCalibrationSample) {
    const Rows some = rowsBetween(first, std::min(first + kCalibrationSample, kept_.size()));
    const EvidenceTable evidence = evidenceOf(some, terms);
    std::vector<Fare> fares;
    std::vector<float> probabilities;
    for (size_t row = 0; row < some.size(); ++row) {
      const std::vector<float> costs = evidence[row].costs(vote.weightsFor(evidence[row]));
      fares.push_back(kept_[some[row]]->fare);
      probabilities.push_back(static_cast<float>(std::ranges::max(temperedSoftmax(costs, 1))));
    }
    noteStrangeness(fares, probabilities, novelty);
  }
}

void Rehearsals::write(Writer& out) const {
  out.u32(involved_.size());
  for (const Place& place : involved_) place.write(out);
  out.u32(kept_.size());
  for (const std::shared_ptr<const Rehearsal>& each : kept_) {
    each->place.write(out);
    out.f32(each->weight);
    out.f32(each->fare.surprise);
    out.u8(each->fare.repeat ? 1 : 0);
    out.u8(each->contenders.size());
    std::vector<float> numbers;
    for (const auto& [place, nearest, distances] : each->contenders) {
      place.write(out);
      numbers.push_back(nearest);
      numbers.insert(numbers.end(), distances.begin(), distances.end());
    }
    out.matrix(asConstView(numbers));
  }
}

void Rehearsals::read(Reader& in, const Model& model) {
  for (size_t left = in.count(); left > 0; --left) involved_.insert(Place::read(in, model));
  for (size_t left = in.count(kMostRehearsals); left > 0; --left) {
    Rehearsal made{Place::read(in, model), in.f32(), {in.f32(), in.u8(1) == 1}, {}};
    made.contenders.resize(in.u8(kMostContenders));
    Reader::require(made.weight > 0 && made.weight <= kLargestWeight && !made.contenders.empty());
    for (Contender& each : made.contenders) each.place = Place::read(in, model);
    const Matrix numbers = in.matrix(1, made.contenders.size() * (1 + kTerms));
    for (size_t at = 0; Contender& each : made.contenders) {
      each.nearest = numbers[0][at++];
      for (float& distance : each.distances) distance = numbers[0][at++];
    }
    kept_.push_back(std::make_shared<const Rehearsal>(std::move(made)));
  }
}

}  // namespace atlas
