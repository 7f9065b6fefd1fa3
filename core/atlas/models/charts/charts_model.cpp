#include "atlas/models/charts/charts_model.hpp"

#include "atlas/error.hpp"
#include "atlas/models/charts/chart_scorer.hpp"
#include "atlas/models/charts/charts_predictor.hpp"
#include "atlas/models/charts/code_scorer.hpp"

namespace atlas {
namespace {

using Rehearsal = ChartsPredictor::Rehearsal;

// A young chart explains its class badly, and would teach the vote to distrust charts.
constexpr uint64_t kExamplesPerDirection = 4;
// A step of a few weights needs no more than this many examples of a lesson.
constexpr size_t kCalibrationSample = 24;

/// A vote that has learned nothing.
Vote voteFor(const ChartsModel::Design& design) {
  const bool coded = design.shape.space == LandmarkSpace::code;
  std::vector<Term> terms =
      coded ? CodeScorer::terms(design.shape.charts) : ChartScorer::terms(design.hull);
  for (Term& term : terms) term.votes = term.votes && !design.addedTermsAlone;
  terms.insert(terms.end(), design.addedTerms.begin(), design.addedTerms.end());
  if (!coded) return {std::move(terms), Vote::Style::relative};
  const bool fromSpread = design.calibrates && !design.addedTermsAlone;
  return {std::move(terms), fromSpread ? Vote::Style::fromSpread : Vote::Style::absolute};
}

/// Rows of classes that the page knows well, spread evenly, since a lesson may be sorted by class.
Rows calibrationSample(const ChartPage& page, const Batch& batch, size_t directions) {
  const Rows rows = rowsWhere(batch.size(), [&](size_t row) {
    const Entry* entry = page.find(batch.labels[row]);
    return entry != nullptr && entry->examples() >= kExamplesPerDirection * directions;
  });
  return pick(rows, evenlySpread(rows.size(), kCalibrationSample));
}

/// Repeats are easier than new inputs will be. Not every one can be told, so a few spoil them all.
void noteStrangeness(std::span<const Rehearsal> rehearsals, NoveltyThreshold& novelty) {
  constexpr ptrdiff_t kRowsPerRepeat = 4;
  if (std::ranges::count_if(rehearsals, &Rehearsal::repeat) * kRowsPerRepeat >
      std::ssize(rehearsals))
    return;
  for (const Rehearsal& each : rehearsals) novelty.observe(each.surprise, each.probability);
}

}  // namespace

ChartsModel::ChartsModel(const Design& design, Polymorphic<ForkPolicy> forkRule)
    : Atlas(design.shape), design_(design), forkRule_(std::move(forkRule)), vote_(voteFor(design)) {
  if (shape_.space == LandmarkSpace::code) code_ = RandomCode(shape_.width, design.seed);
}

Batch ChartsModel::withCodes(Batch batch) const {
  batch.codes = code_.of(batch.rows);
  return batch;
}

Step ChartsModel::learn(Batch batch, std::vector<Label>& contradicted) {
  return Atlas::learn(withCodes(std::move(batch)), contradicted);
}

Step ChartsModel::learnOnOpenPage(Batch batch) {
  return carryOut(forkRule_->assign(*this, withCodes(std::move(batch))));
}

Step ChartsModel::add(Batch batch) {
  forkRule_->add(std::move(batch), waiting_);
  return learnWaiting(false);
}

Step ChartsModel::learnWaiting(bool all) {
  Step step = status();
  while (const std::optional<Decision> decision = forkRule_->decide(*this, waiting_, all)) {
    step = step.then(carryOut(*decision));
  }
  return step;
}

Step ChartsModel::carryOut(const Decision& decision) {
  if (decision.step.page == pages()) addPage();
  current_ = decision.step.page;
  for (const Lesson& lesson : decision.lessons) {
    if (lesson.familiarity) pages_.edit()[lesson.page].noteFamiliarity(*lesson.familiarity);
    if (lesson.batch.size() == 0) continue;
    teach(lesson.page, lesson.batch, [&](size_t page, const Batch& part, const Rows& rows) {
      calibrate(page, part);
      learnOn(page, part,
              page == lesson.page ? pick(lesson.nearest, rows) : std::vector<Nearest>());
    });
  }
  return decision.step;
}

void ChartsModel::learnOn(size_t page, const Batch& batch, const std::vector<Nearest>& nearest) {
  pages_.edit()[page].learn(shape_, batch, nearest);
}

/// Scores some of a lesson for that page before it is learned, as if it were a test.
void ChartsModel::calibrate(size_t index, const Batch& batch) {
  if (!design_->calibrates || !shape_.charts || !vote_->canCalibrate()) return;
  const Rows rows = calibrationSample(page(index), batch, shape_.directions);
  if (rows.empty()) return;
  const size_t terms = vote_->terms().size();
  const ChartsPredictor nearby(*this, {*this, code_, {}, pagesBearingOn(*pages_, index)}, nullptr);
  EvidenceTable evidence(rows.size(), classes(), terms);
  std::vector<Rehearsal> rehearsals(rows.size());
  parallelRuns(rows.size(), rows.size(), [&](size_t first, size_t count) {
    nearby.rehearse(batch.select(std::span(rows).subspan(first, count)),
                    evidence.part(first, count), std::span(rehearsals).subspan(first, count));
  });
  noteStrangeness(rehearsals, novelty_);
  vote_.edit().calibrate(evidence, pick(batch.labels, rows));
}

Step ChartsModel::open(size_t page, size_t entries) {
  Step step = Atlas::open(page, entries);
  forkRule_->reset();
  return step;
}

Step ChartsModel::pause() {
  Batch streak = forkRule_->takeShortStreak(*this, waiting_);
  Step step = flush();
  waiting_.pushBack(std::move(streak));
  return step;
}

void ChartsModel::removePage(size_t page) {
  Atlas::removePage(page);
  forkRule_->reset();
  if (pages() > 0) return;
  vote_ = CopyOnWrite(voteFor(*design_));
  novelty_ = {};
}

void ChartsModel::merge(const Model& other) {
  const auto& theirs = static_cast<const ChartsModel&>(other);
  // Landmarks in one random code mean nothing in another.
  if (shape_.space == LandmarkSpace::code && design_->seed != theirs.design_->seed) {
    fail("cannot merge neurons that differ in seed: \"", design_->seed, "\" and \"",
         theirs.design_->seed, "\"");
  }
  Atlas::merge(other);
  vote_.edit().merge(theirs.vote());
  novelty_.merge(theirs.novelty_);
}

void ChartsModel::copySharedFrom(const Model& other) {
  vote_ = static_cast<const ChartsModel&>(other).vote_;
  novelty_ = static_cast<const ChartsModel&>(other).novelty_;
}

std::unique_ptr<const Predictor> ChartsModel::predictor(const Predictor* earlier) const {
  const auto* same = static_cast<const ChartsPredictor*>(earlier);
  const ChartPage& page = waitingPage(same != nullptr ? &same->model() : nullptr);
  return std::make_unique<ChartsPredictor>(*this, Knowledge{*this, code_, page}, addedEvidence());
}

void ChartsModel::writeShared(Writer& out) const {
  out.section("vote", [this](Writer& part) { vote_->write(part); });
  out.section("novelty", [this](Writer& part) { novelty_.write(part); });
}

void ChartsModel::readShared(Reader& in) {
  vote_.edit().read(in.section("vote"));
  novelty_.read(in.section("novelty"));
}

void ChartsModel::writeWaiting(Writer& out) const {
  forkRule_->write(out);
  if (forkRule_->window() > 0) Atlas::writeWaiting(out);
}

Batch ChartsModel::readWaiting(Reader& in) {
  forkRule_->read(in, *this);
  return forkRule_->window() > 0 ? withCodes(Atlas::readWaiting(in)) : Batch();
}

}  // namespace atlas
