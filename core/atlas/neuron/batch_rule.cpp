#include "atlas/neuron/batch_rule.hpp"

#include <algorithm>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr float kShareOfUsual = 0.85F;

using NearestByEntry = std::vector<std::vector<Nearest>>;

NearestByEntry search(const Page& page, const Batch& batch) {
  NearestByEntry all(page.entries().size());
  parallelFor(all.size(), [&](size_t i) { all[i] = page.entries()[i].nearest(batch); });
  return all;
}

float familiarity(const NearestByEntry& all) {
  if (all.empty()) return 0;
  double sum = 0;
  for (size_t row = 0; row < all.front().size(); ++row) {
    float least = 2;
    for (const std::vector<Nearest>& entry : all) least = std::min(least, entry[row].distance);
    sum += 1 - least;
  }
  return std::max(static_cast<float>(sum / static_cast<double>(all.front().size())), 0.0F);
}

bool bringsOtherLabels(const Atlas& atlas, const Batch& batch) {
  const Page& page = atlas.pages[atlas.current];
  return !page.entries().empty() &&
         std::ranges::none_of(batch.labels, [&](Label l) { return page.find(l) != nullptr; }) &&
         std::ranges::any_of(batch.labels, [&](Label l) { return !atlas.pageWith(l); });
}

Step stepOn(const Atlas& atlas, const NearestByEntry& all) {
  return {atlas.current, familiarity(all),
          kShareOfUsual * atlas.pages[atlas.current].usualFamiliarity()};
}

void learn(Atlas& atlas, Batch batch, NearestByEntry all, const Teach& teach) {
  Page& page = atlas.page();
  if (!all.empty()) page.noteFamiliarity(familiarity(all));
  std::vector<Nearest> own(batch.size());
  for (size_t row = 0; row < own.size(); ++row) {
    if (const Entry* entry = page.find(batch.labels[row]))
      own[row] = all[entry - page.entries().data()][row];
  }
  teach({atlas.current, std::move(batch), std::move(own), std::move(all)});
}

/// Goes back to the page that fits best if it fits well enough, and forks otherwise.
void changeWorld(Atlas& atlas, const Batch& batch, Step& step) {
  size_t best = atlas.current;
  float bestFit = 0;
  for (size_t page = 0; page < atlas.pages.size(); ++page) {
    const float usual = atlas.pages[page].usualFamiliarity();
    const float fit = usual > 0 ? familiarity(search(atlas.pages[page], batch)) / usual : 0;
    if (fit > bestFit) std::tie(best, bestFit) = std::pair(page, fit);
  }
  step.full = bestFit < kShareOfUsual && !atlas.hasRoomForPage(batch.labels);
  if (bestFit < kShareOfUsual && !step.full) {
    atlas.fork();
    step.event = Event::forked;
  } else {
    step.event = best == atlas.current ? Event::learned : Event::returned;
    atlas.current = best;
  }
  step.page = atlas.current;
}

}  // namespace

Step BatchRule::observe(Atlas& atlas, Batch batch, const Teach& teach) {
  NearestByEntry all = search(atlas.page(), batch);
  Step step = stepOn(atlas, all);
  if (bringsOtherLabels(atlas, batch) && atlas.hasRoomForPage(batch.labels)) {
    atlas.fork();
    all.clear();
    step.page = atlas.current;
    step.event = Event::forked;
  } else if (!all.empty() && step.familiarity < step.threshold) {
    step.event = Event::unfamiliar;
    if (++streak_ < kStreak) return step;
    streak_ = 0;
    changeWorld(atlas, batch, step);
    if (!step.full) return step;
    all = search(atlas.page(), batch);  // With no page of its own, it would never be learned.
  }
  streak_ = 0;
  learn(atlas, std::move(batch), std::move(all), teach);
  return step;
}

Step BatchRule::assign(Atlas& atlas, Batch batch, const Teach& teach) {
  NearestByEntry all = search(atlas.page(), batch);
  const Step step = stepOn(atlas, all);
  streak_ = 0;
  learn(atlas, std::move(batch), std::move(all), teach);
  return step;
}

}  // namespace atlas
