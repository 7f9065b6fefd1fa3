#include "atlas/models/charts/shortlist.hpp"

#include <algorithm>
#include <map>

#include "atlas/input/random_code.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/models/charts/page_cache.hpp"

namespace atlas {
namespace {

// A page is scored if it leaves at most this many times what the best rival does.
constexpr float kSlack = 1.9F;
// A sketch must leave most of a row's dimensions unexplained to tell pages apart.
constexpr size_t kLeastDimensions = 8 * kSketchWidth;
// A smaller page was taught for its very examples, which a sketch may well miss.
constexpr uint64_t kLeastExamples = 1000;

std::vector<Rows> rivalsAmong(std::span<const ChartPage> pages) {
  std::map<std::vector<Label>, Rows> byLabels;
  for (size_t i = 0; i < pages.size(); ++i) {
    if (pages[i].examples() < kLeastExamples) continue;
    std::vector<Label> labels;
    for (const ChartEntry& entry : pages[i].entries()) labels.push_back(entry.label());
    byLabels[labels].push_back(i);
  }
  std::vector<Rows> rivals;
  for (auto& [labels, group] : byLabels) {
    if (group.size() > 1) rivals.push_back(std::move(group));
  }
  return rivals;
}

}  // namespace

const Shortlist& Shortlist::of(const Atlas& atlas) {
  return atlas.allPages().cache([&] { return Shortlist(atlas); });
}

Shortlist::Shortlist(const Atlas& atlas) : sketches_(atlas.pages()) {
  if (atlas.shape().width >= kLeastDimensions) rivals_ = rivalsAmong(*atlas.allPages());
  Rows sketched;
  for (const Rows& group : rivals_) sketched.insert(sketched.end(), group.begin(), group.end());
  Matrix frames(atlas.shape().charts ? atlas.shape().width : kCodeSize,
                kSketchWidth * sketched.size());
  parallelFor(sketched.size(), [&](size_t slot) {
    const Chart& sketch = sketchOf(atlas.page(sketched[slot]));
    sketches_[sketched[slot]] = &sketch;
    transpose(sketch.frame(), frames.view().colRange(kSketchWidth * slot, sketch.rank() + 1));
  });
  if (!sketched.empty()) frames_ = RoundedMatrix(frames);
}

std::vector<Rows> Shortlist::choose(ConstView rows, ConstRow energies) const {
  std::vector<Rows> chosen(sketches_.size());
  for (size_t page = 0; page < chosen.size(); ++page) {
    if (sketches_[page] == nullptr) chosen[page] = rowsBetween(0, rows.rows());
  }
  if (rivals_.empty()) return chosen;

  Matrix products = frames_.product(rows);
  std::vector<float> unexplained;
  size_t first = 0;
  for (const Rows& group : rivals_) {
    unexplained.resize(group.size());
    for (size_t row = 0; row < rows.rows(); ++row) {
      for (size_t i = 0; i < group.size(); ++i) {
        const Row own = products[row].subspan(kSketchWidth * (first + i), kSketchWidth);
        unexplained[i] = sketches_[group[i]]->place(own, energies[row]);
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
