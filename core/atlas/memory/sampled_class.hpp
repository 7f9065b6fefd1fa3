#pragma once

#include "atlas/memory/deferred_chart.hpp"
#include "atlas/memory/samples.hpp"

namespace atlas {

/// What a page keeps of a class of embeddings.
struct SampledClass {
  DeferredChart chart;
  size_t mostSamples;
  Samples samples{};

  size_t floats() const { return chart.floats() + samples.floats(); }

  void learn(ConstView rows, ConstRow weights) {
    chart.learn(rows, weights);
    samples.addDistinct(rows, weights, chart.variance(), mostSamples);
  }
  void merge(const SampledClass& other) {
    chart.merge(other.chart);
    samples.addDistinct(other.samples.rows(), other.samples.weights(), chart.variance(),
                        mostSamples);
  }

  void write(Writer& out) const {
    chart.write(out);
    samples.write(out);
  }
  void read(Reader& in, size_t width) {
    chart.read(in);
    samples.read(in, width, mostSamples);
  }
};

}  // namespace atlas
