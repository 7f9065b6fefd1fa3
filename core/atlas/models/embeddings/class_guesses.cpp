#include "atlas/models/embeddings/class_guesses.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// Samples of all classes that each class is tried on, and samples of its own.
constexpr size_t kCommonSamples = 24;
constexpr size_t kOwnSamples = 12;
constexpr float kMostSlope = 0.9F;

// These were picked on validation data. As parts of a class's usual share, the least share starts
// at the first, falls by the second for each unit of cosine, and ends at the third.
constexpr float kLeastAtZero = 0.88F;
constexpr float kLeastSlope = 1.3F;
constexpr float kLeastFloor = 0.2F;
// What a sample shows is taken with this margin.
constexpr float kSampleMargin = 0.9F;

float inverseOf(float energy) { return 1 / std::max(energy, 1e-12F); }

}  // namespace

bool ClassGuesses::payFor(const WhitenedCharts& charts) {
  constexpr size_t kFewClasses = 8;
  constexpr size_t kFewProducts = 256;
  size_t products = 0;
  for (size_t label = 0; label < charts.size(); ++label) products += charts[label].frame.rows();
  return charts.size() > kFewClasses && products > kFewProducts;
}

ClassGuesses::ClassGuesses(const WhitenedCharts& charts, std::span<const PooledClass> classes)
    : shares_(classes.size()), leastAtZero_(classes.size()), floors_(classes.size()) {
  Matrix rows;
  rows.reserve(classes.size(), charts[0].frame.cols());
  for (size_t label = 0; label < classes.size(); ++label) {
    rows.append(asConstView(charts[label].towardsMean()));
    inverseMm_.push_back(inverseOf(charts[label].mm));
    stretches_.push_back(squaredNorm(charts[label].mean) * inverseMm_.back());
  }
  towardsMeans_ = RoundedMatrix(transposed(rows));

  rows.truncate(0);
  const Rows tried = evenlySpread(classes.size(), kCommonSamples);
  for (size_t i = 0; i < kCommonSamples; ++i) {
    const ConstView samples = classes[tried[i % tried.size()]].samples.rows();
    rows.append(samples.rowRange(i / tried.size() % samples.rows(), 1));
  }
  rows = charts.whitened(rows);
  std::vector<std::vector<Left>> seen(classes.size());
  parallelFor(classes.size(), [&](size_t label) { seen[label] = leftBy(charts, label, rows); });
  fitShares(seen);

  // A class of several clumps explains its own rows far better than their cosines suggest.
  parallelFor(classes.size(), [&](size_t label) {
    const ConstView samples = classes[label].samples.rows();
    const Matrix own = Matrix::gather(samples, evenlySpread(samples.rows(), kOwnSamples));
    if (charts[label].axes().rows() > 0) {
      std::ranges::copy(leftBy(charts, label, charts.whitened(own)),
                        std::back_inserter(seen[label]));
    }
    fitMargin(label, charts[label].axes(), seen[label]);
  });
}

inline ClassGuesses::Split ClassGuesses::split(size_t label, float zm, float energy) const {
  constexpr float kLeastRest = 0.05F;
  const float along = zm * zm * inverseMm_[label];
  return {std::sqrt(std::min((zm > 0 ? along : 0) * inverseOf(energy), 1.0F)), along,
          std::max(energy - along * stretches_[label], kLeastRest * energy)};
}

std::vector<ClassGuesses::Left> ClassGuesses::leftBy(const WhitenedCharts& charts, size_t label,
                                                     ConstView rows) const {
  std::vector<float> energies(rows.rows());
  for (size_t i = 0; i < energies.size(); ++i) energies[i] = squaredNorm(rows[i]);
  std::vector<Left> left;
  for (size_t i = 0; const auto [zz, zm, mm] : charts.products(label, rows, energies)) {
    const auto [cosine, along, rest] = split(label, zm, energies[i++]);
    // A row along the mean shows nothing of the axes.
    if (rest > 0.1F * zz) left.push_back({cosine, std::max((zz - along) * inverseOf(rest), 1e-6F)});
  }
  return left;
}

/// Least squares, for the classes' shares and the common slope in turn.
void ClassGuesses::fitShares(std::span<const std::vector<Left>> seen) {
  constexpr int kRounds = 3;
  for (int round = 1;; ++round) {
    double covariance = 0;
    double variance = 1e-6;
    for (size_t label = 0; label < seen.size(); ++label) {
      float sum = 0;
      for (const auto [cosine, share] : seen[label]) sum += share / decline(cosine);
      const auto count = static_cast<float>(seen[label].size());
      shares_[label] = count > 0 ? std::min(sum / count, 1.0F) : 1;
      for (const auto [cosine, share] : seen[label]) {
        covariance += cosine * cosine * (1 - share / shares_[label]);
        variance += std::pow(cosine, 4);
      }
    }
    if (round == kRounds) return;
    slope_ = std::clamp(static_cast<float>(covariance / variance), 0.0F, kMostSlope);
  }
}

void ClassGuesses::fitMargin(size_t label, ConstView axes, std::span<const Left> seen) {
  const float usual = shares_[label];
  float atZero = kLeastAtZero * usual;
  float floor = kLeastFloor * usual;
  for (const auto [cosine, share] : seen) {
    atZero = std::min(atZero, kSampleMargin * share + kLeastSlope * usual * cosine);
    floor = std::min(floor, kSampleMargin * share);
  }
  // Few weak axes cannot explain more than their squares add up to.
  float certain = 1;
  for (size_t i = 0; i < axes.rows(); ++i) certain -= squaredNorm(axes[i]);
  leastAtZero_[label] = atZero;
  floors_[label] = std::max(floor, certain);
}

ClassGuesses::Guesses ClassGuesses::operator()(const WhitenedCharts& charts, ConstView whitenedRows,
                                               ConstRow energies) const {
  const size_t classes = shares_.size();
  Guesses guesses{towardsMeans_.product(whitenedRows),
                  Matrix::uninitialized(energies.size(), classes),
                  Matrix::uninitialized(energies.size(), classes)};
  for (size_t row = 0; row < energies.size(); ++row) {
    const float energy = energies[row];
    const ConstRow zm = guesses.zm[row];
    const Row zz = guesses.zz[row];
    const Row zzLowerBound = guesses.zzLowerBound[row];
    // One output a loop, so that compilers make vectors of them.
    for (size_t label = 0; label < classes; ++label) {
      const auto [cosine, along, rest] = split(label, zm[label], energy);
      const float share = std::max(shares_[label] * decline(cosine), float{floors_[label]});
      zz[label] = along + rest * share;
    }
    for (size_t label = 0; label < classes; ++label) {
      const auto [cosine, along, rest] = split(label, zm[label], energy);
      const float share = leastAtZero_[label] - kLeastSlope * shares_[label] * cosine;
      zzLowerBound[label] = along + rest * std::max(share, float{floors_[label]});
    }
  }
  // What has been added to a class is not guessed at.
  Matrix along;
  for (const size_t label : charts.grown()) {
    const WhitenedCharts::Class& own = charts[label];
    along.reshape(energies.size(), own.added + 1);
    multiplyTransposed(whitenedRows,
                       own.frame.view().rowRange(own.frame.rows() - along.cols(), along.cols()),
                       along);
    for (size_t row = 0; row < energies.size(); ++row) {
      const float explained = squaredNorm(along[row].first(own.added));
      guesses.zm[row][label] = along[row][own.added];
      guesses.zz[row][label] -= explained;
      guesses.zzLowerBound[row][label] -= explained;
    }
  }
  return guesses;
}

}  // namespace atlas
