#include "atlas/memory/entry.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/input/random_code.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {

uint64_t EntryShape::floats() const {
  if (space == LandmarkSpace::table) return uint64_t{landmarks} * (width + 1);
  const uint64_t rank = std::min(directions, width);
  const uint64_t chart = charts ? (rank + 1) * width : 0;
  if (space == LandmarkSpace::input)
    return chart + (landmarks + DeferredChart::mostHeld(rank)) * width;
  return chart + landmarks * (space == LandmarkSpace::code ? kCodeSize : rank);
}

Entry::Entry(const EntryShape& shape, Label label)
    : label_(label), memory_({0, {}, Landmarks(shape.space, shape.landmarks), {}, {}}) {
  if (shape.space == LandmarkSpace::input) {
    memory_.edit().sampled = {{shape.width, shape.directions}, shape.landmarks};
  } else if (shape.charts) {
    memory_.edit().chart.emplace(shape.width, shape.directions);
  }
}

std::vector<float> Entry::landmarkAsRow(size_t index) const {
  if (sampled() != nullptr) {
    const ConstRow sample = sampled()->samples.rows()[index];
    return {sample.begin(), sample.end()};
  }
  if (!onChart()) return {};
  std::vector<float> row(chart()->mean().begin(), chart()->mean().end());
  for (size_t i = 0; i < chart()->rank(); ++i) {
    addScaled(row, landmarks().points()[i][index], chart()->directions()[i]);
  }
  return row;
}

std::vector<Nearest> Entry::nearest(const Batch& batch, std::span<const size_t> rows) const {
  if (sampled() != nullptr) return sampled()->samples.nearest(Matrix::gather(batch.rows, rows));
  if (!onChart()) return landmarks().nearest(Matrix::gather(batch.codes, rows));
  const Chart::Placed placed = chart()->place(Matrix::gather(batch.rows, rows));
  std::vector<Nearest> found = landmarks().nearest(placed.coordinates());
  for (size_t i = 0; i < found.size(); ++i) found[i].distance += placed.unexplained[i];
  return found;
}

void Entry::learn(const Batch& batch, std::span<const size_t> rows,
                  const std::vector<Nearest>& nearest) {
  if (tabular()) {
    Memory& memory = memory_.edit();
    memory.examples += rows.size();
    return memory.rowSample.learn(batch, rows, memory.landmarks.most());
  }
  if (Memory& memory = memory_.edit(); memory.sampled) {
    memory.examples += rows.size();
    return memory.sampled->learn(Matrix::gather(batch.rows, rows), pick(batch.weights, rows));
  }
  const size_t landmarksBefore = landmarks().size();
  while (!rows.empty()) {
    const size_t most = onChart() ? chart()->rowsInNextStep(rows.size()) : rows.size();
    // A young class at most doubles in a step, so that even its first batch gives distances.
    const auto step = rows.first(static_cast<size_t>(std::clamp<uint64_t>(examples(), 1, most)));
    rows = rows.subspan(step.size());
    if (examples() == 0) {
      absorb(batch.select(step), {});
    } else {
      const bool known = !nearest.empty() && landmarks().size() == landmarksBefore;
      absorb(batch.select(step), known ? pick(nearest, step) : this->nearest(batch, step));
    }
  }
}

void Entry::absorb(const Batch& batch, const std::vector<Nearest>& nearest) {
  auto& [examples, chart, landmarks, sampled, usual, rowSample] = memory_.edit();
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
  examples += batch.size();
}

void Entry::write(Writer& out) const {
  out.u64(examples());
  if (tabular()) return rowSample().write(out);
  if (sampled() != nullptr) return sampled()->write(out);
  usual().write(out);
  if (chart() != nullptr) chart()->write(out);
  landmarks().write(out);
}

void Entry::read(Reader& in, size_t width) {
  auto& [examples, chart, landmarks, sampled, usual, rowSample] = memory_.edit();
  examples = in.u64();
  Reader::require(examples > 0);
  if (tabular()) return rowSample.read(in, width, landmarks.most());
  if (sampled) return sampled->read(in, width);
  usual.read(in);
  if (chart) chart->read(in);
  landmarks.read(in, chart && onChart() ? chart->rank() : kCodeSize);
}

}  // namespace atlas
