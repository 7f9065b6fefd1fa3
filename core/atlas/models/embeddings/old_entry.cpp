// A class of embeddings as version 2 of the file has it: a chart, the latest rows that the chart
// had yet to learn, and some of the first rows as samples.
#include <cmath>

#include "atlas/input/encoder.hpp"
#include "atlas/limits.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/models/embeddings/embedding_entry.hpp"

namespace atlas::embeddings {
namespace {

/// Without labels.
Batch readWeightedRows(Reader& in, size_t width) {
  Batch batch;
  batch.weights.resize(in.count(kMostLandmarks));
  for (float& weight : batch.weights) {
    weight = in.f32();
    Reader::require(weight >= 1 / kLargestWeight && weight < 1e24F);
  }
  batch.rows = in.matrix(batch.weights.size(), width);
  return batch;
}

}  // namespace

KeptExamples readChartAsExamples(Reader& in, const EmbeddingEntry::Shape& shape,
                                 uint64_t examples) {
  constexpr size_t kMostPairs = 32;
  Chart chart(shape.width, shape.directions);
  if (in.u8(1) == 1) chart.read(in);
  const Batch latest = readWeightedRows(in, shape.width);
  Batch samples = readWeightedRows(in, shape.width);
  Reader::require(latest.size() <= examples && (latest.size() < examples) == (chart.weight() > 0) &&
                  chart.weight() < 1e24 && examples <= kLargestCount);

  KeptExamples kept(shape.width);
  const auto add = [&](ConstRow row, const KeptExamples::Note& note) {
    ShortRows rounded(shape.width);
    rounded.append(row);
    kept.add(rounded[0], note);
  };
  if (uint64_t rest = examples - latest.size(); rest > 0) {
    // The samples are among the chart's examples. Each stands for one, and the rest are absorbed.
    const double usual = std::max(chart.weight() / static_cast<double>(rest), 1.0 / kLargestWeight);
    const Rows known = rowsWhere(std::min<uint64_t>(samples.size(), rest), [&](size_t i) {
      const auto isSample = [&](size_t j) {
        return std::ranges::equal(latest.rows[j], samples.rows[i]);
      };
      return rowsWhere(latest.size(), isSample).empty();
    });
    const auto share = 1 / static_cast<float>(std::max<uint64_t>(rest - known.size(), 1));
    std::vector<float> mean(shape.width);
    addScaled(mean, share * static_cast<float>(rest), chart.mean());
    rest -= known.size();
    for (const size_t i : known) addScaled(mean, -share, samples.rows[i]);
    // Two means on each of the chart's first directions bring back how the class varies.
    const size_t pairs = std::min<uint64_t>({kMostPairs, chart.rank(), rest / 4});
    const std::vector<float> deviations = chart.deviations();
    for (size_t left = std::max<size_t>(2 * pairs, 1); left > 0 && rest > 0; --left) {
      std::vector<float> row = mean;
      if (const size_t along = (left - 1) / 2; pairs > 0) {
        addScaled(row, (left % 2 == 0 ? 2.0F : -2.0F) * deviations[along],
                  chart.directions()[along]);
      }
      const uint64_t members = rest / left;
      add(row, {usual * static_cast<double>(members), members, std::max<uint64_t>(members, 2)});
      rest -= members;
    }
    for (const size_t i : known) {
      makeUnit(samples.rows[i]);
      add(samples.rows[i], {usual});
    }
  }
  for (size_t i = 0; i < latest.size(); ++i) add(latest.rows[i], {latest.weights[i]});
  return kept;
}

}  // namespace atlas::embeddings
