#include "atlas/locks/agreement.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/locks/layers.hpp"
#include "atlas/locks/sight.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas::locks {
namespace {

/// What a class gains if all neighbours are sure of it.
constexpr float kVoteWeight = 4;
/// The squared distance at which colours stop being alike, as a share of the picture's mean.
constexpr float kLikeness = 0.1F;
/// A pixel that is like none of its neighbours keeps its own answer.
constexpr float kSolitude = 0.5F;

/// For one step on the grid, how much each pixel attends to the pixel that is that far from it.
struct Attention {
  size_t first;  ///< The pixel that the weights begin at, and that pixel's neighbour.
  size_t neighbour;
  std::vector<float> weights;
};

/// With squared distances of colour for weights. They are negative where a step leaves the picture.
std::vector<Attention> distancesInDisc(const Glimpse& glimpse) {
  const auto side = static_cast<int>(glimpse.side);
  const int radius = std::max(1, side / static_cast<int>(kPatchesAlong));
  // In roots, dark colours differ as much as light ones.
  Matrix tones = glimpse.colours;
  for (size_t c = 0; c < 3; ++c) signedRoot(tones[c], tones[c]);
  std::vector<Attention> disc;
  Matrix steps;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int shift = dy * side + dx;
      if (shift == 0 || dx * dx + dy * dy > radius * radius + 1) continue;
      const auto count = static_cast<size_t>(side * side - std::abs(shift));
      Attention step{static_cast<size_t>(std::max(0, -shift)),
                     static_cast<size_t>(std::max(0, shift)), std::vector<float>(count)};
      steps.reshape(3, count);
      for (size_t c = 0; c < 3; ++c) {
        subtract(steps[c], tones[c].subspan(step.first, count),
                 tones[c].subspan(step.neighbour, count));
      }
      sumSquaresDown(steps, step.weights);
      for (size_t at = 0; at < count; ++at) {
        const int x = static_cast<int>((step.first + at) % glimpse.side) + dx;
        if (x < 0 || x >= side) step.weights[at] = -1;
      }
      disc.push_back(std::move(step));
    }
  }
  return disc;
}

std::vector<Attention> attentionOf(const Glimpse& glimpse) {
  std::vector<Attention> disc = distancesInDisc(glimpse);
  double sum = 0;
  double pairs = 0;
  for (const Attention& step : disc) {
    for (const float distance : step.weights) {
      sum += std::max(distance, 0.0F);
      pairs += distance < 0 ? 0 : 1;
    }
  }
  const float reach = kLikeness * static_cast<float>(sum / pairs) + 1e-6F;
  std::vector<float> totals(glimpse.labels.size(), kSolitude);
  for (Attention& step : disc) {
    for (float& weight : step.weights)
      weight = weight < 0 || weight > 20 * reach ? 0 : std::exp(-weight / reach);
    addScaled(std::span(totals).subspan(step.first, step.weights.size()), 1, step.weights);
  }
  for (Attention& step : disc) {
    for (size_t at = 0; at < step.weights.size(); ++at) step.weights[at] /= totals[step.first + at];
  }
  return disc;
}

/// What a vote for one finest class adds to another: more for each level on which they are one.
Matrix kinshipOf(const Hierarchy& hierarchy) {
  const size_t classes = hierarchy[0].size();
  Matrix kinship(classes, classes);
  for (size_t level = 0; level < hierarchy.levels(); ++level) {
    const std::vector<uint8_t> wholes = hierarchy.wholesOn(level);
    for (size_t a = 0; a < classes; ++a) {
      for (size_t b = 0; b < classes; ++b) {
        if (wholes[a] == wholes[b])
          kinship[a][b] += kVoteWeight / static_cast<float>(hierarchy.levels());
      }
    }
  }
  return kinship;
}

}  // namespace

Matrix agreedScores(const Matrix& scores, const Glimpse& glimpse, const Hierarchy& hierarchy,
                    size_t rounds) {
  Matrix agreed = scores;
  if (rounds == 0) return agreed;
  const std::vector<Attention> disc = attentionOf(glimpse);
  const Matrix kinship = kinshipOf(hierarchy);
  Matrix votes = scores;
  for (size_t round = 0; round < rounds; ++round) {
    softmax(agreed, agreed);
    fill(votes, 0);
    for (const auto& [first, neighbour, weights] : disc) {
      addScaledColumns(votes.view().colRange(first, weights.size()), weights,
                       agreed.view().colRange(neighbour, weights.size()));
    }
    copy(scores, agreed);
    multiplyAdd(kinship, votes, agreed);
  }
  return agreed;
}

}  // namespace atlas::locks
