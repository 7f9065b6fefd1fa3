#pragma once

#include <algorithm>
#include <limits>

#include "atlas/scoring/scorer.hpp"

namespace atlas {

/// Linear discriminant analysis under the shared covariance. The distance is how far a class's
/// log-likelihood is below that of the likeliest, and a class is as likely as its best page.
class SharedScorer : public Scorer {
 public:
  static std::vector<Term> terms() {
    // Picked on validation data. Calibrating it would take a factorisation for every lesson.
    return {{.name = "shared", .group = TermGroup::shared, .weight = 0.5F, .calibrated = false}};
  }

  explicit SharedScorer(const Knowledge& knowledge) {
    std::vector<Page> pages = *knowledge.atlas.pages;
    pages.push_back(knowledge.draft);
    SharedCovariance covariance = *knowledge.atlas.covariance;
    covariance.observe(Page(), knowledge.waiting);
    discriminant_ = std::move(covariance).discriminantOf(pages);
    for (const Page& page : pages) {
      for (const Entry& entry : page.entries()) labels_.push_back(entry.label());
    }
  }

  void score(const Query& query, const TermColumns& out) const override {
    const Matrix likelihoods = discriminant_.likelihoods(query.rows);
    fill(out.all, std::numeric_limits<float>::max());
    for (size_t row = 0; row < likelihoods.rows(); ++row) {
      const float best = std::ranges::max(likelihoods[row]);
      for (size_t mean = 0; mean < labels_.size(); ++mean) {
        float& distance = out.distances(row, labels_[mean])[0];
        distance = std::min(distance, best - likelihoods[row][mean]);
      }
    }
  }

 private:
  Discriminant discriminant_;
  std::vector<Label> labels_;  ///< Of the discriminant's means.
};

}  // namespace atlas
