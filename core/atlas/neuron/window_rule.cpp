#include "atlas/neuron/window_rule.hpp"

#include <algorithm>
#include <utility>

#include "atlas/neuron/fit.hpp"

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
  PageFit best{atlas.current, Fit::kMostSurprise};
  for (size_t page = 0; page < atlas.pages.size(); ++page) {
    const std::optional<float> surprise = Fit(atlas.pages[page], batch).judgedSurprise(rows, 0.5F);
    if (surprise && *surprise < best.surprise) best = {page, *surprise};
  }
  return best;
}

}  // namespace

Step WindowRule::observe(Atlas& atlas, const Batch& batch, const Teach& teach) {
  Step step{atlas.current, familiarity_, threshold_};
  for (size_t done = 0; done < batch.size();) {
    const size_t count = std::min(kWindowSize - waiting_.size(), batch.size() - done);
    waiting_.append(batch, done, count);
    done += count;
    if (waiting_.size() == kWindowSize) step = step.then(decide(atlas, false, teach));
  }
  return step;
}

Step WindowRule::assign(Atlas& atlas, Batch batch, const Teach& teach) {
  const Fit fit(atlas.page(), batch);
  const Step step = report(atlas, fit, rowsBetween(0, fit.size()), Event::learned);
  teach({atlas.current, std::move(batch), fit.nearest()});
  return step;
}

Step WindowRule::flush(Atlas& atlas, const Teach& teach) {
  if (waiting_.size() == 0) return {atlas.current, familiarity_, threshold_};
  return decide(atlas, true, teach);
}

Step WindowRule::decide(Atlas& atlas, bool last, const Teach& teach) {
  Lesson window{atlas.current, shareWithFading(atlas, std::exchange(waiting_, {}), teach), {}};
  const Fit fit(atlas.page(), window.batch);
  window.own = fit.nearest();

  const Rows streak = rowsBetween(fit.tailAbove(kUnfamiliar), fit.size());
  if (streak.size() >= (last ? kLastStreak : kStreak)) {
    return changeWorld(atlas, window, fit, streak, teach);
  }
  const bool noticeable = !last && streak.size() >= kNoticeableStreak;
  const Step step = noticeable ? report(atlas, fit, streak, Event::unfamiliar)
                               : report(atlas, fit, rowsBetween(0, fit.size()), Event::learned);
  if (!last && !streak.empty()) {
    waiting_ = window.batch.select(streak);
    window.batch.truncate(streak.front());
  }
  teach(window);
  return step;
}

Step WindowRule::changeWorld(Atlas& atlas, const Lesson& window, const Fit& fit, const Rows& streak,
                             const Teach& teach) {
  // Halfway between the two worlds' surprises, the change point is at its sharpest.
  const float halfway = std::max(kUnfamiliar, fit.meanSurprise(streak) / 2);
  Rows moving = rowsBetween(fit.tailAbove(halfway), fit.size());
  const Rows strays =
      those(streak, [&](size_t r) { return fit.judged(r) && fit.surprise(r) > kStray; });
  const std::optional<float> surprise = fit.judgedSurprise(moving, 0.05F);
  const bool twoWorlds = mixed(window.batch, fit, streak, strays);
  if (twoWorlds) {
    moving = strays;
  } else if (!surprise) {  // Other labels: another world, but for a straggler that the page knows.
    moving = those(moving, [&](size_t row) { return !fit.known(row); });
  } else if (*surprise <= kUnfamiliar) {  // New labels among familiar examples join their page.
    moving.clear();
  }
  Step step = report(atlas, fit, moving.empty() ? streak : moving, Event::learned);
  teach(window.select(allBut(fit.size(), moving)));
  if (moving.empty()) return step;

  Batch newcomers = window.batch.select(moving);
  const PageFit best = bestPageFor(atlas, newcomers);
  const bool recognised = best.surprise < kUnfamiliar;
  step.full = !recognised && !atlas.hasRoomForPage(newcomers.labels);
  if (!recognised && !step.full) {
    atlas.fork();
    step.event = Event::forked;
  } else if (best.page != atlas.current) {
    atlas.current = best.page;
    step.event = Event::returned;
  }
  fading_ = twoWorlds && atlas.current != window.page ? std::optional(window.page) : std::nullopt;
  step.page = atlas.current;
  teach({atlas.current, std::move(newcomers), {}});
  return step;
}

/// Teaches the fading world's page the examples that are still its own, and returns the others.
Batch WindowRule::shareWithFading(Atlas& atlas, Batch window, const Teach& teach) {
  if (!fading_) return window;
  const Fit there(atlas.pages[*fading_], window);
  const Fit here(atlas.page(), window);
  const Rows rows = rowsWhere(window.size(), [&](size_t row) {
    return there.judged(row) && there.surprise(row) <= kStray &&
           (!here.known(row) || there.nearest()[row].distance < here.nearest()[row].distance);
  });
  teach({*fading_, window.select(rows), pick(there.nearest(), rows)});
  if (rows.empty()) fading_.reset();
  return window.select(allBut(window.size(), rows));
}

Step WindowRule::report(const Atlas& atlas, const Fit& fit, const Rows& rows, Event event) {
  familiarity_ = familiarityOf(fit.meanSurprise(rows));
  threshold_ = atlas.pages[atlas.current].entries().empty() ? 0 : familiarityOf(kUnfamiliar);
  return {atlas.current, familiarity_, threshold_, event};
}

void WindowRule::write(Writer& out) const {
  out.f32(familiarity_);
  out.f32(threshold_);
  out.u32(fading_ ? *fading_ + 1 : 0);
  waiting_.write(out);
}

void WindowRule::read(Reader& in, const Atlas& atlas) {
  familiarity_ = in.f32();
  threshold_ = in.f32();
  if (const size_t fading = in.u32(atlas.pages.size()); fading > 0) fading_ = fading - 1;
  const size_t most = atlas.pages.empty() ? 0 : kWindowSize - 1;
  waiting_ = Batch::read(in, most, atlas.settings.features(), atlas.labels.size());
}

}  // namespace atlas
