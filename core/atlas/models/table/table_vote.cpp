#include "atlas/models/table/table_vote.hpp"

#include <algorithm>
#include <numeric>

#include "atlas/math/small_systems.hpp"

namespace atlas {
namespace {

constexpr size_t kVoteTerms = kFittedTableTerms;
// Such a class adds next to nothing to the Hessian, which only steers the steps.
constexpr double kNegligibleShare = 1e-5;

/// The loss at some weights, with its gradient and the upper half of its Hessian.
struct VoteLoss {
  double value = 0;
  TableWeights gradient{};
  SmallMatrix<kVoteTerms> hessian{};

  VoteLoss(std::span<const TableWeights> margins, std::span<const double> rowWeights,
           const TableWeights& weights) {
    for (size_t i = 0; i < kVoteTerms; ++i) {
      const double precision = 1 / (kPriorTableSpreads[i] * kPriorTableSpreads[i]);
      const double offset = weights[i] - kPriorTableWeights[i];
      value += precision * offset * offset / 2;
      gradient[i] = precision * offset;
      hessian[i][i] = precision;
    }
    std::vector<double> shares(margins.size() / rowWeights.size());
    for (size_t row = 0; row < rowWeights.size(); ++row) {
      addRow(margins.subspan(row * shares.size(), shares.size()), rowWeights[row], weights, shares);
    }
  }

  void addRow(std::span<const TableWeights> classes, double rowWeight, const TableWeights& weights,
              std::vector<double>& shares) {
    for (size_t label = 0; label < classes.size(); ++label) {
      shares[label] =
          -std::inner_product(weights.begin(), weights.end(), classes[label].begin(), 0.0);
    }
    const double top = std::ranges::max(shares);
    double sum = 0;
    for (double& share : shares) sum += share = std::exp(share - top);
    value += rowWeight * (top + std::log(sum));
    TableWeights mean{};
    for (size_t label = 0; label < classes.size(); ++label) {
      shares[label] /= sum;
      for (size_t i = 0; i < kVoteTerms; ++i) mean[i] += shares[label] * classes[label][i];
    }
    for (size_t i = 0; i < kVoteTerms; ++i) gradient[i] -= rowWeight * mean[i];
    for (size_t label = 0; label < classes.size(); ++label) {
      for (size_t i = 0; i < kVoteTerms && shares[label] > kNegligibleShare; ++i) {
        const double factor = rowWeight * shares[label] * (classes[label][i] - mean[i]);
        for (size_t j = i; j < kVoteTerms; ++j)
          hessian[i][j] += factor * (classes[label][j] - mean[j]);
      }
    }
  }

  /// Newton's, over the weights that are not pressed against 0.
  TableWeights step(const TableWeights& weights) const {
    SmallMatrix<kVoteTerms> system = hessian;
    TableWeights slope = gradient;
    for (size_t i = 0; i < kVoteTerms; ++i) {
      if (i == kShareTerm || weights[i] > 0 || gradient[i] < 0) continue;
      for (size_t j = 0; j < kVoteTerms; ++j) system[i][j] = system[j][i] = i == j ? 1 : 0;
      slope[i] = 0;
    }
    return solveSmall(system, slope);
  }
};

}  // namespace

FittedTableVote fitTableVote(std::span<const TableWeights> margins,
                             std::span<const double> rowWeights) {
  TableWeights weights{};
  VoteLoss loss(margins, rowWeights, weights);
  for (int round = 0; round < 30; ++round) {
    const TableWeights step = loss.step(weights);
    if (std::inner_product(step.begin(), step.end(), loss.gradient.begin(), 0.0) < 1e-4) break;
    const TableWeights from = weights;
    const double before = loss.value;
    for (int halvings = 0; halvings <= 20; ++halvings) {
      for (size_t i = 0; i < kVoteTerms; ++i) {
        weights[i] = from[i] - std::ldexp(step[i], -halvings);
        // Other terms know the shares too, and together they may count them twice.
        if (i != kShareTerm) weights[i] = std::max(weights[i], 0.0);
      }
      loss = VoteLoss(margins, rowWeights, weights);
      if (loss.value <= before) break;
    }
  }
  return {weights, loss.value};
}

}  // namespace atlas
