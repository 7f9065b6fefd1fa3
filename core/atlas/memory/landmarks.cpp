#include "atlas/memory/landmarks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr float kMostAbsorbed = 1000;
// Few enough that their products are still in the first-level cache when they are searched.
constexpr size_t kQueriesAtOnce = 12;
// Keeps the nearest point of a hull close to its landmarks.
constexpr float kHullRidge = 0.5F;
// A hull counts as further away where its class has few examples.
constexpr float kSparsenessPower = 0.2F;

}  // namespace

Landmarks::Landmarks(LandmarkSpace space, size_t most)
    : space_(space),
      most_(most),
      points_(Matrix(space == LandmarkSpace::code ? kCodeSize : 0, 0)) {}

std::vector<Nearest> Landmarks::nearest(ConstView queries, const LandmarkSearch& search) const {
  std::vector<Nearest> found(queries.rows());
  const size_t among = std::min(search.among, size());
  const size_t hull = std::min(search.hull, among);
  std::array<size_t, kMostLargest> ranked{};
  const size_t ranks = std::min({hull + 1, among, kMostLargest});
  Rows withHull;
  Rows corners;
  thread_local Matrix closeness;
  for (size_t first = 0; first < queries.rows(); first += kQueriesAtOnce) {
    closeness.reshape(std::min(kQueriesAtOnce, queries.rows() - first), among);
    const ConstView some = queries.rowRange(first, closeness.rows());
    if (search.rounded) {
      points_.cache([this] { return RoundedMatrix(points()); }).multiply(some, closeness);
    } else {
      multiplyDense(some, points().colRange(0, among), closeness);
    }
    for (size_t i = 0; i < closeness.rows(); ++i) {
      Nearest& own = found[first + i];
      const size_t index = rescaleAndFindLargest(closeness[i], factors_, offsets_);
      const float from = space_ == LandmarkSpace::code ? 1 : squaredNorm(some[i]);
      own = {static_cast<uint32_t>(index), std::max(from - closeness[i][index], 0.0F)};
      if (hull == 0) continue;
      own.hull = kFar;
      if (!search.mostForHull.empty() && own.distance > search.mostForHull[first + i]) continue;
      findLargest(closeness[i], std::span(ranked).first(ranks));
      if (hull < among)
        own.hullMargin = closeness[i][ranked[hull - 1]] - closeness[i][ranked[ranks - 1]];
      corners.insert(corners.end(), ranked.begin(), ranked.begin() + static_cast<ptrdiff_t>(hull));
      withHull.push_back(first + i);
    }
  }
  if (!withHull.empty()) measureHulls(queries, withHull, corners, found);
  return found;
}

void Landmarks::measureHulls(ConstView queries, const Rows& rows, const Rows& corners,
                             std::span<Nearest> found) const {
  const size_t hull = corners.size() / rows.size();
  const Matrix some = rows.size() < queries.rows() ? Matrix::gather(queries, rows) : Matrix();
  std::vector<float> distances(rows.size());
  hullDistances(some.rows() > 0 ? some.view() : queries, points(), corners, kHullRidge, distances);
  for (size_t i = 0; i < rows.size(); ++i) {
    float absorbed = 0;
    for (const size_t corner : std::span(corners).subspan(i * hull, hull))
      absorbed += absorbed_[corner];
    const float sparseness = meanAbsorbed_ * static_cast<float>(hull) / absorbed;
    found[rows[i]].hull = distances[i] * std::pow(sparseness, kSparsenessPower);
  }
}

Matrix Landmarks::distancesFrom(std::span<const size_t> landmarks) const {
  const bool coded = space_ == LandmarkSpace::code;
  Matrix queries(landmarks.size(), points().rows());
  for (size_t i = 0; i < landmarks.size(); ++i) {
    const float factor = coded ? factors_[landmarks[i]] : 1;
    for (size_t k = 0; k < queries.cols(); ++k) queries[i][k] = factor * points()[k][landmarks[i]];
  }
  Matrix distances = product(queries, points());
  for (size_t i = 0; i < landmarks.size(); ++i) {
    rescaleAndFindLargest(distances[i], factors_, offsets_);
    const float from = coded ? 1 : squaredNorm(queries[i]);
    for (float& each : distances[i]) each = std::max(from - each, 0.0F);
    distances[i][landmarks[i]] = 0;
  }
  return distances;
}

std::vector<float> Landmarks::meanCode() const {
  std::vector<float> mean(points().rows());
  for (size_t k = 0; k < mean.size(); ++k) {
    mean[k] = dot(points()[k], factors_) / static_cast<float>(size());
  }
  return mean;
}

void Landmarks::learn(ConstView examples, ConstRow weights, std::span<const Nearest> nearest) {
  std::vector<Nearest> amongSeeds;
  if (const size_t seeds = std::min(most_ - size(), examples.rows()); seeds > 0) {
    seed(examples.rowRange(0, seeds), weights.first(seeds));
    if (seeds == examples.rows()) return;
    examples = examples.rowRange(seeds, examples.rows() - seeds);
    weights = weights.subspan(seeds);
    nearest = amongSeeds = this->nearest(examples);
  }
  for (size_t i = 0; i < examples.rows(); ++i) move(nearest[i].index, examples[i], weights[i]);
  measure();
}

void Landmarks::seed(ConstView examples, ConstRow weights) {
  Matrix grown = Matrix::uninitialized(points().rows(), size() + examples.rows());
  copy(points(), grown);
  transpose(examples, grown.view().colRange(size(), examples.rows()));
  points_ = Points(std::move(grown));
  absorbed_.insert(absorbed_.end(), weights.begin(), weights.end());
  measure();
}

void Landmarks::move(size_t landmark, ConstRow example, float weight) {
  if (absorbed_[landmark] >= kMostAbsorbed) return;
  absorbed_[landmark] += weight;
  const float share = weight / absorbed_[landmark];
  const View points = points_.edit();
  for (size_t i = 0; i < example.size(); ++i) {
    points[i][landmark] += share * (example[i] - points[i][landmark]);
  }
}

void Landmarks::turn(const Chart::Turn& turn) {
  Matrix turned = Matrix::uninitialized(turn.shift.size(), size());
  for (size_t i = 0; i < turned.rows(); ++i) std::ranges::fill(turned[i], turn.shift[i]);
  multiplyAdd(turn.rotation, points(), turned);
  points_ = Points(std::move(turned));
}

void Landmarks::merge(const Landmarks& other) {
  measure();
  const Matrix examples = transposed(other.points());
  learn(examples, other.absorbed_, size() < most_ ? std::vector<Nearest>() : nearest(examples));
}

void Landmarks::measure() {
  meanAbsorbed_ = static_cast<float>(std::reduce(absorbed_.begin(), absorbed_.end(), 0.0)) /
                  static_cast<float>(size());
  std::vector<float> squared(size());
  sumSquaresDown(points(), squared);
  factors_.assign(size(), 2);
  offsets_.assign(size(), 0);
  if (space_ == LandmarkSpace::chart) return scale(offsets_, -1, squared);
  for (size_t j = 0; j < size(); ++j)
    factors_[j] = squared[j] > 1e-30F ? 1 / std::sqrt(squared[j]) : 0;
}

void Landmarks::write(Writer& out) const {
  out.u32(size());
  for (const float weight : absorbed_) out.f32(weight);
  out.matrix(points());
}

void Landmarks::read(Reader& in, size_t dimensions) {
  absorbed_.resize(in.count(most_));
  Reader::require(size() > 0);
  for (float& weight : absorbed_) {
    weight = in.version() == 1 ? static_cast<float>(in.u32()) : in.f32();
    Reader::require(weight > 0);
  }
  points_.edit() = in.matrix(dimensions, size());
  measure();
}

}  // namespace atlas
