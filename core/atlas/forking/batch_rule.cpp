#include "atlas/forking/batch_rule.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr float kShareOfUsual = 0.85F;
constexpr uint8_t kBatchesInStreak = 3;

float meanCosine(const std::vector<Nearest>& nearest) {
  double sum = 0;
  for (const Nearest& each : nearest) sum += 1 - each.distance;
  return std::max(static_cast<float>(sum / static_cast<double>(nearest.size())), 0.0F);
}

float familiarity(const ChartPage& page, const Batch& batch) {
  std::vector<Nearest> nearest(batch.size(), {.distance = kFar});
  parallelRuns(batch.size(), kRowsPerTask, [&](size_t first, size_t count) {
    for (const ChartEntry& entry : page.entries()) {
      const auto found = entry.landmarks().nearest(batch.codes.view().rowRange(first, count));
      for (size_t i = 0; i < count; ++i) {
        if (found[i].distance < nearest[first + i].distance) nearest[first + i] = found[i];
      }
    }
  });
  return meanCosine(nearest);
}

bool bringsOtherLabels(const Atlas& atlas, const Batch& batch) {
  const ChartPage& page = atlas.currentPage();
  return !page.entries().empty() &&
         std::ranges::none_of(batch.labels, [&](Label l) { return page.find(l) != nullptr; }) &&
         std::ranges::any_of(batch.labels, [&](Label l) { return !atlas.pageWith(l); });
}

Lesson lessonOn(const Atlas& atlas, size_t page, Batch batch) {
  std::vector<Nearest> nearest = nearestOwn(atlas.page(page), batch);
  return {page, std::move(batch), std::move(nearest)};
}

/// The rows' own classes give a close lower bound on familiarity for a tenth of the work. When it
/// clears the threshold, the other classes could change no decision.
Step stepFor(const Atlas& atlas, const Lesson& lesson) {
  const ChartPage& page = atlas.page(lesson.page);
  Step step{lesson.page, meanCosine(lesson.nearest), kShareOfUsual * page.usualFamiliarity()};
  if (!page.usualIsSettled() || step.familiarity <= step.threshold) {
    step.familiarity = familiarity(page, lesson.batch);
  }
  return step;
}

Decision toLearn(const Atlas& atlas, Lesson lesson, const Step& step) {
  if (!atlas.currentPage().entries().empty()) lesson.familiarity = step.familiarity;
  return Decision{step}.with(std::move(lesson));
}

/// Goes back to the page that fits best if it fits well enough, and forks otherwise.
Decision changeWorld(const Atlas& atlas, Batch batch, Step step) {
  size_t best = atlas.openPage();
  float bestFit = 0;
  for (size_t page = 0; page < atlas.pages(); ++page) {
    const float usual = atlas.page(page).usualFamiliarity();
    const float fit = usual > 0 ? familiarity(atlas.page(page), batch) / usual : 0;
    if (fit > bestFit) std::tie(best, bestFit) = std::pair(page, fit);
  }
  step.full = bestFit < kShareOfUsual && !atlas.hasRoomForPage(batch.labels);
  const bool forks = bestFit < kShareOfUsual && !step.full;
  step.page = forks ? atlas.pages() : best;
  step.event = forks ? Event::forked : best == atlas.openPage() ? Event::learned : Event::returned;
  if (!step.full) {
    step.discarded = batch.size();
    return {step};
  }
  // With no room for a page of its own, this world would otherwise never be learned.
  Lesson lesson = lessonOn(atlas, best, std::move(batch));
  if (!atlas.page(best).entries().empty()) lesson.familiarity = stepFor(atlas, lesson).familiarity;
  return Decision{step}.with(std::move(lesson));
}

}  // namespace

std::optional<Decision> BatchRule::decide(const Atlas& atlas, ExampleQueue& /*waiting*/,
                                          bool /*last*/) {
  if (undecided_.size() == 0) return std::nullopt;
  Lesson lesson = lessonOn(atlas, atlas.openPage(), std::exchange(undecided_, {}));
  Step step = stepFor(atlas, lesson);
  const uint8_t streak = std::exchange(streak_, 0) + 1;

  if (bringsOtherLabels(atlas, lesson.batch) && atlas.hasRoomForPage(lesson.batch.labels)) {
    step.page = lesson.page = atlas.pages();
    step.event = Event::forked;
    return Decision{step}.with(std::move(lesson));
  }
  if (atlas.currentPage().entries().empty() || step.familiarity >= step.threshold) {
    return toLearn(atlas, std::move(lesson), step);
  }
  if (streak == kBatchesInStreak) return changeWorld(atlas, std::move(lesson.batch), step);
  streak_ = streak;
  step.event = Event::unfamiliar;
  step.discarded = lesson.batch.size();
  return Decision{step};
}

Decision BatchRule::assign(const Atlas& atlas, Batch batch) {
  streak_ = 0;
  Lesson lesson = lessonOn(atlas, atlas.openPage(), std::move(batch));
  const Step step = stepFor(atlas, lesson);
  return toLearn(atlas, std::move(lesson), step);
}

void BatchRule::write(Writer& out) const { out.u8(streak_); }

void BatchRule::read(Reader& in, const Atlas& /*atlas*/) { streak_ = in.u8(kBatchesInStreak - 1); }

}  // namespace atlas
