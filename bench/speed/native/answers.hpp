// What full answers cost, and what the shortcuts change in them. Times are seconds for one row.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "atlas/neuron/neuron.hpp"
#include "stopwatch.hpp"

struct Examples {
  atlas::Matrix rows;
  std::vector<std::string> labels;
};

/// Over at most `most` of the rows, in calls of `batch`.
inline double timePredict(const atlas::Neuron& neuron, atlas::ConstView rows, size_t most,
                          size_t batch, size_t top = SIZE_MAX) {
  const size_t count = std::min(most, rows.rows());
  const double seconds = secondsOf([&] {
    for (size_t first = 0; first < count; first += batch)
      neuron.predictTop(rows.rowRange(first, std::min(batch, count - first)), top);
  });
  return seconds / static_cast<double>(count);
}

inline nlohmann::json timeAnswers(atlas::Neuron neuron, atlas::ConstView rows) {
  constexpr size_t kBatch = 1000;
  const auto warm = [&](size_t most, size_t batch, size_t top = SIZE_MAX) {
    return leastOf(2, [&] { return timePredict(neuron, rows, most, batch, top); });
  };
  nlohmann::json costs{{"batched", warm(SIZE_MAX, kBatch)},
                       {"alone", warm(2000, 1)},
                       {"bestAlone", warm(2000, 1, 1)}};
  neuron.setExhaustive(true);
  costs["batchedExhaustively"] = warm(500, kBatch);
  costs["aloneExhaustively"] = warm(100, 1);
  return costs;
}

/// Between two neurons with the same labels: the share of the rows that get another label, and the
/// most that any class's probability moves.
inline nlohmann::json differences(const atlas::Neuron& one, const atlas::Neuron& other,
                                  atlas::ConstView rows) {
  std::vector<size_t> labels(rows.rows());
  atlas::Matrix probabilities(rows.rows(), one.labels().size());
  one.predictEach(rows, [&](size_t row, const atlas::Answer& answer) {
    labels[row] = answer.label;
    for (const atlas::RankedClass& each : answer.ranking)
      probabilities[row][each.label] = each.probability;
  });
  std::vector<float> changed(rows.rows());
  std::vector<float> moved(rows.rows());
  other.predictEach(rows, [&](size_t row, const atlas::Answer& answer) {
    changed[row] = answer.label == labels[row] ? 0 : 1;
    for (const atlas::RankedClass& each : answer.ranking)
      moved[row] =
          std::max(moved[row], std::abs(each.probability - probabilities[row][each.label]));
  });
  return {
      {"changed", std::reduce(changed.begin(), changed.end()) / static_cast<double>(rows.rows())},
      {"moved", std::ranges::max(moved)}};
}

/// Of the shortcuts with exhaustive scoring.
inline nlohmann::json disagreement(const atlas::Neuron& neuron, atlas::ConstView rows) {
  atlas::Neuron exhaustive = neuron;
  exhaustive.setExhaustive(true);
  return differences(neuron, exhaustive, rows);
}

/// Predicting a row and then learning it: the mean, with the turns that learn a whole window.
inline double timeTurns(atlas::Neuron neuron, const Examples& stream, size_t most) {
  const size_t count = std::min(most, stream.labels.size());
  const double seconds = secondsOf([&] {
    for (size_t i = 0; i < count; ++i) {
      const atlas::ConstView row = stream.rows.view().rowRange(i, 1);
      neuron.predict(row);
      neuron.learn(row, std::span(stream.labels).subspan(i, 1));
    }
  });
  return seconds / static_cast<double>(count);
}
