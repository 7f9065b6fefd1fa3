#include "atlas/neuron/batch_rule.hpp"

#include <algorithm>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr float kShareOfUsual = 0.85F;
constexpr size_t kRowsPerSearch = 144;

float meanCosine(const std::vector<Nearest>& nearest) {
  double sum = 0;
  for (const Nearest& each : nearest) sum += 1 - each.distance;
  return std::max(static_cast<float>(sum / static_cast<double>(nearest.size())), 0.0F);
}

float familiarity(const Page& page, const Batch& batch) {
  std::vector<Nearest> nearest(batch.size(), {.distance = kFar});
  parallelRuns(batch.size(), kRowsPerSearch, [&](size_t first, size_t count) {
    for (const Entry& entry : page.entries()) {
      const auto found = entry.landmarks().nearest(batch.codes.view().rowRange(first, count));
      for (size_t i = 0; i < count; ++i) {
        if (found[i].distance < nearest[first + i].distance) nearest[first + i] = found[i];
      }
    }
  });
  return meanCosine(nearest);
}

bool bringsOtherLabels(const Atlas& atlas, const Batch& batch) {
  const Page& page = atlas.pages[atlas.current];
  return !page.entries().empty() &&
         std::ranges::none_of(batch.labels, [&](Label l) { return page.find(l) != nullptr; }) &&
         std::ranges::any_of(batch.labels, [&](Label l) { return !atlas.pageWith(l); });
}

Lesson lessonOn(const Atlas& atlas, Batch batch) {
  std::vector<Nearest> own = atlas.pages[atlas.current].nearestOwn(batch);
  return {atlas.current, std::move(batch), std::move(own)};
}

/// The rows' own classes give a close lower bound on familiarity for a tenth of the work. When it
/// clears the threshold, the other classes could change no decision.
Step stepFor(const Atlas& atlas, const Lesson& lesson) {
  const Page& page = atlas.pages[lesson.page];
  Step step{lesson.page, meanCosine(lesson.own), kShareOfUsual * page.usualFamiliarity()};
  if (!page.usualIsSettled() || step.familiarity <= step.threshold) {
    step.familiarity = familiarity(page, lesson.batch);
  }
  return step;
}

void learn(Atlas& atlas, const Lesson& lesson, const Step& step, const Teach& teach) {
  if (!atlas.page().entries().empty()) atlas.page().noteFamiliarity(step.familiarity);
  teach(lesson);
}

/// Goes back to the page that fits best if it fits well enough, and forks otherwise.
void changeWorld(Atlas& atlas, const Batch& batch, Step& step) {
  size_t best = atlas.current;
  float bestFit = 0;
  for (size_t page = 0; page < atlas.pages.size(); ++page) {
    const float usual = atlas.pages[page].usualFamiliarity();
    const float fit = usual > 0 ? familiarity(atlas.pages[page], batch) / usual : 0;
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
  Lesson lesson = lessonOn(atlas, std::move(batch));
  Step step = stepFor(atlas, lesson);
  if (bringsOtherLabels(atlas, lesson.batch) && atlas.hasRoomForPage(lesson.batch.labels)) {
    atlas.fork();
    step.page = lesson.page = atlas.current;
    step.event = Event::forked;
  } else if (!atlas.page().entries().empty() && step.familiarity < step.threshold) {
    step.event = Event::unfamiliar;
    if (++streak_ < kStreak) return step;
    streak_ = 0;
    changeWorld(atlas, lesson.batch, step);
    // With no room for a page of its own, this world would never be learned.
    if (step.full) assign(atlas, std::move(lesson.batch), teach);
    return step;
  }
  streak_ = 0;
  learn(atlas, lesson, step, teach);
  return step;
}

Step BatchRule::assign(Atlas& atlas, Batch batch, const Teach& teach) {
  const Lesson lesson = lessonOn(atlas, std::move(batch));
  const Step step = stepFor(atlas, lesson);
  streak_ = 0;
  learn(atlas, lesson, step, teach);
  return step;
}

}  // namespace atlas
