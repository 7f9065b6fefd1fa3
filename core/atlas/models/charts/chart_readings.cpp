#include "atlas/models/charts/chart_readings.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/models/charts/shortlist.hpp"
#include "atlas/models/charts/tail.hpp"

namespace atlas {
namespace {

Frames framesFor(const Knowledge& knowledge, const ChartQuery& query) {
  if (knowledge.calibrating()) return Frames::own;
  if (!query.exhaustive && !query.precise) return Frames::rounded;
  return query.occasional ? Frames::unrounded : Frames::transposed;
}

}  // namespace

ChartReadings::ChartReadings(const Knowledge& knowledge, const ChartQuery& query)
    : knowledge_(knowledge),
      classes_(knowledge.classes()),
      frames_(framesFor(knowledge, query)),
      leastUnexplained_(query.rows.rows() * classes_, kFar),
      bestPages_(leastUnexplained_.size()) {
  const Rows all = rowsBetween(0, query.rows.rows());
  const bool charts = knowledge.atlas.shape().charts;
  energies_.assign(all.size(), 1);  // Codes have unit length.
  for (size_t row = 0; charts && row < all.size(); ++row)
    energies_[row] = squaredNorm(query.rows[row]);

  if (knowledge.calibrating()) {
    for (const size_t page : knowledge.calibrationPages) read(page, all, query.rows);
    return;
  }
  std::vector<Rows> chosen;
  if (!query.exhaustive) {
    chosen = Shortlist::of(knowledge.atlas).choose(charts ? query.rows : query.codes, energies_);
  }
  chosen.resize(knowledge.pages(), all);
  for (size_t page = 0; page < chosen.size(); ++page) {
    read(page, std::move(chosen[page]), query.rows);
  }
}

void ChartReadings::read(size_t page, Rows rows, ConstView all) {
  const std::span<const ChartEntry> entries = knowledge_.page(page).entries();
  if (rows.empty() || entries.empty()) return;
  const EntryShape& shape = knowledge_.atlas.shape();
  PageReading reading{page, {}, {}, Matrix(rows.size(), entries.size())};
  if (shape.charts) {
    reading.rounded = frames_ == Frames::rounded && bearsRounding(knowledge_.page(page));
    const Matrix some = rows.size() < all.rows() ? Matrix::gather(all, rows) : Matrix();
    // Between two lone questions, a lesson often changes one class of the waiting examples' page.
    const bool fleeting =
        page + 1 == knowledge_.pages() && all.rows() == 1 && frames_ == Frames::rounded;
    reading.products = frameProducts(knowledge_.page(page), some.rows() > 0 ? some.view() : all,
                                     fleeting ? Frames::apart : frames_);
  }
  for (size_t e = 0, column = 0; e < entries.size(); ++e) {
    young_ |= entries[e].landmarks().size() < shape.landmarks;
    const Chart* chart = entries[e].chart();
    for (size_t i = 0; i < rows.size(); ++i) {
      float& unexplained = reading.unexplained[i][e];
      if (chart != nullptr) {
        unexplained = chart->place(reading.products[i].subspan(column), energies_[rows[i]]);
      }
      const size_t cell = rows[i] * classes_ + entries[e].label();
      if (unexplained < leastUnexplained_[cell]) {
        leastUnexplained_[cell] = unexplained;
        bestPages_[cell] = static_cast<uint32_t>(page);
      }
    }
    if (chart != nullptr) column += chart->rank() + 1;
  }
  reading.rows = std::move(rows);
  readings_.push_back(std::move(reading));
}

std::vector<float> ChartReadings::findLeaders(std::span<size_t> labels) const {
  std::vector<float> least(labels.size());
  for (size_t row = 0; row < labels.size(); ++row) {
    const ConstRow unexplained = leastUnexplained(row);
    labels[row] = std::ranges::min_element(unexplained) - unexplained.begin();
    least[row] = unexplained[labels[row]];
  }
  return least;
}

Rows ChartReadings::contestedRows(Row limits) const {
  return rowsWhere(limits.size(), [&](size_t row) {
    const auto contends = [&](float unexplained) { return unexplained <= limits[row]; };
    if (std::ranges::count_if(leastUnexplained(row), contends) > 1) return true;
    limits[row] = -1;
    return false;
  });
}

float ChartReadings::limitOfLikely(size_t row, float even, float slope, float odds) const {
  thread_local std::vector<float> each;
  each.resize(classes_);
  exponentials(each, -slope, leastUnexplained(row), even);
  return even - std::log(cutForTail(each, odds)) / slope;
}

bool hasManyLandmarks(const Knowledge& knowledge) {
  constexpr size_t kManyLandmarks = 64;
  size_t entries = 0;
  size_t landmarks = 0;
  for (const ChartPage& page : *knowledge.atlas.allPages()) {
    entries += page.entries().size();
    for (const ChartEntry& entry : page.entries()) landmarks += entry.landmarks().size();
  }
  return landmarks > kManyLandmarks * entries;
}

std::vector<Nearest> ChartReadings::Group::nearestOnChart(LandmarkSearch search) const {
  search.rounded = mayRoundLandmarks;
  if (places.size() == pageCoordinates.rows()) {
    return entry.landmarks().nearest(pageCoordinates, search);
  }
  return entry.landmarks().nearest(Matrix::gather(pageCoordinates, places), search);
}

void pickCheapest(const EvidenceTable& evidence, const Rows& rows, ConstRow weights,
                  std::span<size_t> labels) {
  for (const size_t row : rows) labels[row] = evidence[row].cheapest(weights).value_or(labels[row]);
}

}  // namespace atlas
