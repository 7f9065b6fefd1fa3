// The encoder prepares examples, the fork rule gives them their page, the vote calibrates on them,
// and the page learns them.
#include <algorithm>
#include <set>

#include "atlas/forking/budget.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/scoring/page_cache.hpp"

namespace atlas {
namespace {

// A young chart explains its class badly, and would teach the vote to distrust charts.
constexpr uint64_t kExamplesPerDirection = 4;
// A step of a few weights needs no more than this many examples of a lesson.
constexpr size_t kCalibrationSample = 24;

/// The rows that weigh anything. Throws unless each row has a weight in range.
Rows rowsThatCount(size_t rows, ConstRow weights) {
  if (weights.size() != rows) {
    fail("every image needs one weight: got ", rows, " images and ", weights.size(), " weights");
  }
  return rowsWhere(rows, [&](size_t row) {
    const bool inRange = weights[row] >= 0 && weights[row] <= kLargestWeight;
    if (!inRange) {
      throw RowError("the weight of row ", row,
                     messageOf(" must be from 0 to 1000000, not ", weights[row]));
    }
    return weights[row] >= 1 / kLargestWeight;
  });
}

/// Rows of classes that the page knows well, spread evenly, since a lesson may be sorted by class.
Rows calibrationSample(const Page& page, const Batch& batch, size_t directions) {
  const Rows rows = rowsWhere(batch.size(), [&](size_t row) {
    const Entry* entry = page.find(batch.labels[row]);
    return entry != nullptr && entry->examples() >= kExamplesPerDirection * directions;
  });
  return pick(rows, evenlySpread(rows.size(), kCalibrationSample));
}

/// How a row of a lesson fared before it was learned.
struct Rehearsal {
  float surprise = 0;
  float probability = 0;
  bool repeat = false;
};

Rehearsal rehearsalOf(const Scorers& scorers, const RowEvidence& evidence) {
  const Expectations& expected = scorers.expectations();
  const Answer answer = ballot(scorers, evidence, 0);
  return {expected.surprise(answer.label, evidence.matches[answer.label]), answer.probability,
          expected.isRepeat(answer.label, evidence)};
}

/// Repeats are easier than new inputs will be. Not every one can be told, so a few spoil them all.
void noteStrangeness(std::span<const Rehearsal> rehearsals, NoveltyThreshold& novelty) {
  constexpr ptrdiff_t kRowsPerRepeat = 4;
  if (std::ranges::count_if(rehearsals, &Rehearsal::repeat) * kRowsPerRepeat >
      std::ssize(rehearsals))
    return;
  for (const Rehearsal& each : rehearsals) novelty.observe(each.surprise, each.probability);
}

/// Calls `learn` on parts of at most `most` rows, so that a large call is never encoded whole.
template <typename Learn>
Step inParts(BatchView examples, size_t most, const Learn& learn) {
  Step step;
  for (size_t first = 0, count = 0; first < examples.size(); first += count) {
    count = std::min(most, examples.size() - first);
    step = step.then(learn(examples.part(first, count)));
  }
  return step;
}

}  // namespace

void checkOneLabelEach(ConstView inputs, size_t labels) {
  if (labels != inputs.rows()) {
    fail("every image needs one label: got ", inputs.rows(), " images and ", labels, " labels");
  }
}

Step Neuron::learnWith(ConstView inputs, std::span<const std::string> labels,
                       const LearnOptions& options) {
  state_->checkRows(inputs);
  if (inputs.rows() == 0) fail("there is no image to learn");
  checkOneLabelEach(inputs, labels.size());
  const auto [weights, page] = options;
  if (page && page != kNewPage && page != pages()) this->page(*page);
  if (!weights.empty()) {
    const Rows kept = rowsThatCount(inputs.rows(), weights);
    if (kept.empty()) return state_->forkRule->status(state_->atlas);
    if (kept.size() < inputs.rows()) {
      return learnWith(Matrix::gather(inputs, kept), pick(labels, kept),
                       {pick(weights, kept), page});
    }
  }
  const std::shared_ptr<State> next = draft();
  // Not const: a compiler may copy a const value to return it, and that could fail after the
  // commit.
  Step step = page ? next->learnOnPage(*page, inputs, labels, weights)
                   : next->learn({inputs, next->addLabels(labels), weights});
  if (step.discarded > 0) next->labelsMayBeUnused = true;
  commit(next);
  return step;
}

Step Neuron::flush() {
  if (waiting() == 0 && !state_->table.lags()) return state_->forkRule->status(state_->atlas);
  const std::shared_ptr<State> next = draft();
  Step step = next->flush();
  commit(next);
  return step;
}

Step Neuron::pause() {
  const std::shared_ptr<State> next = draft();
  Step step = next->pause();
  commit(next);
  return step;
}

Step Neuron::State::learn(BatchView examples) {
  return inParts(examples, forkRule->mostRowsAtOnce(),
                 [this](BatchView part) { return observe(encoder->admit(part)); });
}

Step Neuron::State::observe(std::vector<Batch> batches) {
  Step step;
  for (Batch& batch : batches) {
    if (atlas.pages->empty()) atlas.addPage();
    if (follower) {
      followOpenPage();
      step = step.then(follow(batch, true));
      continue;
    }
    batch.codes = code.of(batch.rows);
    for (const Label label : contradictions.observe(atlas.openPage(), batch)) {
      step.contradict(atlas.labels->texts()[label]);
    }
    forkRule->add(std::move(batch));
    step = step.then(followForkRule(false));
  }
  return step;
}

Step Neuron::State::followForkRule(bool last) {
  Step step = forkRule->status(atlas);
  while (std::optional<Decision> decision = forkRule->decide(atlas, last)) {
    step = step.then(carryOut(std::move(*decision)));
  }
  return step;
}

Step Neuron::State::carryOut(Decision decision) {
  if (decision.step.page == atlas.pages->size()) atlas.addPage();
  atlas.current = decision.step.page;
  for (Lesson& whole : decision.lessons) {
    for (const Lesson& lesson : withinBudget(atlas, std::move(whole))) {
      if (lesson.familiarity) atlas.pages.edit()[lesson.page].noteFamiliarity(*lesson.familiarity);
      if (lesson.batch.size() == 0) continue;
      calibrate(lesson);
      atlas.learn(lesson.page, lesson.batch, lesson.nearest);
    }
  }
  return decision.step;
}

/// Scores some of the lesson before it is learned, as if it were a test.
void Neuron::State::calibrate(const Lesson& lesson) {
  if (settings->vote != VoteRule::calibrated || !settings->charts || !vote->canCalibrate()) return;
  const Rows rows = calibrationSample(atlas.page(lesson.page), lesson.batch, settings->directions);
  if (rows.empty()) return;

  const Scorers nearby(*settings, *vote,
                       {.atlas = atlas,
                        .code = code,
                        .calibrationPages = pagesBearingOn(*atlas.pages, lesson.page)});
  EvidenceTable evidence = nearby.tableFor(rows.size());
  std::vector<Rehearsal> rehearsals(rows.size());
  parallelRuns(rows.size(), rows.size(), [&](size_t first, size_t count) {
    const Batch part = lesson.batch.select(std::span(rows).subspan(first, count));
    nearby.score({part.rows, part.codes}, evidence, first);
    for (size_t i = first; i < first + count; ++i) rehearsals[i] = rehearsalOf(nearby, evidence[i]);
  });
  noteStrangeness(rehearsals, novelty);
  vote.edit().calibrate(evidence, pick(lesson.batch.labels, rows));
}

Step Neuron::State::endWarmUp(ConstView upcoming) {
  const Step step = observe(encoder->endWarmUp(upcoming));
  if (step.discarded > 0) dropUnusedLabels();
  return step;
}

Step Neuron::State::flush() {
  const Step step = endWarmUp({});
  if (follower) learnWaiting(0);
  return step.then(learnAllInWindow());
}

Step Neuron::State::pause() {
  const Step step = endWarmUp({});
  const Batch streak = forkRule->takeShortStreak(atlas);
  const Step last = step.then(learnAllInWindow());
  forkRule->waiting().pushBack(streak);
  return last;
}

Step Neuron::State::learnAllInWindow() {
  contradictions = {};  // The next rows come from elsewhere, and deserve a closer look.
  const bool retunes = table.lags() || (settings->isTable() && forkRule->waiting().size() > 0);
  const Step step = followForkRule(true);
  if (retunes) table.reset(atlas);
  return step;
}

Step Neuron::State::learnOnPage(size_t page, ConstView inputs, std::span<const std::string> labels,
                                ConstRow weights) {
  Step before;
  if (!encoder->ready()) {
    before = endWarmUp(inputs);
    before = before.then(flush());
  }
  const Step turn = turnTo(page, labels);
  followOpenPage();
  Step step = learnOnOpenPage({inputs, addLabels(labels), weights});
  if (follower) learnWaiting(0);
  step.page = atlas.current;
  step.event = turn.event;
  step.full = before.full || turn.full;
  step.discarded = before.discarded;
  return step;
}

Step Neuron::State::turnTo(size_t page, std::span<const std::string> labels) {
  const size_t pagesBefore = atlas.pages->size();
  if (page == atlas.current && page < pagesBefore) return {page};
  // What waits belongs to the stream so far. It may open a page too, so a number that the caller
  // chose is taken first.
  if (page == pagesBefore && !follower) atlas.addPage();
  const bool full = flush().full;
  if (follower && page >= pagesBefore) {
    makeRoomFor(std::set(labels.begin(), labels.end()).size());
    page = kNewPage;
  } else if (follower && atlas.pages->size() < pagesBefore) {
    fail("the budget of ", settings->budget, " floats has no room to keep every page: flush first");
  }
  forkRule->reset();
  const bool fresh = page >= pagesBefore;
  atlas.current = page == kNewPage ? atlas.addPage() : page;
  if (fresh && !atlas.hasRoomFor(std::set(labels.begin(), labels.end()).size())) {
    fail("the budget of ", settings->budget, " floats has no room for another page");
  }
  const Event event = pagesBefore == 0 ? Event::learned : fresh ? Event::forked : Event::returned;
  return {.page = atlas.current, .event = event, .full = full};
}

Step Neuron::State::learnOnOpenPage(BatchView examples) {
  return inParts(examples, forkRule->mostRowsAtOnce(), [this](BatchView part) {
    Step step;
    for (Batch& batch : encoder->admit(part)) {
      if (follower) {
        step = step.then(follow(batch, false));
        continue;
      }
      batch.codes = code.of(batch.rows);
      Decision decision = forkRule->assign(atlas, std::move(batch));
      step = step.then(carryOut(std::move(decision)));
    }
    return step;
  });
}

std::vector<Label> Neuron::State::addLabels(std::span<const std::string> texts) {
  const size_t known = atlas.labels->size();
  std::vector<Label> labels = atlas.addLabels(texts);
  if (atlas.labels->size() > known) makeRoomFor(0);
  if (atlas.labels->size() > known && !atlas.hasRoomFor(0)) {
    fail("the budget of ", settings->budget, " floats has no room for the new label \"",
         atlas.labels->texts().back(), "\"");
  }
  return labels;
}

}  // namespace atlas
