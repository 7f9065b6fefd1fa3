#include "atlas/models/charts/charts_model.hpp"

#include "atlas/error.hpp"
#include "atlas/memory/same_world.hpp"
#include "atlas/model/taught_predictor.hpp"
#include "atlas/models/charts/chart_scorer.hpp"
#include "atlas/models/charts/charts_predictor.hpp"
#include "atlas/models/charts/code_scorer.hpp"
#include "atlas/models/charts/light_rows.hpp"
#include "atlas/models/charts/mean_scorer.hpp"

namespace atlas {
namespace {

// A young chart explains its class badly, and would teach the vote to distrust charts.
constexpr uint64_t kExamplesPerDirection = 4;
// Merging compares each page with so many of the newest, which bounds its cost.
constexpr size_t kMostPagesToFoldInto = 1000;
// Past this many repeats, the waiting examples are not held up any longer.
constexpr size_t kMostRepeats = 16'384;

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

}  // namespace

ChartsModel::ChartsModel(const Design& design, Polymorphic<ForkPolicy> forkRule)
    : Atlas(design.shape),
      design_(design),
      forkRule_(std::move(forkRule)),
      vote_(voteFor(design)),
      taught_(design.taughtRows) {
  if (shape_.space == LandmarkSpace::code) code_ = RandomCode(shape_.width, design.seed);
}

Batch ChartsModel::withCodes(Batch batch) const {
  batch.codes = code_.of(batch.rows);
  return batch;
}

Batch ChartsModel::withoutLightRows(Batch batch) {
  if (!remembers()) return batch;
  const auto isLight = [](double weight) { return weight < kShareOfLightRow; };
  if (!mayHaveLightRows_ && std::ranges::none_of(batch.weights, isLight)) return batch;
  std::vector<ClassTotal> totals = taught_.totals(classes());
  const std::vector<float> weights = waiting_.weights();
  for (size_t row = 0; const Label label : waiting_.labels()) {
    totals[label].weight += weights[row++];
    totals[label].distinctRows += 1;
  }
  for (const Label label : thinLightRows(batch, totals)) {
    // Light rows hardly move a mean, and a shared covariance would pay dearly for forgetting them.
    if (design_->means || design_->addedTerms.empty())
      relabel(replacing(label, std::nullopt, classes()));
  }
  mayHaveLightRows_ = std::ranges::any_of(totals, isLight, &ClassTotal::meanWeight);
  return batch;
}

Step ChartsModel::learn(Batch batch, std::vector<Label>& contradicted) {
  batch = withoutLightRows(std::move(batch));
  return batch.size() > 0 ? Atlas::learn(withCodes(std::move(batch)), contradicted) : status();
}

Step ChartsModel::learnOnOpenPage(Batch batch) {
  batch = withoutLightRows(std::move(batch));
  if (batch.size() == 0) return status();
  if (remembers()) noteRepeats(joinRepeats(batch));
  return carryOut(forkRule_->assign(*this, withCodes(std::move(batch))));
}

void ChartsModel::noteRepeats(std::span<const Label> labels) {
  for (const Label label : labels) ++repeats_[label];
}

Step ChartsModel::add(Batch batch) {
  const size_t newest = batch.size();
  forkRule_->add(std::move(batch), waiting_);
  if (!remembers() || forkRule_->window() == 0) return learnWaiting(false);
  const std::vector<Signature> signatures = waiting_.signatures();
  for (size_t row = signatures.size() - newest; row < signatures.size(); ++row) {
    if (std::ranges::count(std::span(signatures).first(row), signatures[row]) > 0)
      return addJoiningRepeats(newest);
  }
  return learnWaiting(false);
}

/// Lets the newest waiting rows come again, never more than fill the window, so that the caller's
/// batches do not decide which of them find their earlier selves.
Step ChartsModel::addJoiningRepeats(size_t newest) {
  const Batch arriving = waiting_.range(waiting_.size() - newest, newest);
  waiting_ = ExampleQueue(waiting_.range(0, waiting_.size() - newest));
  Step step = status();
  for (size_t first = 0, count = 0; first < newest; first += count) {
    count = std::min(newest - first, kWindowSize - waiting_.size());
    Batch all = waiting_.all();
    all.append(arriving, first, count);
    noteRepeats(joinRepeats(all));
    waiting_ = ExampleQueue(std::move(all));
    size_t repeats = 0;
    for (const auto& [label, own] : repeats_) repeats += own;
    step = step.then(learnWaiting(repeats > kMostRepeats));
  }
  return step;
}

std::vector<Label> ChartsModel::waitingLabels() const {
  std::vector<Label> labels = waiting_.labels();
  for (const auto& [label, count] : repeats_) labels.insert(labels.end(), count, label);
  return labels;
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
      learnAndRemember(page, part,
                       page == lesson.page ? pick(lesson.nearest, rows) : std::vector<Nearest>());
    });
  }
  return decision.step;
}

void ChartsModel::learnAndRemember(size_t index, const Batch& batch,
                                   const std::vector<Nearest>& nearest) {
  if (remembers()) taught_.add(index, batch, surprisesOn(page(index), batch.labels, nearest));
  learnOn(index, batch, nearest);
  for (const Label label : batch.labels) {
    if (const auto repeats = repeats_.extract(label))
      pages_.edit()[index].addExamples(label, repeats.mapped());
  }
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
  std::vector<Fare> atBest(rows.size());
  std::vector<Fare> atOwn(rows.size());
  std::vector<float> probabilities(rows.size());
  parallelRuns(rows.size(), rows.size(), [&](size_t first, size_t count) {
    nearby.rehearse(
        batch.select(std::span(rows).subspan(first, count)), evidence.part(first, count),
        {std::span(atBest).subspan(first, count), std::span(atOwn).subspan(first, count),
         Row(probabilities).subspan(first, count)});
  });
  noteStrangeness(atBest, probabilities, novelty_);
  const std::vector<Label> truths = pick(batch.labels, rows);
  const std::vector<float> weights =
      design_->article ? std::vector<float>() : pick(batch.weights, rows);
  if (!design_->article) rehearsals_.edit().add(index, truths, weights, evidence, atOwn, *vote_);
  vote_.edit().calibrate(evidence, truths, weights);
}

void ChartsModel::calibrateAgain() {
  const uint64_t steps = vote_->steps();
  vote_ = CopyOnWrite(voteFor(*design_));
  novelty_ = {};
  rehearsals_->replay(steps, vote_.edit(), novelty_);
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

void ChartsModel::relabel(Relabeling labels) {
  Atlas::relabel(labels);
  for (const auto& [label, count] : std::exchange(repeats_, {})) {
    if (const std::optional<Label> kept = labels[label]) repeats_[*kept] = count;
  }
}

void ChartsModel::join(Label from, Label into) {
  Atlas::join(from, into);
  if (const auto repeats = repeats_.extract(from)) repeats_[into] += repeats.mapped();
}

void ChartsModel::moveShared(const Moves& moves) {
  taught_.move(moves);
  mayHaveLightRows_ = true;
  if (rehearsals_.edit().move(moves) && !sharedIsLent_) calibrateAgain();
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
  const size_t ours = design_->article || !shape_.charts ? 0 : pages();
  Rows homes;
  for (const ChartPage& their : *theirs.pages_) {
    size_t home = ours - std::min(ours, kMostPagesToFoldInto);
    while (home < ours && !showSameWorld(page(home), their)) ++home;
    if (home < ours) {
      pages_.edit()[home].merge(their);
    } else {
      home = addPage();
      pages_.edit()[home] = their;
    }
    homes.push_back(home);
  }
  mergeShared(other, [&](Place place) { return Place{homes[place.page], place.label}; });
}

void ChartsModel::mergeShared(const Model& other, const Moves& moves) {
  const auto& theirs = static_cast<const ChartsModel&>(other);
  vote_.edit().merge(theirs.vote());
  novelty_.merge(theirs.novelty_);
  rehearsals_.edit().merge(*theirs.rehearsals_, moves);
  taught_.merge(theirs.taught_, moves);
  sharedIsLent_ = sharedIsLent_ || theirs.sharedIsLent_;
  mayHaveLightRows_ = true;
}

void ChartsModel::copySharedFrom(const Model& other) {
  vote_ = static_cast<const ChartsModel&>(other).vote_;
  novelty_ = static_cast<const ChartsModel&>(other).novelty_;
  sharedIsLent_ = true;
}

void ChartsModel::refitShared() {
  if (std::exchange(sharedIsLent_, false) && !design_->article) calibrateAgain();
}

std::unique_ptr<const Predictor> ChartsModel::predictor(const Predictor* earlier) const {
  if (earlier != nullptr && remembers())
    earlier = &static_cast<const TaughtPredictor*>(earlier)->summary();
  const auto* same = static_cast<const ChartsPredictor*>(earlier);
  const ChartPage& page = waitingPage(same != nullptr ? &same->model() : nullptr);
  auto summary =
      std::make_unique<ChartsPredictor>(*this, Knowledge{*this, code_, page}, addedEvidence());
  if (!remembers()) return summary;
  return std::make_unique<TaughtPredictor>(std::move(summary), taught_, waiting_, classes());
}

std::unique_ptr<const AddedEvidence> ChartsModel::addedEvidence() const {
  return meansVote_ ? MeanScorer::of(*this) : nullptr;
}

void ChartsModel::writeShared(Writer& out) const {
  out.section("vote", [this](Writer& part) { vote_->write(part); });
  out.section("novelty", [this](Writer& part) { novelty_.write(part); });
  out.section("rehearsals", [this](Writer& part) {
    part.u8(sharedIsLent_ ? 1 : 0);
    rehearsals_->write(part);
  });
  if (meansVote_) out.section("means", [](Writer& /*part*/) {});
  if (!remembers()) return;
  out.section("taught", [this](Writer& part) {
    taught_.write(part);
    part.u32(repeats_.size());
    for (const auto& [label, count] : repeats_) {
      part.u32(label);
      part.u32(count);
    }
  });
}

void ChartsModel::readShared(Reader& in) {
  vote_.edit().read(in.section("vote"));
  novelty_.read(in.section("novelty"));
  meansVote_ = design_->means && in.has("means");
  if (meansVote_) in.section("means");
  if (in.has("rehearsals")) {
    sharedIsLent_ = in.section("rehearsals").u8(1) == 1;
    rehearsals_.edit().read(in, *this);
  } else if (!design_->article) {
    rehearsals_.edit().assumeAllInvolved(*this);
  }
}

void ChartsModel::read(Reader& in) {
  Atlas::read(in);
  if (!remembers()) return;
  if (!in.has("taught")) return taught_.assumeUnweighted(*this);
  taught_.read(in.section("taught"), *this);
  const std::vector<Label> waiting = waiting_.labels();
  for (size_t left = in.count(waiting.size()); left > 0; --left) {
    const Label label = in.u32();
    Reader::require(std::ranges::count(waiting, label) > 0);
    repeats_[label] = in.u32(kMostRepeats);
  }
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
