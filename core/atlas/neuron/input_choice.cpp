#include "atlas/neuron/input_choice.hpp"

#include <cmath>
#include <map>

#include "atlas/input/encoder.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

// Longer rows of plain numbers are mostly computed, and charts learn those better.
constexpr size_t kMostColumnsOfPlainTable = 256;
// Fewer rows cannot tell the scales of features, and a table goes on learning its own.
constexpr uint64_t kLeastRowsOfFeatures = 16;
// Fewer mistakes may be mended by chance.
constexpr size_t kLeastMendedMistakes = 6;

/// Of one class's rows: the sums of their directions and of the logs of their lengths.
struct ClassSums {
  std::vector<float> direction;
  double logLength = 0;
  double rows = 0;

  void add(ConstRow unit, double log, float sign) {
    direction.resize(unit.size());
    for (size_t col = 0; col < unit.size(); ++col) direction[col] += sign * unit[col];
    logLength += sign * log;
    rows += sign;
  }
};

}  // namespace

std::string inputFor(const RowSurvey& survey) {
  if (survey.looksLikePixels()) return "pixels";
  if (survey.looksLikeEmbeddings()) return "embeddings";
  const bool wide = survey.irregular == 0 && survey.columns.cols() > kMostColumnsOfPlainTable;
  return wide && survey.columns.rows() >= kLeastRowsOfFeatures ? "features" : "table";
}

std::string inputFor(const Options& given, ConstView rows) {
  if (given.input) return *given.input;
  RowSurvey survey;
  for (size_t row = 0; row < rows.rows(); ++row) survey.add(rows[row]);
  return inputFor(survey);
}

bool lengthsTellLabels(ConstView rows, std::span<const std::string> labels) {
  Matrix units(rows);
  std::vector<double> logs(rows.rows());
  std::map<std::string_view, ClassSums> classes;
  size_t normalised = 0;
  const Rows used = rowsWhere(rows.rows(), [&](size_t row) { return squaredNorm(rows[row]) > 0; });
  for (const size_t row : used) {
    logs[row] = std::log(squaredNorm(rows[row])) / 2;
    normalised += std::abs(logs[row]) < 1e-4 ? 1 : 0;
    makeUnit(units[row]);
    classes[labels[row]].add(units[row], logs[row], 1);
  }
  if (normalised > 1) return false;  // Somebody has scaled those, and so lengths mean nothing.

  // Each row goes to the nearest class mean of the others: by direction, and with its length too.
  std::array<size_t, 2> mistakes{};
  size_t asked = 0;
  for (const size_t row : used) {
    ClassSums& own = classes[labels[row]];
    if (own.rows < 3) continue;
    own.add(units[row], logs[row], -1);
    std::array<std::pair<double, const ClassSums*>, 2> best{{{-INFINITY, &own}, {-INFINITY, &own}}};
    for (const auto& [label, sums] : classes) {
      const double cosine =
          dot(units[row], sums.direction) / std::sqrt(squaredNorm(sums.direction));
      const double both = cosine - std::pow(logs[row] - sums.logLength / sums.rows, 2);
      if (cosine > best[0].first) best[0] = {cosine, &sums};
      if (both > best[1].first) best[1] = {both, &sums};
    }
    for (const size_t way : {0U, 1U}) mistakes[way] += best[way].second == &own ? 0 : 1;
    ++asked;
    own.add(units[row], logs[row], 1);
  }
  const size_t mended = mistakes[0] - std::min(mistakes[0], mistakes[1]);
  return mended >= kLeastMendedMistakes && 4 * mended >= asked && 5 * mended >= 2 * mistakes[0];
}

}  // namespace atlas
