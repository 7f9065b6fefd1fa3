#include "atlas/models/embeddings/pooled_terms.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/model/tail.hpp"

namespace atlas {
namespace {

constexpr float kLeastDistance = 1e-4F;
// In place of the strangeness of a class that is only guessed. It is above any true one.
constexpr float kGuessedStrangeness = 100;

// These two were picked on validation data. A class is measured if at best it could have this
// probability. So are more, until the probability of all that are guessed, times the leader's, is
// under the second.
constexpr float kMostGuessedShare = 0.008F;
constexpr float kMostGuessedInAll = 0.03F;

float sizeTermOf(float distinct) { return 1 - 1 / std::sqrt(distinct); }

float cosineTermOf(float zz, float zm, float mm) {
  return 1 - std::min(std::max(zm / std::sqrt(std::max(zz * mm, 1e-12F)), -1.0F), 1.0F);
}

/// A mean of few examples is itself off the true one. This turns the squared distance to it into
/// that to one example.
float towardsOneExample(float distinct) { return 2 * distinct / (distinct + 1); }

/// Whitening helps to tell known classes apart. For telling them from all else, it pays only once
/// the classes have shown how they vary.
float plainShareFor(std::span<const PooledClass> classes) {
  constexpr float kLeastShare = 0.4F;
  constexpr float kHalfwayExamples = 10;
  float examples = 0;
  for (const PooledClass& each : classes)
    examples += each.distinct / static_cast<float>(classes.size());
  return std::lerp(kLeastShare, 1.0F, kHalfwayExamples / (kHalfwayExamples + examples));
}

/// The terms `chart` and `cosine` of every class. `zz` becomes the first.
void termsOfAll(Row zz, ConstRow zm, ConstRow mm, Row cosine) {
  for (size_t i = 0; i < zz.size(); ++i) cosine[i] = cosineTermOf(zz[i], zm[i], mm[i]);
  for (size_t i = 0; i < zz.size(); ++i)
    zz[i] = std::max((zz[i] - 2 * zm[i] + mm[i]) * (1 / kLeastDistance), 1.0F);
  logarithms(zz);
  scale(zz, 0.5F, zz);
}

}  // namespace

float logDistance(float squared) { return std::log(std::max(squared / kLeastDistance, 1.0F)) / 2; }

ClassColumns::ClassColumns(const WhitenedCharts& charts, std::span<const PooledClass> classes)
    : plainShare(plainShareFor(classes)),
      mm(classes.size()),
      sizes(classes.size()),
      strangenessOffsets(classes.size()) {
  for (size_t label = 0; label < classes.size(); ++label) {
    pages.push_back(classes[label].page);
    update(charts, label);
  }
}

void ClassColumns::update(const WhitenedCharts& charts, size_t label) {
  const WhitenedCharts::Class& own = charts[label];
  mm[label] = own.mm;
  sizes[label] = sizeTermOf(own.distinct);
  strangenessOffsets[label] = std::lerp(kPooledWeights[kPooledSize] * sizes[label],
                                        std::log(towardsOneExample(own.distinct)) / 2, plainShare);
}

PooledTerms::PooledTerms(const WhitenedCharts& charts, const ClassColumns& columns,
                         const Inputs& inputs, const TermColumns& out)
    : charts_(charts),
      columns_(columns),
      inputs_(inputs),
      out_(out),
      measured_(inputs.energies.size() * out.classes),
      leastStrangeness_(inputs.energies.size(), kFar) {}

void PooledTerms::set(size_t row, size_t label, const WhitenedCharts::Products& products,
                      float toMean, float distinct) {
  const auto [zz, zm, mm] = products;
  const Row terms = out_.distances(row, label);
  terms[kPooledChart] = logDistance(zz - 2 * zm + mm);
  terms[kPooledCosine] = cosineTermOf(zz, zm, mm);
  terms[kPooledSize] = sizeTermOf(distinct);
  const float strangeness =
      std::lerp(terms[kPooledChart] + kPooledWeights[kPooledSize] * terms[kPooledSize],
                logDistance(toMean * towardsOneExample(distinct)), columns_.plainShare);
  out_.match(row, label) = {strangeness, columns_.pages[label], 0, columns_.pages[label]};
  leastStrangeness_[row] = std::min(leastStrangeness_[row], strangeness);
  measured_[row * out_.classes + label] = 1;
}

float PooledTerms::toMean(size_t row, size_t label) const {
  return squaredDistance(inputs_.plain[row], charts_[label].plainMean);
}

void PooledTerms::measure(size_t label, const Rows& rows) {
  const bool all = rows.size() == inputs_.energies.size();
  const Matrix some = all ? Matrix() : Matrix::gather(inputs_.whitened, rows);
  const std::vector<WhitenedCharts::Products> products =
      charts_.products(label, all ? inputs_.whitened : some.view(), pick(inputs_.energies, rows));
  for (size_t i = 0; i < rows.size(); ++i)
    set(rows[i], label, products[i], toMean(rows[i], label), charts_[label].distinct);
}

void PooledTerms::measureAll() {
  for (size_t label = 0; label < out_.classes; ++label) {
    checkCancellation();
    measure(label,
            rowsWhere(inputs_.energies.size(), [&](size_t row) { return !measured(row, label); }));
  }
}

/// The rows of `guesses` are reused for the prospects.
void PooledTerms::guess(size_t row, ClassGuesses::Guesses& guesses, float sharpness,
                        Prospects& prospects) {
  const size_t classes = out_.classes;
  scratch_.reshape(2, classes);
  const Row chart = guesses.zz[row];
  const Row leastChart = guesses.zzLowerBound[row];
  const Row costs = scratch_[0];
  const Row leastCosts = scratch_[1];
  termsOfAll(chart, guesses.zm[row], columns_.mm, costs);
  termsOfAll(leastChart, guesses.zm[row], columns_.mm, leastCosts);
  Rows known;
  for (size_t label = 0; label < classes; ++label) {
    if (measured(row, label)) {
      known.push_back(label);
      continue;
    }
    const Row terms = out_.distances(row, label);
    terms[kPooledChart] = chart[label];
    terms[kPooledCosine] = costs[label];
    terms[kPooledSize] = columns_.sizes[label];
    out_.match(row, label) = {kGuessedStrangeness, columns_.pages[label], 0, columns_.pages[label],
                              true};
  }
  addScaled(costs, 1, chart);
  addScaled(leastCosts, 1, leastChart);
  for (const Row each : {costs, leastCosts})
    addScaled(each, kPooledWeights[kPooledSize], columns_.sizes);

  prospects = {leastOf(costs), chart, guesses.zm[row], leastChart};
  addScaled(prospects.negatedStrangenessBound, 1, columns_.strangenessOffsets);
  scale(prospects.negatedStrangenessBound, -1, prospects.negatedStrangenessBound);
  exponentials(prospects.odds, -sharpness, costs, prospects.origin);
  exponentials(prospects.bestOdds, -sharpness, leastCosts, prospects.origin);
  for (const size_t label : known) noteMeasured(row, label, sharpness, prospects);
}

void PooledTerms::noteMeasured(size_t row, size_t label, float sharpness,
                               Prospects& prospects) const {
  const float lead = prospects.origin - costOf(out_.distances(row, label), kPooledWeights);
  const float odds = std::exp(std::clamp(sharpness * lead, -kMostPower, kMostPower));
  prospects.measuredOdds += odds;
  prospects.bestMeasuredOdds = std::max(prospects.bestMeasuredOdds, odds);
  prospects.odds[label] = 0;
  prospects.bestOdds[label] = 0;
  prospects.negatedStrangenessBound[label] = -kFar;
}

Rows PooledTerms::likelyRivals(float sharpness, const Prospects& prospects) {
  // The guess is worst for the leader, and what else matters depends on it.
  const float favourite = largestOf(prospects.odds);
  if (prospects.measuredOdds == 0) return placesAbove(prospects.odds, favourite / 2);
  const float all = prospects.measuredOdds + sumOf(prospects.odds);
  const float leader = std::max(prospects.bestMeasuredOdds, favourite);
  // The runoff must find the true second.
  const float most = std::min(kMostGuessedShare * all, leader * std::exp(-sharpness * kClearLead));
  Rows rivals = placesAbove(prospects.bestOdds, most);
  if (!rivals.empty()) return rivals;
  const float cut = cutForTail(prospects.odds, kMostGuessedInAll * all * (all / leader));
  return placesAbove(prospects.odds, std::min(most, cut));
}

/// Familiarity goes by the class in which the row is least strange, and that may be an unlikely
/// one.
Rows PooledTerms::strangenessRivals(size_t row, const Prospects& prospects) const {
  const float least = leastStrangeness_[row];
  Rows rivals = placesAbove(prospects.negatedStrangenessBound, -least);
  std::erase_if(rivals, [&](size_t label) {
    const float chart =
        -prospects.negatedStrangenessBound[label] - columns_.strangenessOffsets[label];
    const float plain =
        logDistance(toMean(row, label) * towardsOneExample(charts_[label].distinct));
    return std::lerp(chart + kPooledWeights[kPooledSize] * columns_.sizes[label], plain,
                     columns_.plainShare) >= least;
  });
  return rivals;
}

void PooledTerms::measureShortlist(const ClassGuesses& guesser, float sharpness) {
  ClassGuesses::Guesses guesses = guesser(charts_, inputs_.whitened, inputs_.energies);
  std::vector<Prospects> prospects(inputs_.energies.size());
  for (size_t row = 0; row < prospects.size(); ++row)
    guess(row, guesses, sharpness, prospects[row]);

  // What is measured changes the odds of the rest, so it goes on until no row wants more. Each
  // round goes class by class, so that a class's axes come from memory once.
  std::vector<std::pair<size_t, size_t>> wanted;
  Rows rows;
  for (Rows open = rowsBetween(0, prospects.size()); !open.empty();) {
    checkCancellation();
    wanted.clear();
    std::erase_if(open, [&](size_t row) {
      Rows labels = likelyRivals(sharpness, prospects[row]);
      if (labels.empty()) labels = strangenessRivals(row, prospects[row]);
      for (const size_t label : labels) wanted.emplace_back(label, row);
      return labels.empty();
    });
    std::ranges::sort(wanted);
    for (auto next = wanted.begin(); next != wanted.end();) {
      const size_t label = next->first;
      for (rows.clear(); next != wanted.end() && next->first == label; ++next)
        rows.push_back(next->second);
      measure(label, rows);
      for (const size_t row : rows) noteMeasured(row, label, sharpness, prospects[row]);
    }
  }
}

}  // namespace atlas
