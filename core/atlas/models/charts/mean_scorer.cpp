#include "atlas/models/charts/mean_scorer.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

constexpr double kMostShareOfMeans = 0.5;
// The share rises between these effective dimensions, and between these shares of a row's length.
constexpr std::pair kNoisyDimensions{20.0, 40.0};
constexpr std::pair kNoisyShareOfWidth{0.4, 0.7};
// A small world may lie far from its class's mean, and is left to the charts. So the means say
// nothing of a row that is so many deviations beyond all of them, and never more than so many nats.
constexpr std::pair kFarFromAllMeans{3.0, 5.0};
constexpr float kMostLeadOfMean = 8;
// Fewer say too little about a class's shape.
constexpr uint64_t kLeastExamplesForShape = 12;

double rampOf(double value, std::pair<double, double> range) {
  return std::clamp((value - range.first) / (range.second - range.first), 0.0, 1.0);
}

/// tr Σ² over (tr Σ)². What lies off the chart is taken to be spread evenly.
double concentrationOf(const ChartEntry& entry) {
  const Chart& chart = *entry.chart();
  const auto freedom = static_cast<double>(entry.examples() - 1);
  double squares = 0;
  double rest = 1;
  for (const double spread : chart.spreads()) {
    const double share = spread * spread / chart.scatter();
    squares += share * share;
    rest -= share;
  }
  const double others = std::min(static_cast<double>(chart.mean().size()), freedom) -
                        static_cast<double>(chart.rank());
  // A sample looks more concentrated than its source, by one over its size.
  return squares + rest * rest / std::max(others, 1.0) - 1 / freedom;
}

}  // namespace

std::unique_ptr<const MeanScorer> MeanScorer::of(const Atlas& atlas) {
  auto made = std::make_unique<MeanScorer>();
  double examples = 0;
  double concentration = 0;
  double variance = 0;
  for (size_t page = 0; page <= atlas.pages(); ++page) {
    const ChartPage& own = page < atlas.pages() ? atlas.page(page) : atlas.waitingPage();
    for (const ChartEntry& entry : own.entries()) {
      made->entries_.push_back(&entry);
      if (entry.examples() < kLeastExamplesForShape || entry.chart()->rank() == 0) continue;
      const auto count = static_cast<double>(entry.examples());
      examples += count;
      concentration += count * concentrationOf(entry);
      variance += count * entry.chart()->variance();
    }
  }
  if (!(variance > 0) || !std::isfinite(concentration)) return nullptr;
  const auto width = static_cast<double>(atlas.shape().width);
  const double dimension = 1 / std::max(concentration / examples, 1 / width);
  made->share_ = static_cast<float>(kMostShareOfMeans * rampOf(dimension, kNoisyDimensions) *
                                    rampOf(dimension / width, kNoisyShareOfWidth));
  made->dimension_ = static_cast<float>(dimension);
  made->variance_ = static_cast<float>(variance / examples / dimension);
  return made->share_ > 0 && made->variance_ > 0 ? std::move(made) : nullptr;
}

void MeanScorer::score(ConstView rows, const TermColumns& out) const {
  std::vector<float> costs(out.classes);
  for (size_t row = 0; row < rows.rows(); ++row) {
    std::ranges::fill(costs, kFar);
    float nearest = kFar;
    for (const ChartEntry* entry : entries_) {
      // The mean of few examples is itself off, so its Gaussian is wider.
      const auto width = 1 + 1 / static_cast<float>(entry->examples());
      const float distance = squaredDistance(rows[row], entry->chart()->mean()) / variance_ / width;
      float& cost = costs[entry->label()];
      cost = std::min(cost, (distance + dimension_ * std::log(width)) / 2);
      nearest = std::min(nearest, distance);
    }
    const double deviations = (nearest - dimension_) / std::sqrt(2 * dimension_);
    const auto share = static_cast<float>(share_ * (1 - rampOf(deviations, kFarFromAllMeans)));
    const float least = leastOf(costs);
    for (size_t label = 0; share > 0 && label < out.classes; ++label)
      out.distances(row, label)[0] = share * std::min(costs[label] - least, kMostLeadOfMean);
  }
}

}  // namespace atlas
