// Learning with `follow`: each row tests the pages that speak, and other pages speak when they
// fail.
#include <algorithm>
#include <set>
#include <utility>

#include "atlas/following/confusions.hpp"
#include "atlas/forking/budget.hpp"
#include "atlas/neuron/voice.hpp"

namespace atlas {
namespace {

// The open page learns once it would grow by one part in this many, or that many rows wait.
constexpr size_t kGrowthPerLesson = 8;
constexpr size_t kLongestLesson = 256;
static_assert(kLongestLesson + ChangeWatch::kLongestStreak < RecentRows::kMostRows / 2);
constexpr uint64_t kLeastRowsOfYoungClass = 8;
// Pages do not know a class of which more examples wait than they have. Nor one with few examples,
// if their average class has several times as many.
constexpr uint64_t kExamplesOfKnownClass = 64;
constexpr uint64_t kLargestSizeRatio = 4;

Label likeliest(const Opinion& opinion) {
  return std::ranges::max_element(opinion) - opinion.begin();
}

}  // namespace

Follower& Neuron::State::following() {
  if (!follower) fail("this neuron does not follow");
  return *follower;
}

const Follower& Neuron::State::following() const {
  if (!follower) fail("this neuron does not follow");
  return *follower;
}

bool Neuron::State::silent(size_t page) const {
  return follower && page < atlas.pages->size() && following().meanings.of(page) > 0;
}

uint64_t Neuron::State::speakingExamples(Label label) const {
  uint64_t examples = 0;
  for (const size_t page : following().meanings.pages(0)) {
    if (const Entry* entry = atlas.page(page).find(label)) examples += entry->examples();
  }
  return examples;
}

bool Neuron::State::pagesKnow(Label label) const {
  const uint64_t examples = speakingExamples(label);
  const Page& open = atlas.openPage();
  const bool outgrown = examples < kExamplesOfKnownClass &&
                        kLargestSizeRatio * examples * open.entries().size() < open.examples();
  const auto hasLabel = [&](size_t age) { return following().recent().note(age).label == label; };
  return !outgrown && (examples > following().waiting ||
                       examples > rowsWhere(following().waiting, hasLabel).size());
}

bool Neuron::State::lessonIsDue(Label latest) const {
  const size_t doubtful = following().doubtfulRows();
  const size_t ready = following().waiting - doubtful;
  const uint64_t share = atlas.openPage().examples() / kGrowthPerLesson;
  if (ready >= std::clamp<uint64_t>(share, 1, kLongestLesson)) return true;
  // A young class on a large page need not wait that long: it may double.
  const uint64_t enough = std::max(speakingExamples(latest), kLeastRowsOfYoungClass);
  const auto isOwn = [&](size_t i) {
    return following().recent().note(doubtful + i).label == latest;
  };
  return ready >= enough && rowsWhere(ready, isOwn).size() >= enough;
}

Step Neuron::State::follow(const Batch& batch, bool mayTurn) {
  Step step;
  for (size_t row = 0; row < batch.size(); ++row) {
    const auto alarm =
        testAndAdd(batch.rows[row], {batch.labels[row], batch.weights[row]}, mayTurn);
    if (alarm || (mayTurn && following().reviewIsDue())) {
      Step turn = following().status();
      turn.event = alarm ? changeMeaning(*alarm) : reviewMeaning(Follower::kRowsInReview);
      // Only the budget removes the meaning that has just fallen silent.
      turn.full = turn.event == Event::forked && following().meanings.size() == 1;
      step = step.then(turn);
    }
    if (lessonIsDue(batch.labels[row])) learnWaiting(following().doubtfulRows());
  }
  step = step.then(following().status());
  step.page = atlas.current;
  return step;
}

std::optional<ChangeWatch::Alarm> Neuron::State::testAndAdd(ConstRow row, RecentRows::Note note,
                                                            bool mayTurn) {
  const Voice& speaking = voice();
  // The labels that come later in this call must not count yet, or batches would matter.
  const Label last = std::max(note.label, speaking.mute() ? 0 : speaking.excerpt.labels.back());
  Opinion pages =
      speaking.opinionOn(row, std::max<size_t>(following().experts.classes(), last + 1));
  bool comesBack = false;
  if (!speaking.mute()) {
    comesBack = pages[note.label] == kLacking && atlas.pageWith(note.label).has_value();
    following().muteAbsentLabels(pages);
    if (comesBack || pagesKnow(note.label)) note.said = likeliest(pages);
  }
  following().add(row, note, pages, comesBack);
  return following().watch.observe(mayTurn ? note.said : std::nullopt, note.label,
                                   following().experts.sayOf(note.weight));
}

void Neuron::State::learnWaiting(size_t left) {
  if (following().waiting <= left) return;
  Batch batch = following().recent().batch(left, following().waiting - left);
  following().waiting = left;
  batch.codes = code.of(batch.rows);
  const size_t examples = batch.size();
  bool newClass = false;
  size_t entries = 0;
  for (const Label label : std::set(batch.labels.begin(), batch.labels.end())) {
    if (atlas.openPage().find(label) == nullptr && atlas.pageWith(label)) ++entries;
    newClass = newClass || speakingExamples(label) == 0;
  }
  makeRoomFor(entries);
  for (const Lesson& lesson : withinBudget(atlas, {atlas.current, std::move(batch)})) {
    if (lesson.batch.size() == 0) continue;
    // The vote must not be tried against silent pages.
    const Atlas whole = atlas;
    for (size_t page = 0; page < whole.pages->size(); ++page) {
      if (silent(page)) atlas.pages.edit()[page] = {};
    }
    calibrate(lesson);
    atlas = whole;
    atlas.learn(lesson.page, lesson.batch, {});
  }
  cachedVoice.reset();
  following().meanings.grow(atlas, examples);
  if (newClass) following().watch = {};  // Other errors are usual from now on.
}

/// The silent meaning that answers those rows best, if it does better than the pages did.
std::optional<Neuron::State::Hearing> Neuron::State::hearSilent(const Confusions& seen) const {
  std::optional<Hearing> best;
  const Matrix rows = seen.rowsIn(following().recent());
  for (size_t meaning = 1; meaning < following().meanings.size() && seen.size() > 0; ++meaning) {
    const Voice old(*this, meaning);
    if (old.mute()) continue;
    std::vector<size_t> own(seen.size());
    old.state.scorers().classify({rows}, own);
    const std::vector<Label> answers = pick(old.excerpt.labels, own);
    const size_t errors = seen.errorsOf(answers);
    if (errors < (best ? best->errors : seen.errors())) {
      best = {meaning, errors, seen.clearlyBeatenBy(answers)};
    }
  }
  return best;
}

Event Neuron::State::reviewMeaning(size_t rows) {
  const Confusions seen(following().recent(), rows);
  if (!hearSilent(seen).value_or(Hearing()).clear) return Event::learned;
  learnWaiting(rows);
  // That may have removed a meaning to make room.
  const std::optional<Hearing> old = hearSilent(seen);
  if (!old) return Event::learned;
  returnTo(old->meaning);
  return Event::returned;
}

Event Neuron::State::changeMeaning(const ChangeWatch::Alarm& alarm) {
  const Confusions seen(following().recent(), alarm.rows);
  const Confusions::Repair repair = seen.repair(atlas.labels->size());
  if (alarm.label && !repair.changes) {
    following().watch.dismiss(*alarm.label);
    return reviewMeaning(alarm.rows);
  }
  const auto fits = [rate = following().watch.changedRate()](size_t errors, size_t rows) {
    return static_cast<float>(errors) <= rate * static_cast<float>(rows);
  };
  const bool repairs = repair.changes && 2 * repair.rows >= seen.size() &&
                       (alarm.label || fits(repair.errors, repair.rows));
  learnWaiting(alarm.rows);

  // An old page that does about as well as a repaired one saves a copy.
  const std::optional<Hearing> old = hearSilent(seen);
  if (old && (repairs ? 3 * old->errors <= 2 * repair.errors + seen.errors()
                      : old->clear && fits(old->errors, seen.size()))) {
    returnTo(old->meaning);
    return Event::returned;
  }
  std::vector<Page> pages(1);
  if (repairs) {
    pages = pick(*atlas.pages, following().meanings.pages(0));
    for (Page& page : pages) page = repair.appliedTo(page);
  }
  beginMeaning(std::move(pages));
  return Event::forked;
}

void Neuron::State::returnTo(size_t meaning) {
  following().meanings.speak(meaning);
  atlas.current = following().meanings.pages(0).back();
  following().turnPages();
  cachedVoice.reset();
}

void Neuron::State::beginMeaning(std::vector<Page> pages) {
  Meanings& meanings = following().meanings;
  while (meanings.size() >= Meanings::kMost) removeMeaning(meanings.mostExpendable(atlas));
  meanings.begin();
  for (Page& page : pages) {
    atlas.current = atlas.addPage();
    atlas.pages.edit().back() = std::move(page);
    meanings.add(atlas.current, 0);
  }
  following().turnPages();
  makeRoomFor(0);
  meanings.refit(atlas, 0);
  cachedVoice.reset();
  learnWaiting(0);
}

void Neuron::State::makeRoomFor(size_t entries) {
  while (follower && following().meanings.size() > 1 && !atlas.hasRoomFor(entries)) {
    removeMeaning(following().meanings.mostExpendable(atlas));
  }
}

void Neuron::State::removeMeaning(size_t meaning) {
  for (Rows pages = following().meanings.pages(meaning); !pages.empty(); pages.pop_back()) {
    atlas.removePage(pages.back());
    following().meanings.removePage(pages.back());
  }
  labelsMayBeUnused = true;
  cachedVoice.reset();
}

void Neuron::State::refitMeanings() {
  if (!follower) return;
  cachedVoice.reset();
  for (size_t meaning = 0; meaning < following().meanings.size(); ++meaning) {
    following().meanings.refit(atlas, meaning);
  }
}

void Neuron::State::widenFollower(const State& old) {
  if (!follower) return;
  follower = old.follower;
  following().widen(encoder->width(), atlas.labels->size());
  labelsMayBeUnused = old.labelsMayBeUnused;
  refitMeanings();
}

void Neuron::State::followOpenPage() {
  if (!follower) return;
  Meanings& meanings = following().meanings;
  const size_t page = atlas.current;
  if (meanings.of(page) == meanings.size()) {
    meanings.add(page, 0);
    cachedVoice.reset();
  } else if (silent(page)) {
    returnTo(meanings.of(page));
    atlas.current = page;
  }
}

void Neuron::State::forgetFollowedPage(size_t page) {
  if (!follower) return;
  Meanings& meanings = following().meanings;
  // Any recent row may have been the page's, but for those that came while it was silent.
  const uint64_t others = std::max<uint64_t>(following().sinceTurn, following().waiting);
  const uint64_t kept = meanings.of(page) > 0 ? others : following().waiting;
  following().keepOnly(std::min<uint64_t>(kept, following().recent().size()), atlas.labels->size());
  meanings.removePage(page);
  if (silent(atlas.current)) atlas.current = meanings.pages(0).back();
}

}  // namespace atlas
