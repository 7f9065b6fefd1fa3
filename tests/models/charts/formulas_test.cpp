// The formulas of docs/algorithm.md, in plain loops of doubles that share no code with the scorers.
#include <cmath>
#include <numeric>

#include "models/plain.hpp"

namespace atlas::toy::formulas_test {

using namespace plain;

Vector rootAtUnitLength(ConstRow input) {
  Vector x = vectorOf(input);
  for (double& value : x) value = std::copysign(std::sqrt(std::abs(value)), value);
  return unit(x);
}

Vector codeOf(Vector x, uint64_t seed) {
  const double mean = std::accumulate(x.begin(), x.end(), 0.0) / static_cast<double>(x.size());
  Random random(seed);
  Vector code(256);
  for (const double value : x) {
    for (double& sum : code) sum += (value - mean) * random.gaussian();
  }
  return unit(code);
}

struct OnChart {
  Vector coordinates;
  double unexplained;
};

OnChart placeOn(const Chart& chart, const Vector& x) {
  const Vector offset = minus(x, vectorOf(chart.mean()));
  Vector coordinates;
  for (size_t i = 0; i < chart.rank(); ++i) {
    coordinates.push_back(inner(vectorOf(chart.directions()[i]), offset));
  }
  return {coordinates, inner(offset, offset) - inner(coordinates, coordinates)};
}

/// The squared distance to the ridge-regularised affine hull of `corners`.
double toHull(const Vector& point, Vectors corners) {
  const Vector centre = meanOf(corners);
  for (Vector& corner : corners) corner = minus(corner, centre);
  const Vector target = minus(point, centre);
  Vectors gram;
  double trace = 0;
  for (const Vector& corner : corners) {
    gram.push_back(times(corners, corner));
    trace += inner(corner, corner);
  }
  for (size_t i = 0; i < gram.size(); ++i)
    gram[i][i] += 0.5 * trace / static_cast<double>(gram.size());
  const Vector right = times(corners, target);
  return inner(target, target) - inner(right, solve(gram, right));
}

struct Distances {
  double landmark = HUGE_VAL;
  double chart = HUGE_VAL;
  double hull = 0;

  double under(const EvidenceTerms& w) const {
    return w.landmark * landmark + w.chart * chart + w.hull * hull;
  }
};

Distances plusDistances(const ChartEntry& entry, const Vector& x) {
  const OnChart placed = placeOn(*entry.chart(), x);
  const Vectors points = columnsOf(entry.landmarks().points());
  const auto away = [&](size_t i) { return squaredDistance(points[i], placed.coordinates); };
  Rows nearest = rowsBetween(0, points.size());
  std::ranges::sort(nearest, {}, away);
  nearest.resize(12);
  double absorbed = 0;
  for (const size_t i : nearest) absorbed += entry.landmarks().absorbed(i) / 12.0;
  const double average = static_cast<double>(entry.examples()) / static_cast<double>(points.size());
  const double hull =
      toHull(placed.coordinates, pick(points, nearest)) * std::pow(average / absorbed, 0.2);
  return {away(nearest[0]), placed.unexplained,
          std::min(hull, 10 * (away(nearest[0]) + placed.unexplained))};
}

Vector plusScores(const Neuron& neuron, ConstRow input) {
  const Vector x = rootAtUnitLength(input);
  Vector scores;
  Vector nearness;
  for (const std::string& label : neuron.labels()) {
    Distances best;
    for (size_t page = 0; page < neuron.pages(); ++page) {
      const Distances here = plusDistances(chartEntry(neuron, page, label), x);
      if (here.under(neuron.weights()) < best.under(neuron.weights())) best = here;
    }
    scores.push_back(-best.under(neuron.weights()));
    nearness.push_back(best.landmark + best.chart);
  }
  std::ranges::sort(nearness);
  for (double& score : scores) score /= (nearness[0] + nearness[1]) / 2;
  return scores;
}

Vector paperScores(const Neuron& neuron, ConstRow input) {
  const Vector x = vectorOf(input);
  const Vector code = codeOf(x, neuron.settings().seed);
  Vector scores;
  for (const std::string& label : neuron.labels()) {
    Distances best;
    for (size_t page = 0; page < neuron.pages(); ++page) {
      const ChartEntry& entry = chartEntry(neuron, page, label);
      best.chart = std::min(best.chart, placeOn(*entry.chart(), x).unexplained);
      for (const Vector& point : columnsOf(entry.landmarks().points())) {
        best.landmark = std::min(best.landmark, 1 - inner(code, unit(point)));
      }
    }
    scores.push_back(-best.under(neuron.weights()));
  }
  return scores;
}

FOR_EACH_PRESET(Formulas);

TEST_P(Formulas, GiveTheScoresAndProbabilitiesOfPredict) {
  Settings seeded = settings();
  seeded.seed = 3;
  Neuron neuron(seeded);
  for (size_t page = 0; page < 2; ++page) {
    World world(page, 0, 0.6F);
    for (int batch = 0; batch < 6; ++batch) {
      const Examples examples = world.draw(100);
      neuron.learnWith(examples.images, examples.labels, {.page = page});
    }
  }
  const Examples test = World(0, 0, 0.7F).draw(6) + World(1, 0, 0.7F).draw(6);
  for (const bool exhaustive : {false, true}) {
    neuron.setExhaustive(exhaustive);
    const std::vector<Answer> answers = neuron.predict(test.images);
    for (size_t row = 0; row < test.size(); ++row) {
      const auto scoresOf = seeded.presetName() == "plus" ? plusScores : paperScores;
      expectScores(answers[row], scoresOf(neuron, test.images[row]));
    }
  }
}

TEST(SharedFormula, IsHalfTheLogLikelihoodRatioOfLda) {
  constexpr size_t kWidth = 12;
  Examples all = World(1, 0, 0.5F).draw(310);
  all.images = Matrix(all.images.view().colRange(0, kWidth));
  Settings settings = Settings::plus(kWidth);
  settings.directions = 0;
  settings.shared = true;
  // Some are learned and some still wait, which makes them a page of their own.
  Neuron neuron(settings);
  neuron.learnWith(all.part(0, 260).images, all.part(0, 260).labels, {.page = 0});
  teach(neuron, all.part(260, 40));

  Vectors offsets;
  std::vector<std::pair<size_t, Vector>> means;
  for (const Examples& page : {all.part(0, 260), all.part(260, 40)}) {
    for (size_t label = 0; label < kClasses; ++label) {
      const Vectors own = rowsOf(page.only({neuron.labels()[label]}).images);
      means.emplace_back(label, meanOf(own));
      for (const Vector& x : own) offsets.push_back(minus(x, means.back().second));
    }
  }
  Vectors scatter = scatterOf(offsets);
  double trace = 0;
  for (size_t i = 0; i < kWidth; ++i) trace += scatter[i][i];
  for (size_t i = 0; i < kWidth; ++i) scatter[i][i] += 1e-3 * trace / kWidth;

  for (size_t row = 300; row < all.size(); ++row) {
    Vector likelihoods(kClasses, -HUGE_VAL);
    for (const auto& [label, mean] : means) {
      const Vector offset = minus(vectorOf(all.images[row]), mean);
      likelihoods[label] =
          std::max(likelihoods[label], -300 * inner(offset, solve(scatter, offset)) / 2);
    }
    const double best = std::ranges::max(likelihoods);
    for (double& each : likelihoods) each = (each - best) / 2;
    expectScores(neuron.predict(asConstView(all.images[row]))[0], likelihoods);
  }
}

}  // namespace atlas::toy::formulas_test
