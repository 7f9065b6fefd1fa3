#include "atlas/memory/chart_entry.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

uint64_t EntryShape::floats() const {
  const uint64_t rank = std::min(directions, width);
  const uint64_t chart = charts ? (rank + 1) * width : 0;
  return chart + landmarks * (space == LandmarkSpace::code ? kCodeSize : rank);
}

ChartEntry::ChartEntry(const Shape& shape)
    : memory_({{}, Landmarks(shape.space, shape.landmarks), {}}) {
  if (shape.charts) memory_.edit().chart.emplace(shape.width, shape.directions);
}

std::optional<float> ChartEntry::distanceToMean(ConstRow row) const {
  return chart() != nullptr ? std::optional(squaredDistance(row, chart()->mean())) : std::nullopt;
}

std::vector<float> ChartEntry::landmarkAsRow(size_t index) const {
  if (!onChart()) return {};
  std::vector<float> row(chart()->mean().begin(), chart()->mean().end());
  for (size_t i = 0; i < chart()->rank(); ++i) {
    addScaled(row, landmarks().points()[i][index], chart()->directions()[i]);
  }
  return row;
}

std::vector<Nearest> ChartEntry::nearest(const Batch& batch, std::span<const size_t> rows) const {
  if (!onChart()) return landmarks().nearest(Matrix::gather(batch.codes, rows));
  const Chart::Placed placed = chart()->place(Matrix::gather(batch.rows, rows));
  std::vector<Nearest> found = landmarks().nearest(placed.coordinates());
  for (size_t i = 0; i < found.size(); ++i) found[i].distance += placed.unexplained[i];
  return found;
}

void ChartEntry::learn(const Batch& batch, std::span<const size_t> rows,
                       const std::vector<Nearest>& nearest) {
  const size_t landmarksBefore = landmarks().size();
  for (uint64_t learned = examples(); !rows.empty();) {
    const size_t most = onChart() ? chart()->rowsInNextStep(rows.size()) : rows.size();
    // A young class at most doubles in a step, so that even its first batch gives distances.
    const auto step = rows.first(static_cast<size_t>(std::clamp<uint64_t>(learned, 1, most)));
    rows = rows.subspan(step.size());
    if (learned == 0) {
      absorb(batch.select(step), {});
    } else {
      const bool known = !nearest.empty() && landmarks().size() == landmarksBefore;
      absorb(batch.select(step), known ? pick(nearest, step) : this->nearest(batch, step));
    }
    learned += step.size();
  }
}

void ChartEntry::absorb(const Batch& batch, const std::vector<Nearest>& nearest) {
  auto& [chart, landmarks, usual] = memory_.edit();
  for (size_t i = 0; i < nearest.size(); ++i) {
    // A repeat of an example that is still a landmark says nothing of how the class varies.
    const float scale = onChart() ? squaredNorm(batch.rows[i]) : 1;
    if (nearest[i].distance > 1e-5F * scale) usual.observe(nearest[i].distance);
  }
  if (chart && onChart()) {
    const Chart::Turn turn = chart->learnAndTurn(batch.rows, batch.weights);
    landmarks.turn(turn);
    landmarks.learn(turn.coordinates, batch.weights, nearest);
  } else {
    if (chart) chart->learn(batch.rows, batch.weights);
    landmarks.learn(batch.codes, batch.weights, nearest);
  }
}

void ChartEntry::merge(const ChartEntry& other) {
  auto& [chart, landmarks, usual] = memory_.edit();
  Landmarks theirs = other.landmarks();
  if (chart) {
    const Chart before = *chart;
    chart->merge(*other.chart());
    if (onChart()) {
      landmarks.turn(chart->turnFrom(before));
      theirs.turn(chart->turnFrom(*other.chart()));
    }
  }
  landmarks.merge(theirs);
  usual.merge(other.usual());
}

void ChartEntry::write(Writer& out) const {
  usual().write(out);
  if (chart() != nullptr) chart()->write(out);
  landmarks().write(out);
}

void ChartEntry::read(Reader& in, const Shape& /*shape*/) {
  auto& [chart, landmarks, usual] = memory_.edit();
  usual.read(in);
  if (chart) chart->read(in);
  landmarks.read(in, chart && onChart() ? chart->rank() : kCodeSize);
}

}  // namespace atlas
