#include "atlas/forking/window_rule.hpp"

#include <algorithm>
#include <utility>

#include "atlas/forking/fit.hpp"

namespace atlas {
namespace {

// A streak whose mean surprise is above this is another world, and a page where it is below is
// that world's. Lower, and worlds that differ by a slight turn each take a page.
constexpr float kUnfamiliar = 1.25F;
// A single example above this is a stray.
constexpr float kStray = 2.25F;

// The mean of this many surprises has a deviation under 0.09, so chance opens no page.
constexpr size_t kStreak = kWindowSize / 2;
// No more examples will come to settle the last streak of a stream.
constexpr size_t kLastStreak = kStreak / 2;
constexpr size_t kNoticeableStreak = kStreak / 4;
constexpr size_t kLeastStrays = 12;
// So many wait for the next window in any case. Otherwise the last few surprises would decide where
// each lesson ends, and a class that is forgotten would have shaped the steps of all others.
constexpr size_t kLeastHeld = 8;

template <typename Predicate>
Rows those(Rows rows, const Predicate& wanted) {
  std::erase_if(rows, [&](size_t row) { return !wanted(row); });
  return rows;
}

Rows allBut(size_t count, const Rows& rows) {
  return rowsWhere(count, [&](size_t row) { return !std::ranges::binary_search(rows, row); });
}

/// Two worlds are mixed when the strays' own classes also have many examples at home. One
/// changed world may well suit some classes and not others, but does not divide a class.
bool mixed(const Batch& batch, const Fit& fit, const Rows& streak, const Rows& strays) {
  if (strays.size() < kLeastStrays) return false;
  size_t classmates = 0;
  size_t atHome = 0;
  for (const size_t stray : strays) {
    for (const size_t row : streak) {
      if (batch.labels[row] != batch.labels[stray] || row == stray) continue;
      ++classmates;
      atHome += fit.surprise(row) < kUnfamiliar ? 1 : 0;
    }
  }
  return 5 * atHome > 2 * classmates;
}

struct PageFit {
  size_t page;
  float surprise;
};

PageFit bestPageFor(const Atlas& atlas, const Batch& batch) {
  const Rows rows = rowsBetween(0, batch.size());
  PageFit best{atlas.openPage(), Fit::kMostSurprise};
  for (size_t page = 0; page < atlas.pages(); ++page) {
    const std::optional<float> surprise = Fit(atlas.page(page), batch).judgedSurprise(rows, 0.5F);
    if (surprise && *surprise < best.surprise) best = {page, *surprise};
  }
  return best;
}

/// The rows of a window that still belong to the fading world, as a lesson for its page. They
/// are taken out of `window`.
Lesson takeFading(const Atlas& atlas, size_t fading, Batch& window) {
  const Fit there(atlas.page(fading), window);
  const Fit here(atlas.currentPage(), window);
  const Rows rows = rowsWhere(window.size(), [&](size_t row) {
    return there.judged(row) && there.surprise(row) <= kStray &&
           (!here.known(row) || there.nearest()[row].distance < here.nearest()[row].distance);
  });
  Lesson lesson{fading, window.select(rows), pick(there.nearest(), rows)};
  window = window.select(allBut(window.size(), rows));
  return lesson;
}

}  // namespace

std::optional<Decision> WindowRule::decide(const Atlas& atlas, ExampleQueue& waiting, bool last) {
  if (newcomers_.batch.size() > 0) return placeNewcomers(atlas);
  if (waiting.size() < (last ? 1 : kWindowSize)) return std::nullopt;
  Batch window = waiting.popFront(std::min(waiting.size(), kWindowSize));
  if (!fading_) return decideWindow(atlas, std::move(window), waiting, last);

  Lesson faded = takeFading(atlas, *fading_, window);
  if (faded.batch.size() == 0) fading_.reset();
  Decision decision = decideWindow(atlas, std::move(window), waiting, last);
  decision.lessons.insert(decision.lessons.begin(), std::move(faded));
  return decision;
}

Batch WindowRule::takeShortStreak(const Atlas& atlas, ExampleQueue& waiting) {
  if (waiting.size() == 0) return {};
  Batch window = waiting.all();
  const Rows streak =
      rowsBetween(Fit(atlas.currentPage(), window).tailAbove(kUnfamiliar), window.size());
  // The last few examples of any stream may be surprising by chance.
  const bool noticeable = streak.size() >= kLeastStrays || 2 * streak.size() > window.size();
  if (!noticeable || streak.size() >= kLastStreak) return {};
  Batch taken = window.select(streak);
  window.truncate(streak.front());
  waiting = ExampleQueue(std::move(window));
  return taken;
}

Decision WindowRule::assign(const Atlas& atlas, Batch batch) {
  const Fit fit(atlas.currentPage(), batch);
  return Decision{report(atlas, fit, rowsBetween(0, fit.size()), Event::learned)}.with(
      {atlas.openPage(), std::move(batch), fit.nearest()});
}

Decision WindowRule::decideWindow(const Atlas& atlas, Batch window, ExampleQueue& waiting,
                                  bool last) {
  const Fit fit(atlas.currentPage(), window);
  Lesson lesson{atlas.openPage(), std::move(window), fit.nearest()};
  const Rows streak = rowsBetween(fit.tailAbove(kUnfamiliar), fit.size());
  if (streak.size() >= (last ? kLastStreak : kStreak)) {
    return splitOffNewcomers(atlas, lesson, fit, streak);
  }
  const bool noticeable = !last && streak.size() >= kNoticeableStreak;
  const Step step = noticeable ? report(atlas, fit, streak, Event::unfamiliar)
                               : report(atlas, fit, rowsBetween(0, fit.size()), Event::learned);
  if (!last && !atlas.currentPage().entries().empty()) {
    const size_t learned = fit.size() - std::min(std::max(streak.size(), kLeastHeld), fit.size());
    waiting.pushFront(lesson.batch.select(rowsBetween(learned, fit.size())));
    lesson.batch.truncate(learned);
  }
  return Decision{step}.with(std::move(lesson));
}

Decision WindowRule::splitOffNewcomers(const Atlas& atlas, const Lesson& window, const Fit& fit,
                                       const Rows& streak) {
  // Halfway between the two worlds' surprises, the change point is at its sharpest.
  const float halfway = std::max(kUnfamiliar, fit.meanSurprise(streak) / 2);
  Rows moving = rowsBetween(fit.tailAbove(halfway), fit.size());
  const Rows strays =
      those(streak, [&](size_t r) { return fit.judged(r) && fit.surprise(r) > kStray; });
  const std::optional<float> surprise = fit.judgedSurprise(moving, 0.05F);
  const bool twoWorlds = mixed(window.batch, fit, streak, strays);
  if (twoWorlds) {
    moving = strays;
  } else if (!surprise) {  // Other labels are another world. Those that the page knows stay.
    moving = those(moving, [&](size_t row) { return !fit.known(row); });
  } else if (*surprise <= kUnfamiliar) {  // New labels among familiar examples join their page.
    moving.clear();
  }
  newcomers_ = {window.batch.select(moving), twoWorlds};
  const Rows staying = allBut(fit.size(), moving);
  return Decision{report(atlas, fit, moving.empty() ? streak : moving, Event::learned)}.with(
      {window.page, window.batch.select(staying), pick(window.nearest, staying)});
}

Decision WindowRule::placeNewcomers(const Atlas& atlas) {
  Newcomers newcomers = std::exchange(newcomers_, {});
  const PageFit best = bestPageFor(atlas, newcomers.batch);
  const bool recognised = best.surprise < kUnfamiliar;
  Step step = status(atlas);
  step.full = !recognised && !atlas.hasRoomForPage(newcomers.batch.labels);
  if (!recognised && !step.full) {
    step.page = atlas.pages();
    step.event = Event::forked;
  } else if (best.page != atlas.openPage()) {
    step.page = best.page;
    step.event = Event::returned;
  }
  fading_.reset();
  if (newcomers.mixedWithOldWorld && step.page != atlas.openPage()) fading_ = atlas.openPage();
  return Decision{step}.with({step.page, std::move(newcomers.batch)});
}

Step WindowRule::status(const Atlas& atlas) const {
  return {atlas.openPage(), familiarity_, threshold_};
}

Step WindowRule::report(const Atlas& atlas, const Fit& fit, const Rows& rows, Event event) {
  familiarity_ = familiarityOf(fit.meanSurprise(rows));
  threshold_ = atlas.currentPage().entries().empty() ? 0 : familiarityOf(kUnfamiliar);
  return {atlas.openPage(), familiarity_, threshold_, event};
}

void WindowRule::write(Writer& out) const {
  out.f32(familiarity_);
  out.f32(threshold_);
  out.u32(fading_ ? *fading_ + 1 : 0);
}

void WindowRule::read(Reader& in, const Atlas& atlas) {
  familiarity_ = in.f32();
  threshold_ = in.f32();
  if (const size_t fading = in.u32(atlas.pages()); fading > 0) fading_ = fading - 1;
}

}  // namespace atlas
