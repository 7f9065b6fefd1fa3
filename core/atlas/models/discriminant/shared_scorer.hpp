#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "atlas/model/added_evidence.hpp"
#include "atlas/model/term_predictor.hpp"
#include "atlas/models/discriminant/shared_covariance.hpp"

namespace atlas {

/// Linear discriminant analysis under the shared covariance. The distance is how far a class's
/// log-likelihood is below that of the likeliest, and a class is as likely as its best mean.
class SharedScorer : public AddedEvidence {
 public:
  static std::vector<Term> terms() {
    return {{.name = "shared", .group = TermGroup::shared, .weight = kWeight, .calibrated = false}};
  }

  /// With `temper`, it turns the scores into probabilities itself.
  SharedScorer(const Atlas& atlas, SharedCovariance covariance, const ClassSamples& samples,
               bool temper)
      : temper_(temper) {
    Matrix means;
    double examples = 0;
    for (size_t page = 0; page <= atlas.pages(); ++page) {
      const bool waits = page == atlas.pages();
      for (const ChartEntry& entry : (waits ? atlas.waitingPage() : atlas.page(page)).entries()) {
        means.append(asConstView(entry.chart()->mean()));
        const Matrix more =
            waits ? Matrix() : samples.meansOfSmallWorlds({page, entry.label()}, entry);
        if (more.rows() > 0) means.append(more);
        labels_.resize(means.rows(), entry.label());
        examples += entry.chart()->weight();
      }
    }
    covariance.observe(ChartPage(), atlas.waiting().all());
    discriminant_ = std::move(covariance).discriminantOf(means);
    // Means that look close must not magnify a lead.
    separation_ = std::max<double>(discriminant_.separation(), 20);
    // Fitted on validation data: 2 to 100 classes of 2 to 2,600 objects, hands or clothes.
    const auto classes = static_cast<double>(atlas.classes());
    const double youth = std::pow(std::max(examples / classes, 1.0), -0.4);
    sharpness_ = 4.9 * std::pow(std::min(separation_, 90.0), 0.43) *
                 std::exp((0.2 * std::log(classes) - 2) * youth);
  }

  void score(ConstView rows, const TermColumns& out) const override {
    const Matrix likelihoods = discriminant_.likelihoods(rows);
    fill(out.all, std::numeric_limits<float>::max());
    for (size_t row = 0; row < likelihoods.rows(); ++row) {
      const float best = std::ranges::max(likelihoods[row]);
      for (size_t mean = 0; mean < labels_.size(); ++mean) {
        float& distance = out.distances(row, labels_[mean])[0];
        distance = std::min(distance, best - likelihoods[row][mean]);
      }
    }
  }

  /// On photographs the likelihoods are far too sure: features are not Gaussian, and few examples
  /// make means look further apart than they are. So a lead is measured against how far apart they
  /// look, and large leads count less.
  std::vector<double> shares(ConstRow costs) const override {
    constexpr double kTail = 4;
    if (!temper_) return {};
    return softmax(costs, [this](double lead) {
      return sharpness_ / kTail * std::log1p(kTail * lead / kWeight / separation_);
    });
  }

 private:
  // Picked on validation data. Calibrating it would take a factorisation for every lesson.
  static constexpr float kWeight = 0.5F;

  bool temper_;
  double separation_;
  double sharpness_;
  Discriminant discriminant_;
  std::vector<Label> labels_;  ///< Of the discriminant's means.
};

}  // namespace atlas
