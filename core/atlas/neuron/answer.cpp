#include "atlas/neuron/answer.hpp"

#include <algorithm>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

/// A class of one example has no usual, and borrows that of the best-known class. If there is
/// none, nothing is surprising yet.
float surpriseAt(const Entry& entry, float distance, std::span<const Page* const> pages) {
  const Usual* usual = &entry.usual();
  if (usual->count() > 0) return usual->surprise(distance);
  for (const Page* page : pages) {
    for (const Entry& other : page->entries()) {
      if (other.usual().count() > usual->count()) usual = &other.usual();
    }
  }
  return usual->count() > 0 ? usual->surprise(distance) : 0;
}

}  // namespace

Answer answerFrom(std::span<const Evidence> classes, const Vote& vote, const Wariness& wariness,
                  const Settings& settings, std::span<const Page* const> pages) {
  const Parts weights = vote.weightsFor(classes);
  const std::vector<double> shares = probabilities(classes, weights);
  std::vector<RankedClass> ranking(classes.size());
  for (size_t label = 0; label < classes.size(); ++label) {
    const Parts& distances = classes[label].distances;
    ranking[label] = {label,
                      static_cast<float>(shares[label]),
                      -weights.weigh({distances.landmark, 0, distances.hull}),
                      -weights.chart * distances.chart,
                      -weights.shared * distances.shared,
                      classes[label]};
  }
  std::ranges::sort(ranking, {}, [&](const RankedClass& each) {
    return std::pair(weights.weigh(each.evidence.distances), each.label);
  });

  const RankedClass best = ranking.front();
  const Parts& distances = best.evidence.distances;
  const float distance =
      distances.landmark + (settings.space == LandmarkSpace::chart ? distances.chart : 0);
  const Entry* entry = pages[best.evidence.landmarkPage]->find(static_cast<Label>(best.label));
  const float surprise = entry != nullptr ? surpriseAt(*entry, distance, pages) : kFar;
  return {best.label,
          best.probability,
          surprise,
          wariness.familiarity(surprise, best.probability),
          wariness.familiar(surprise, best.probability),
          std::move(ranking)};
}

Explanation explainWith(const Entry& entry, const Evidence& evidence, ConstRow image,
                        const Settings& settings) {
  const Chart& chart = *entry.chart();
  Explanation out{evidence, {image.begin(), image.end()}, {}, {}, {}, {}};
  std::vector<float> rebuilt(chart.mean().begin(), chart.mean().end());
  std::vector<float> leftover = out.input;
  addScaled(leftover, -1, rebuilt);
  for (size_t used = 0; used <= chart.rank(); ++used) {
    if (used > 0) {
      const ConstRow direction = chart.directions()[used - 1];
      const float along = dot(direction, leftover);
      addScaled(rebuilt, along, direction);
      addScaled(leftover, -along, direction);
    }
    out.reconstructions.append(asView(rebuilt));
    out.leftovers.append(asView(leftover));
    out.unexplained.push_back(squaredNorm(leftover));
  }
  if (settings.space == LandmarkSpace::chart) {
    out.landmark.assign(chart.mean().begin(), chart.mean().end());
    for (size_t i = 0; i < chart.rank(); ++i) {
      addScaled(out.landmark, entry.landmarks().points()[i][evidence.landmarkIndex],
                chart.directions()[i]);
    }
  }
  return out;
}

}  // namespace atlas
