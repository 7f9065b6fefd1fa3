#include "atlas/neuron/shortlist.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

// A sketch's mean and directions fill one cache line of products.
constexpr size_t kWidth = 16;
constexpr size_t kDirectionsPerClass = 6;
// A page is scored if it leaves at most this many times what the best rival does.
constexpr float kSlack = 1.9F;
// A sketch must leave most of a row's dimensions unexplained to tell pages apart. And a page of
// a few lessons is there for those very examples, which its sketch may well miss.
constexpr size_t kLeastDimensions = 8 * kWidth;
constexpr uint64_t kLeastExamples = 1000;

/// Points with the class's mean and, along its strongest directions, its variance.
void addStandIns(const Chart& chart, Matrix& points) {
  const size_t count = std::min(kDirectionsPerClass, chart.rank());
  const float reach = std::sqrt(static_cast<float>(count));
  const std::vector<float> deviations = chart.deviations();
  if (count == 0) points.append(asConstView(chart.mean()));
  for (size_t i = 0; i < 2 * count; ++i) {
    points.append(asConstView(chart.mean()));
    addScaled(points[points.rows() - 1], (i % 2 == 0 ? reach : -reach) * deviations[i / 2],
              chart.directions()[i / 2]);
  }
}

Chart sketchOf(const Page& page) {
  Matrix points;
  for (const Entry& entry : page.entries()) {
    if (entry.chart() != nullptr) {
      addStandIns(*entry.chart(), points);
    } else {
      points.append(transposed(entry.landmarks().points()));
    }
  }
  Chart sketch(points.cols(), kWidth - 1);
  sketch.learn(points);
  return sketch;
}

std::vector<Rows> rivalsAmong(std::span<const Page* const> pages) {
  std::map<std::vector<Label>, Rows> byLabels;
  for (size_t i = 0; i < pages.size(); ++i) {
    if (pages[i]->examples() < kLeastExamples) continue;
    std::vector<Label> labels;
    for (const Entry& entry : pages[i]->entries()) labels.push_back(entry.label());
    byLabels[labels].push_back(i);
  }
  std::vector<Rows> rivals;
  for (auto& [labels, group] : byLabels) {
    if (group.size() > 1) rivals.push_back(std::move(group));
  }
  return rivals;
}

}  // namespace

void Shortlist::refresh(const Settings& settings, std::span<const Page* const> pages) {
  if (std::ranges::equal(sketches_, pages, {}, &Sketch::revision, &Page::revision)) return;
  const size_t dimensions = settings.charts ? settings.features() : kCodeSize;
  std::vector<Rows> rivals;
  if (settings.features() >= kLeastDimensions) rivals = rivalsAmong(pages);
  Rows sketched;
  for (const Rows& group : rivals) sketched.insert(sketched.end(), group.begin(), group.end());

  sketches_.resize(pages.size());
  for (size_t i = 0; i < pages.size(); ++i) {
    if (sketches_[i].revision != pages[i]->revision()) sketches_[i] = {pages[i]->revision(), {}};
  }
  const bool moved = rivals != rivals_;
  if (moved) frames_ = Matrix(dimensions, kWidth * sketched.size());
  rivals_ = std::move(rivals);
  parallelFor(sketched.size(), [&](size_t slot) {
    std::optional<Chart>& chart = sketches_[sketched[slot]].chart;
    if (chart && !moved) return;
    if (!chart) chart = sketchOf(*pages[sketched[slot]]);
    transpose(chart->frame(), frames_.view().colRange(kWidth * slot, chart->rank() + 1));
  });
}

std::vector<Rows> Shortlist::choose(ConstView rows, ConstRow energies) const {
  std::vector<Rows> chosen(sketches_.size(), rowsBetween(0, rows.rows()));
  if (rivals_.empty()) return chosen;

  Matrix products = product(rows, frames_);
  std::vector<float> unexplained;
  size_t first = 0;
  for (const Rows& group : rivals_) {
    for (const size_t page : group) chosen[page].clear();
    unexplained.resize(group.size());
    for (size_t row = 0; row < rows.rows(); ++row) {
      for (size_t i = 0; i < group.size(); ++i) {
        const std::optional<Chart>& sketch = sketches_[group[i]].chart;
        const Row own = products[row].subspan(kWidth * (first + i), kWidth);
        unexplained[i] = sketch ? sketch->place(own, energies[row]) : 0;
      }
      // Rounding must not decide between sketches that both explain everything.
      const float most = kSlack * std::ranges::min(unexplained) + 1e-4F * energies[row];
      for (size_t i = 0; i < group.size(); ++i) {
        if (!(unexplained[i] > most)) chosen[group[i]].push_back(row);
      }
    }
    first += group.size();
  }
  return chosen;
}

}  // namespace atlas
