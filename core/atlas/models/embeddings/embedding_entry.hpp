#pragma once

#include "atlas/model/page.hpp"
#include "atlas/models/embeddings/deferred_chart.hpp"
#include "atlas/models/embeddings/samples.hpp"

namespace atlas {

/// What a page keeps of a class of embeddings.
struct SampledClass {
  DeferredChart chart;
  size_t mostSamples;
  Samples samples{};

  void merge(const SampledClass& other) {
    chart.merge(other.chart);
    samples.addDistinct(other.samples.rows(), other.samples.weights(), chart.variance(),
                        mostSamples);
  }
};

/// A `SampledClass` on a page. Copying one is cheap.
class EmbeddingEntry final : public Entry {
 public:
  struct Shape {
    size_t width;
    size_t directions;
    size_t samples;

    uint64_t floats() const {
      const uint64_t rank = std::min(directions, width);
      return (rank + 1 + samples + DeferredChart::mostHeld(rank)) * width;
    }
  };

  explicit EmbeddingEntry(const Shape& shape)
      : own_({{shape.width, shape.directions}, shape.samples}) {}

  const SampledClass& sampled() const { return *own_; }
  size_t floats() const override { return own_->chart.floats() + own_->samples.floats(); }
  size_t landmarkCount() const override { return own_->samples.size(); }
  const Chart* chart() const override { return &own_->chart.chart(); }
  ConstView keptRows() const override { return own_->samples.rows(); }
  std::optional<float> distanceToMean(ConstRow row) const override {
    return own_->chart.squaredDistanceToMean(row);
  }

  void learn(const Batch& batch, std::span<const size_t> chosen) {
    const Matrix rows = Matrix::gather(batch.rows, chosen);
    const std::vector<float> weights = pick(batch.weights, chosen);
    SampledClass& own = own_.edit();
    own.chart.learn(rows, weights);
    own.samples.addDistinct(rows, weights, own.chart.variance(), own.mostSamples);
  }
  void write(Writer& out) const override {
    own_->chart.write(out);
    own_->samples.write(out);
  }
  void read(Reader& in, const Shape& shape) {
    own_.edit().chart.read(in);
    own_.edit().samples.read(in, shape.width, shape.samples);
  }

 private:
  CopyOnWrite<SampledClass> own_;
};

}  // namespace atlas
