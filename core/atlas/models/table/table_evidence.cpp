#include "atlas/models/table/table_evidence.hpp"

#include <numeric>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr size_t kTableQueriesAtOnce = 24;
// Added to a term's probabilities, so that no term has a veto.
constexpr float kLinearDoubt = 0.01F;
constexpr float kTreesDoubt = 1e-4F;
// Neighbours begin to stand in for the trees at this lag, and do so wholly at twice that.
constexpr float kLagOfStaleTrees = 1.4F;

void scaleRows(View matrix, ConstRow factors) {
  for (size_t i = 0; i < matrix.rows(); ++i) scale(matrix[i], factors[i], matrix[i]);
}

}  // namespace

TableEvidence::TableEvidence(const TrainingRows& rows, TreesInUse trees)
    : trees_(std::move(trees)),
      usualWeight_(rows.usualWeight),
      leastFullWeight_(rows.leastFullWeight),
      shares_(rows.classWeights()),
      // Of all chains even for held-out rows, whose distances must be like those of new ones.
      space_(rows, trees_.trees->gains()),
      stretch_(space_.stretch()) {
  const double total = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  for (double& share : shares_) share = std::max(share / total, 1e-30);
  Matrix points = space_.place(rows.columns, rows.labels);
  linear_ = std::make_unique<const LinearTerm>(rows, points, space_.means());
  scaleRows(points, stretch_);
  neighbours_ = std::make_unique<const NeighbourTerms>(rows, std::move(points));
  for (size_t col = 0; col < rows.columns.rows(); ++col) {
    if (!space_.scales()[col].categorical()) continue;
    lookups_.emplace_back(col, CategoryCounts(rows.columns[col], rows, shares_));
  }
}

Newcomers TableEvidence::place(const NotedRows& rows) const {
  Newcomers placed{transposed(rows.cells), Matrix(space_.dimensions(), Newcomers::kMost),
                   rows.notes, leastFullWeight_};
  std::vector<Label> labels(rows.size());
  std::ranges::transform(rows.notes, labels.begin(), &RowNote::label);
  copy(space_.place(placed.columns, labels), placed.points.view().colRange(0, rows.size()));
  scaleRows(placed.points, stretch_);
  return placed;
}

std::vector<float> TableEvidence::lookUp(ConstRow row,
                                         std::span<const Newcomers* const> newcomers) const {
  std::vector<float> scores(shares_.size());
  std::vector<double> counts;
  for (const auto& [col, categories] : lookups_) {
    if (std::isnan(row[col]) || space_.scales()[col].isOneOfFew(row[col])) continue;
    counts.assign(shares_.size(), 0);
    categories.addCounts(row[col], counts);
    for (const Newcomers* block : newcomers) {
      const ConstRow cells = block->columns[col];
      for (size_t i = 0; i < cells.size(); ++i) {
        const RowNote& note = block->notes[i];
        if (cells[i] == row[col]) counts[note.label] += std::min(note.weight / usualWeight_, 8.0F);
      }
    }
    categories.addScores(counts, shares_, scores);
  }
  return scores;
}

std::vector<float> TableEvidence::askTrees(ConstRow row, const NeighbourTerms::Found& near) const {
  std::vector<float> shares(near.classes.size());
  for (size_t label = 0; label < shares.size(); ++label) {
    const auto& [distance, nearest, hull] = near.classes[label];
    shares[label] = distance == kFar ? -kMostPower : nearest + hull;
  }
  scale(shares, 1 / exponentials(shares, 1, shares, largestOf(shares)), shares);
  const std::vector<float> own = trees_.trees->probabilities(row, trees_.chain);
  float theirs = 0;
  float neighbours = 0;
  for (size_t i = 0; i < own.size(); ++i) {
    if (trees_.young[trees_.labels[i]]) continue;
    theirs += own[i];
    neighbours += shares[trees_.labels[i]];
  }
  // The trees share out what the young classes leave.
  const float left = theirs > 0 && neighbours > 0 ? neighbours / theirs : 0;
  const float stale = std::clamp(near.lag / kLagOfStaleTrees - 1, 0.0F, 1.0F);
  for (size_t i = 0; i < own.size(); ++i) {
    float& share = shares[trees_.labels[i]];
    if (!trees_.young[trees_.labels[i]]) share = std::lerp(left * own[i], share, stale);
  }
  return shares;
}

void TableEvidence::measure(ConstView rows, std::span<const Newcomers* const> newcomers,
                            const TermColumns& out) const {
  for (size_t first = 0; first < rows.rows(); first += kTableQueriesAtOnce) {
    checkCancellation();
    const ConstView part = rows.rowRange(first, std::min(kTableQueriesAtOnce, rows.rows() - first));
    const Matrix plain = transposed(space_.place(transposed(part)));
    Matrix points = Matrix::uninitialized(plain.rows(), plain.cols());
    scaleColumns(points, stretch_, plain);
    Matrix products = neighbours_->products(points);
    for (size_t row = 0; row < part.rows(); ++row) {
      const Rows gaps = space_.gapsOf(part[row]);
      const NeighbourTerms::Found near =
          neighbours_->find(points[row], gaps, products[row], newcomers, trees_.time);
      const std::vector<float> linear = linear_->ratios(plain[row], gaps, shares_);
      const std::vector<float> lookups = lookUp(part[row], newcomers);
      const std::vector<float> trees = askTrees(part[row], near);
      const double beyond = space_.beyond(part[row]);
      for (size_t label = 0; label < out.classes; ++label) {
        const NeighbourTerms::ClassTerms& own = near.classes[label];
        const Row distances = out.distances(first + row, label);
        distances[kShareTerm] = static_cast<float>(-std::log(shares_[label]));
        distances[kLookupTerm] = -lookups[label];
        distances[kLinearTerm] = -std::log(linear[label] + kLinearDoubt);
        distances[kTreesTerm] = -std::log(trees[label] + kTreesDoubt);
        distances[kNearestTerm] = -own.nearest;
        distances[kHullTerm] = -own.hull;
        if (own.distance == kFar) continue;
        out.match(first + row, label).distance =
            static_cast<float>(std::min(own.distance + beyond, 1e30));
      }
    }
  }
}

}  // namespace atlas
