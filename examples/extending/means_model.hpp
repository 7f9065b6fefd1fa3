// A whole model: it classifies by class means. docs/architecture.md says how to add it.
#pragma once

#include "atlas/math/kernels.hpp"
#include "atlas/model/paged_model.hpp"
#include "atlas/model/term_predictor.hpp"
#include "atlas/neuron/settings.hpp"
#include "atlas/values/polymorphic.hpp"

namespace atlas {

/// What a page keeps of a class: the weighted sum of its rows, which have unit length.
struct Sum final : Entry {
  struct Shape {
    size_t width;
    uint64_t floats() const { return width; }
  };
  explicit Sum(const Shape& shape) : sum(1, shape.width) {}

  void learn(const Batch& batch, std::span<const size_t> rows) {
    for (const size_t row : rows) {
      if (squaredNorm(batch.rows[row]) == 0) continue;
      addScaled(sum[0], batch.weights[row], batch.rows[row]);
      weight += batch.weights[row];
    }
  }
  size_t floats() const override { return sum.size(); }
  void write(Writer& out) const override {
    out.f64(weight);
    out.matrix(sum);
  }
  void read(Reader& in, const Shape& shape) {
    weight = in.weightSum();
    sum = in.matrix(1, shape.width);
  }

  Matrix sum;
  double weight = 0;
};

/// Takes each class for a round Gaussian, with one variance for all.
class MeansPredictor : public TermPredictor {
 public:
  explicit MeansPredictor(const PagedModel<Sum>& model)
      : TermPredictor(model.classes(), model.pages()),
        means_(model.classes(), model.shape().width),
        weights_(model.classes(), 1e-9F) {
    setTerms(model.terms());
    std::vector<Page<Sum>> pages = *model.allPages();
    pages.push_back(model.waitingPage());  // Rows that wait count at once.
    for (const Page<Sum>& page : pages) {
      for (const Sum& own : page.entries()) {
        addScaled(means_[own.label()], 1, own.sum[0]);
        weights_[own.label()] += static_cast<float>(own.weight);
      }
    }
    for (size_t label = 0; label < weights_.size(); ++label) {
      scale(means_[label], 1 / weights_[label], means_[label]);
      spread_ += (1 - squaredNorm(means_[label])) * weights_[label] / sumOf(weights_);
    }
  }

 private:
  void score(const Query& query, const TermColumns& out) const override {
    const float variance = spread_ / static_cast<float>(means_.cols());
    for (size_t row = 0; row < out.rows(); ++row) {
      for (size_t label = 0; label < out.classes; ++label) {
        const float distance = squaredDistance(query.rows[row], means_[label]);
        out.match(row, label).distance = distance;
        out.distances(row, label)[0] = distance / (2 * variance);
        out.distances(row, label)[1] = -std::log(weights_[label]);
      }
    }
  }
  float familiarity(const RowEvidence& evidence, ConstRow, const Answer& best) const override {
    return evidence.matches[best.label].distance < 1.5F * spread_ ? 1 : 0;
  }

  Matrix means_;
  std::vector<float> weights_;
  float spread_ = 1e-3F;  ///< The mean squared distance of a row from its class's mean.
};

struct MeansModel final : PagedModel<Sum> {
  using PagedModel::PagedModel;

  std::vector<Term> terms() const override {
    return {{"mean", TermGroup::chart, 1}, {"share", TermGroup::shared, 1}};
  }
  std::unique_ptr<const Predictor> predictor(const Predictor*) const override {
    return std::make_unique<MeansPredictor>(*this);
  }
};

inline Polymorphic<Model> meansModel(const Settings&, size_t width) { return MeansModel({width}); }

}  // namespace atlas
