// How a drifting stream is learned, and its active concept chosen.
#include <set>

#include "atlas/drift/confusions.hpp"
#include "atlas/drift/drift.hpp"
#include "atlas/model/refit_schedule.hpp"

namespace atlas {
namespace {

constexpr size_t kLongestLesson = 256;
static_assert(kLongestLesson + ChangeDetector::kLongestStreak < RecentRows::kMostRows / 2);
constexpr uint64_t kLeastRowsOfYoungClass = 8;
// A concept does not know a class of which more examples wait than it has. Nor one with few
// examples, if its average class has several times as many.
constexpr uint64_t kExamplesOfKnownClass = 64;
constexpr uint64_t kLargestSizeRatio = 4;
// A concept with fewer examples was a false start.
constexpr uint64_t kExamplesWorthKeeping = 400;

}  // namespace

bool Drift::knows(Label label) const {
  const uint64_t examples = active().examplesOf(label);
  const bool outgrown =
      examples < kExamplesOfKnownClass &&
      kLargestSizeRatio * examples * active().openClasses() < active().openExamples();
  const auto hasLabel = [&](size_t age) { return stream_.recent().note(age).label == label; };
  return !outgrown &&
         (examples > stream_.waiting || examples > rowsWhere(stream_.waiting, hasLabel).size());
}

bool Drift::lessonIsDue(Label latest) const {
  const size_t doubtful = stream_.doubtfulRows();
  const size_t ready = stream_.waiting - doubtful;
  const auto share =
      static_cast<uint64_t>(kShareLeftOutOfFit * static_cast<double>(active().openExamples()));
  if (ready >= std::clamp<uint64_t>(share, 1, kLongestLesson)) return true;
  // A young class on a large page need not wait that long: it may double.
  const uint64_t enough = std::max(active().examplesOf(latest), kLeastRowsOfYoungClass);
  const auto isOwn = [&](size_t i) { return stream_.recent().note(doubtful + i).label == latest; };
  return ready >= enough && rowsWhere(ready, isOwn).size() >= enough;
}

Step Drift::learn(Batch batch, std::vector<Label>& /*contradicted*/) {
  if (active().pages().empty()) concepts_.front().addPage(0);
  return follow(batch, true);
}

Step Drift::learnOnOpenPage(Batch batch) {
  Step step = follow(batch, false);
  learnWaiting(0);
  return step;
}

Step Drift::flush() {
  learnWaiting(0);
  return status();
}

Step Drift::status() const {
  Step step = stream_.status();
  step.page = openPage();
  return step;
}

Step Drift::follow(const Batch& batch, bool maySwitch) {
  Step step;
  for (size_t row = 0; row < batch.size(); ++row) {
    const auto alarm =
        testAndAdd(batch.rows[row], {batch.labels[row], batch.weights[row]}, maySwitch);
    if (alarm || (maySwitch && stream_.reviewIsDue())) {
      Step change = stream_.status();
      change.event = alarm ? handleAlarm(*alarm) : review(RecentStream::kRowsInReview);
      // Only the budget removes the concept that has just been stored.
      change.full = change.event == Event::forked && concepts_.size() == 1;
      step = step.then(change);
    }
    if (lessonIsDue(batch.labels[row])) learnWaiting(stream_.doubtfulRows());
  }
  return step.then(status());
}

Opinion Drift::opinionFrom(ConstRow shares, size_t classes) const {
  Opinion opinion(classes, kLacking);
  for (size_t own = 0; own < shares.size(); ++own) opinion[active().labels()[own]] = shares[own];
  if (!shares.empty()) stream_.zeroAbsentLabels(opinion);
  return opinion;
}

std::optional<ChangeDetector::Alarm> Drift::testAndAdd(ConstRow row, RecentRows::Note note,
                                                       bool maySwitch) {
  const bool blank = active().labels().empty();
  // The labels that come later in this call must not count yet, or batches would matter.
  const Label last = std::max(note.label, blank ? 0 : active().labels().back());
  // The experts learn from the logarithms of small probabilities too, so none may be guessed.
  const Opinion opinion =
      opinionFrom(blank ? Opinion() : active().model().predictor().probabilities(row),
                  std::max<size_t>(stream_.experts.classes(), last + 1));
  const bool comesBack = !blank && !active().ownLabel(note.label) && onSomePage(note.label);
  if (!blank && (comesBack || knows(note.label))) {
    note.predicted = std::ranges::max_element(opinion) - opinion.begin();
  }
  stream_.add(row, note, opinion, comesBack);
  return stream_.detector.observe(maySwitch ? note.predicted : std::nullopt, note.label,
                                  stream_.experts.influenceOf(note.weight));
}

void Drift::learnWaiting(size_t left) {
  if (stream_.waiting <= left) return;
  Batch batch = stream_.recent().batch(left, stream_.waiting - left);
  stream_.waiting = left;
  bool newClass = false;
  size_t entries = 0;
  for (const Label label : std::set(batch.labels.begin(), batch.labels.end())) {
    if (entry(openPage(), label) == nullptr && onSomePage(label)) ++entries;
    newClass = newClass || !active().ownLabel(label);
  }
  makeRoomFor(entries);
  concepts_.front().learn(std::move(batch));
  if (newClass) stream_.detector = {};  // Other errors are usual from now on.
}

std::optional<Drift::Recurrence> Drift::testRecurrence(const Confusions& seen) const {
  std::optional<Recurrence> best;
  const Matrix rows = seen.rowsIn(stream_.recent());
  for (size_t index = 1; index < concepts_.size() && seen.size() > 0; ++index) {
    const Concept stored = usable(index);
    if (stored.labels().empty()) continue;
    std::vector<size_t> own(seen.size());
    stored.model().predictor().classify({rows}, own);
    const std::vector<Label> answers = pick(stored.labels(), own);
    const size_t errors = seen.errorsOf(answers);
    if (errors < (best ? best->errors : seen.errors())) {
      best = {index, errors, seen.clearlyBeatenBy(answers)};
    }
  }
  return best;
}

Event Drift::review(size_t rows) {
  const Confusions seen(stream_.recent(), rows);
  if (!testRecurrence(seen).value_or(Recurrence()).significant) return Event::learned;
  learnWaiting(rows);
  // That may have removed a concept to make room.
  const std::optional<Recurrence> old = testRecurrence(seen);
  if (!old) return Event::learned;
  activate(old->index);
  return Event::returned;
}

Event Drift::handleAlarm(const ChangeDetector::Alarm& alarm) {
  const Confusions seen(stream_.recent(), alarm.rows);
  const Confusions::Repair repair = seen.repair(classes());
  if (alarm.label && !repair.changes) {
    stream_.detector.falseAlarm(*alarm.label);
    return review(alarm.rows);
  }
  const auto fits = [rate = stream_.detector.changedRate()](size_t errors, size_t rows) {
    return static_cast<float>(errors) <= rate * static_cast<float>(rows);
  };
  const bool repairs = repair.changes && 2 * repair.rows >= seen.size() &&
                       (alarm.label || fits(repair.errors, repair.rows));
  learnWaiting(alarm.rows);
  // A stored concept that does about as well as a repaired one saves a copy.
  const std::optional<Recurrence> old = testRecurrence(seen);
  if (old && (repairs ? 3 * old->errors <= 2 * repair.errors + seen.errors()
                      : old->significant && fits(old->errors, seen.size()))) {
    activate(old->index);
    return Event::returned;
  }
  Concept fresh = repairs ? active() : Concept(blank_, {}, {});
  repairs ? fresh.relabel(repair.relabeling()) : fresh.addPage(0);
  begin(std::move(fresh));
  return Event::forked;
}

void Drift::activate(size_t index) {
  concepts_[index] = usable(index);
  concepts_.front().edit([this](Model& model) { model.copySharedFrom(*blank_); });
  const auto place = concepts_.begin() + static_cast<ptrdiff_t>(index);
  std::rotate(concepts_.begin(), place, place + 1);
  concepts_.front().open(active().pages().back());
  stream_.conceptChanged();
}

void Drift::begin(Concept fresh) {
  while (concepts_.size() >= kMostConcepts) evict();
  fresh.renumberPages(pages());
  concepts_.push_back(std::move(fresh));
  checkPageCount(pages());
  activate(concepts_.size() - 1);
  makeRoomFor(0);
  learnWaiting(0);
}

void Drift::makeRoomFor(size_t entries) {
  while (concepts_.size() > 1 && !hasRoomFor(entries)) evict();
}

/// That is a false start, or else the one that has been stored the longest.
void Drift::evict() {
  size_t index = concepts_.size() - 1;
  while (index > 0 && concepts_[index].examples() >= kExamplesWorthKeeping) --index;
  const auto place =
      index > 0 ? concepts_.begin() + static_cast<ptrdiff_t>(index) : concepts_.end() - 1;
  Rows gone = place->pages();
  concepts_.erase(place);
  for (; !gone.empty(); gone.pop_back()) {
    for (Concept& each : concepts_) each.removePage(gone.back());
  }
}

Step Drift::open(size_t page, size_t entries) {
  const size_t before = pages();
  learnWaiting(0);
  if (page >= before) {
    makeRoomFor(entries);
    checkPageCount(pages() + 1);
    concepts_.front().addPage(pages());
  } else {
    if (pages() < before) budget().refuse("to keep every page: flush first");
    if (silent(page)) activate(conceptOf(page));
    concepts_.front().open(page);
  }
  return status();
}

}  // namespace atlas
