// How a drifting stream is learned, and its active concept chosen.
#include <set>

#include "atlas/drift/confusions.hpp"
#include "atlas/drift/drift.hpp"
#include "atlas/limits.hpp"
#include "atlas/model/refit_schedule.hpp"
#include "atlas/model/very_row.hpp"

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
// A lesson is surprising if the active concept gave its label less than this.
constexpr float kUnsurprisingShare = 0.75F;
// Of the usual weight.
constexpr float kLightShare = 1.0F / 8;
// A less familiar row is of another world.
constexpr float kLeastFamiliarityToContradict = 0.02F;
// So are all rows of a streak if most are less familiar than this, though each might pass alone.
constexpr float kLeastUsualFamiliarity = 0.2F;
constexpr size_t kRowsToTellStrangers = 64;
constexpr float kLeewayOfStrangers = 3;
constexpr size_t kLeastRowsToContradict = 8;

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

size_t Drift::nextLesson(size_t ready) const {
  const auto share =
      static_cast<uint64_t>(kShareLeftOutOfFit * static_cast<double>(active().openExamples()));
  const auto usual = static_cast<size_t>(std::clamp<uint64_t>(share, 1, kLongestLesson));
  std::vector<uint64_t> counts(classes());
  for (size_t rows = 1; rows <= ready; ++rows) {
    const Label label = stream_.recent().note(stream_.waiting - rows).label;
    // A young class on a large page need not wait that long: it may double.
    const auto count = ++counts[label];
    const bool doubles = count >= kLeastRowsOfYoungClass && count >= active().examplesOf(label);
    if (rows == usual || doubles) return rows;
  }
  return 0;
}

void Drift::learnDue(size_t left) {
  while (const size_t rows = nextLesson(stream_.waiting - left))
    learnWaiting(stream_.waiting - rows);
}

Step Drift::learn(Batch batch, std::vector<Label>& /*contradicted*/) {
  if (active().pages().empty()) concepts_.front().addPage(0);
  return follow(batch, true);
}

Step Drift::learnOnOpenPage(Batch batch) {
  lastQuestion_.reset();
  Step step = follow(batch, false);
  learnWaiting(0);
  step.lostCorrections += report().lostCorrections;
  return step;
}

Step Drift::flush() {
  learnDue(0);
  learnWaiting(0);
  if (!active().model()->flushed()) {
    concepts_.front().edit(
        [this](Model& model) { lostCorrections_ += model.flush().lostCorrections; });
  }
  return report();
}

Step Drift::report() {
  Step step = status();
  step.lostCorrections = std::exchange(lostCorrections_, 0);
  return step;
}

Step Drift::status() const {
  Step step = stream_.status();
  step.page = openPage();
  return step;
}

float Drift::weightToLearn(ConstRow row, Label label, float weight) const {
  const float least = kLightShare * stream_.experts.usualWeight();
  if (weight >= least || !hasSeen(label)) return weight;
  return weight >= least * lotOf(fingerprintOf(row)) ? least : 0;
}

Step Drift::follow(const Batch& batch, bool maySwitch) {
  Step step;
  for (size_t row = 0; row < batch.size(); ++row) {
    const Label label = batch.labels[row];
    const float weight = weightToLearn(batch.rows[row], label, batch.weights[row]);
    if (weight == 0 || stream_.addIfRepeat(batch.rows[row], label, weight)) {
      lastQuestion_.reset();
      continue;
    }
    if (const auto alarm = testAndAdd(batch.rows[row], {label, weight}, maySwitch)) {
      step = step.then(handleAlarm(*alarm));
    } else if (maySwitch && stream_.reviewIsDue()) {
      Step change = stream_.status();
      change.event = review(RecentStream::kRowsInReview);
      step = step.then(change);
    }
    learnDue(stream_.doubtfulRows());
  }
  return step.then(report());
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
  const size_t labels = std::max<size_t>(stream_.experts.classes(), last + 1);
  const std::shared_ptr<LastQuestion> asked = std::exchange(lastQuestion_, nullptr);
  std::shared_ptr<const LastQuestion::Work> work = asked ? asked->find(row, labels) : nullptr;
  if (!work) {
    // The experts learn from the logarithms of small probabilities too, so none may be guessed.
    const Opinion own =
        opinionFrom(blank ? Opinion() : active().model().predictor().probabilities(row), labels);
    work = std::make_shared<const LastQuestion::Work>(
        LastQuestion::Work{{}, own, stream_.experts.consider(row, own)});
  }
  const Opinion& opinion = work->opinion;
  const bool comesBack = !blank && !active().ownLabel(note.label) && onSomePage(note.label);
  const RecentRows& recent = stream_.recent();
  const bool sameLabel = recent.size() > 0 && recent.note(0).label == note.label;
  stream_.firstRun.observe(!sameLabel && !hasSeen(note.label), sameLabel);
  if (stream_.firstRun.hasBegun()) stream_.testFirstRun(work->reading, note.label);
  if (!blank && !stream_.firstRun.isUnderWay() && (comesBack || knows(note.label))) {
    note.predicted = std::ranges::max_element(opinion) - opinion.begin();
  }
  stream_.add(row, note, work->reading, opinion[note.label] < kUnsurprisingShare, comesBack);
  return stream_.detector.observe(maySwitch ? note.predicted : std::nullopt, note.label,
                                  stream_.experts.influenceOf(note.weight));
}

bool Drift::hasSeen(Label label) const {
  if (onSomePage(label)) return true;
  const auto hasLabel = [&](size_t age) { return stream_.recent().note(age).label == label; };
  return !rowsWhere(stream_.waiting, hasLabel).empty();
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
  lostCorrections_ += concepts_.front().learn(std::move(batch)).lostCorrections;
  makeRoomFor(0);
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
  returnTo(old->index, familiarAmong(rows));
  return Event::returned;
}

Confusions Drift::familiarAmong(size_t count) const {
  const RecentRows& recent = stream_.recent();
  const Confusions rows(recent, count);
  Rows familiar;
  if (rows.size() == 0 || active().labels().empty()) return rows.select(familiar);
  // A young model may find anything familiar, so the earlier rows are asked too. They must find a
  // row very strange, unless it was taken for one of their classes that has been absent since.
  std::vector<bool> justLeft(classes());
  for (size_t age = recent.size(); age-- > 0;) justLeft[recent.note(age).label] = age >= count;
  const Matrix cells = rows.rowsIn(recent);
  const bool canTell = recent.size() >= count + kRowsToTellStrangers;
  const auto isOdd = [&](size_t row) {
    return stream_.experts.familiarityBefore(cells[row], count, 1) < kLeastUsualFamiliarity;
  };
  if (canTell && 2 * rowsWhere(rows.size(), isOdd).size() > rows.size())
    return rows.select(familiar);
  const auto take = [&](size_t row, const Answer& answer) {
    float share = answer.familiarity;
    if (canTell) {
      const float leeway = justLeft[active().labels()[answer.label]] ? 1 : kLeewayOfStrangers;
      share = std::min(share, stream_.experts.familiarityBefore(cells[row], count, leeway));
    }
    if (share >= kLeastFamiliarityToContradict) familiar.push_back(row);
  };
  active().model().predictor().answer({.rows = cells, .precise = true}, 0, take);
  return rows.select(familiar);
}

Step Drift::handleAlarm(const ChangeDetector::Alarm& alarm) {
  Step step = stream_.status();
  const auto fits = [rate = stream_.detector.changedRate()](size_t errors, size_t rows) {
    return static_cast<float>(errors) <= rate * static_cast<float>(rows);
  };
  const Confusions all(stream_.recent(), alarm.rows);
  const Confusions seen = familiarAmong(alarm.rows);
  if (!alarm.label && 2 * seen.errors() < all.errors() &&
      (seen.errors() < kLeastRowsToContradict || fits(seen.errors(), seen.size()))) {
    learnWaiting(alarm.rows);
    return addWorld();
  }
  const Confusions::Repair repair = seen.repair(classes());
  if (alarm.label && !repair.changes) {
    stream_.detector.falseAlarm(*alarm.label);
    step.event = review(alarm.rows);
    return step;
  }
  const bool repairs = repair.changes && 2 * repair.rows >= seen.size() &&
                       (alarm.label || fits(repair.errors, repair.rows));
  learnWaiting(alarm.rows);
  // A stored concept that does about as well as a repaired one saves a copy.
  const std::optional<Recurrence> old = testRecurrence(seen);
  if (old && (repairs ? 3 * old->errors <= 2 * repair.errors + seen.errors()
                      : old->significant && fits(old->errors, seen.size()))) {
    returnTo(old->index, seen);
    step.event = Event::returned;
    return step;
  }
  Concept fresh = active();
  if (repairs) {
    fresh.relabel(repair.relabeling());
  } else if (const std::vector<Label> kept = seen.untested(fresh.labels()); !kept.empty()) {
    fresh.keepLabels(kept);
  } else {
    fresh = Concept(blank_, {}, {});
    fresh.addPage(0);
  }
  begin(std::move(fresh), seen.upheld(active().labels()));
  step.event = Event::forked;
  // Only the budget removes the concept that has just been stored.
  step.full = concepts_.size() == 1;
  return step;
}

Step Drift::addWorld() {
  Step step = stream_.status();
  if (active().pages().size() < kMostPagesOfConcept && pages() < kMostPages) {
    const std::vector<Label> labels = waitingLabels();
    const size_t entries = std::set(labels.begin(), labels.end()).size();
    makeRoomFor(entries);
    step.full = !hasRoomFor(entries);
    if (!step.full) concepts_.front().addPage(pages());
    if (!step.full) step.event = Event::forked;
  }
  learnWaiting(0);
  stream_.detector = {};
  return step;
}

void Drift::returnTo(size_t index, const Confusions& seen) {
  std::vector<Label> absent = seen.untested(active().labels());
  std::erase_if(absent, [&](Label label) { return concepts_[index].ownLabel(label).has_value(); });
  activate(index, seen.upheld(active().labels()));
  if (absent.empty()) return;
  Concept carried = concepts_[1];
  carried.keepLabels(absent);
  carried.renumberPages(pages());
  for (Rows own = carried.pages(); !own.empty(); own.pop_back()) {
    if (carried.model()->labelsOn(own.size() - 1).empty()) carried.removePage(own.back());
  }
  if (pages() + carried.pages().size() > kMostPages) return;
  dropPages(concepts_.front().merge(std::move(carried)));
  makeRoomFor(0);
}

void Drift::activate(size_t index, std::span<const Label> upheld) {
  concepts_[index] = usable(index);
  concepts_.front().edit([this](Model& model) { model.copySharedFrom(*blank_); });
  const auto place = concepts_.begin() + static_cast<ptrdiff_t>(index);
  std::rotate(concepts_.begin(), place, place + 1);
  concepts_.front().open(active().pages().back());
  stream_.conceptChanged(stream_.waiting + 1, upheld);
}

void Drift::begin(Concept fresh, std::span<const Label> upheld) {
  while (concepts_.size() >= kMostConcepts) evict();
  fresh.renumberPages(pages());
  concepts_.push_back(std::move(fresh));
  checkPageCount(pages());
  activate(concepts_.size() - 1, upheld);
  makeRoomFor(0);
  learnWaiting(0);
}

void Drift::makeRoomFor(size_t entries) {
  while (concepts_.size() > 1 && isOverBudget(entries)) evict();
}

bool Drift::isOverBudget(size_t entries) const {
  if (budget().floats == 0) return false;
  // A model whose entries share their room may hold more than they were promised.
  size_t floats = 0;
  for (const Concept& each : concepts_) floats += each.model()->floats();
  const auto [perEntry, waiting, shared] = blank_->footprint();
  return !hasRoomFor(entries) || floats > budget().entries * perEntry + waiting + shared;
}

/// That is a false start, or else the one that has been stored the longest.
void Drift::evict() {
  size_t index = concepts_.size() - 1;
  while (index > 0 && concepts_[index].examples() >= kExamplesWorthKeeping) --index;
  const auto place =
      index > 0 ? concepts_.begin() + static_cast<ptrdiff_t>(index) : concepts_.end() - 1;
  Rows gone = place->pages();
  concepts_.erase(place);
  dropPages(std::move(gone));
}

void Drift::dropPages(Rows gone) {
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
