// The scorers gather each class's evidence, and the vote weighs it.
#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/sorting.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

// Under this familiarity, an answer loses trust quickly.
constexpr float kFarOut = 0.01F;

/// Few enough to stay in the cache, and enough that each page and class gets several.
size_t rowsPerPass(const Atlas& atlas) {
  const size_t classes = atlas.labels->size();
  const size_t wanted = std::max(72 * atlas.pages->size(), 4 * classes);
  return rowsPerPassFor(classes, std::clamp(wanted, kRowsPerTask, 10 * kRowsPerTask));
}

/// These classes with their scores and distances.
std::vector<RankedClass> classesOf(const Rows& labels, const RowEvidence& evidence,
                                   std::span<const Term> terms, ConstRow weights) {
  constexpr std::array kScores{&RankedClass::landmarkScore, &RankedClass::chartScore,
                               &RankedClass::sharedScore};
  constexpr auto kDistances = std::to_array<std::pair<std::string_view, float EvidenceTerms::*>>(
      {{"landmark", &EvidenceTerms::landmark},
       {"chart", &EvidenceTerms::chart},
       {"hull", &EvidenceTerms::hull},
       {"shared", &EvidenceTerms::shared}});
  std::vector<RankedClass> classes(labels.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const Match& match = evidence.matches[labels[i]];
    classes[i].label = labels[i];
    classes[i].evidence = {{}, match.landmarkPage, match.landmarkIndex, match.chartPage};
  }
  for (size_t term = 0; term < terms.size(); ++term) {
    const auto score = kScores[static_cast<size_t>(terms[term].group)];
    const auto field = std::ranges::find(kDistances, terms[term].name,
                                         [](const auto& each) { return each.first; });
    const auto kept = field != kDistances.end() ? field->second : nullptr;
    const float weight = weights[term];
    const ConstView distances = evidence.distances.colRange(term, 1);
    for (RankedClass& each : classes) {
      const float distance = distances[each.label][0];
      each.*score -= weight * distance;
      if (kept != nullptr) each.evidence.distances.*kept = distance;
    }
  }
  return classes;
}

/// Probabilities only compare the known classes. For an input that is likely none of them, they
/// move towards equal shares: a little at the limit of familiarity, and more the stranger it is.
void doubt(Answer& answer, size_t classes) {
  constexpr float kMostTrust = 0.96F;
  const float trust =
      kMostTrust * std::pow(std::min(answer.familiarity / kFarOut, 1.0F) + 1e-6F, 0.125F);
  // A single class has no other to share with, so the rest goes to none.
  const float equal = 1 / static_cast<float>(std::max<size_t>(classes, 2));
  for (RankedClass& each : answer.ranking)
    each.probability = std::lerp(equal, each.probability, trust);
  answer.probability = std::lerp(equal, answer.probability, trust);
}

Query secondLookAt(ConstView row) { return {.rows = row, .precise = true, .occasional = true}; }

void addReconstructions(const Chart& chart, Explanation& why) {
  std::vector<float> rebuilt(chart.mean().begin(), chart.mean().end());
  std::vector<float> leftover = why.input;
  addScaled(leftover, -1, rebuilt);
  for (size_t used = 0; used <= chart.rank(); ++used) {
    if (used > 0) {
      const ConstRow direction = chart.directions()[used - 1];
      const float along = dot(direction, leftover);
      addScaled(rebuilt, along, direction);
      addScaled(leftover, -along, direction);
    }
    why.reconstructions.append(asView(rebuilt));
    why.leftovers.append(asView(leftover));
    why.unexplained.push_back(squaredNorm(leftover));
  }
}

}  // namespace

void Neuron::State::checkRows(ConstView inputs) const {
  if (inputs.cols() != settings->inputSize) {
    fail("a row has ", inputs.cols(), " numbers, but this neuron takes ", settings->inputSize);
  }
  try {
    parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
      encoder->check(inputs.rowRange(first, count));
    });
  } catch (const Error&) {
    encoder->check(inputs);  // Names the first bad row, by its number among all.
    throw;
  }
}

const Scorers* Neuron::State::scorersToContinue() const {
  if (!earlierScorers) return nullptr;
  const Knowledge& earlier = earlierScorers->knowledge();
  const bool holds =
      atlas.pages.sharesWith(earlier.atlas.pages) && forkRule->waiting().continues(earlier.waiting);
  return holds ? earlierScorers.get() : nullptr;
}

void Neuron::State::inheritScorers(const State& old) {
  if (std::shared_ptr<const Scorers> made = old.cachedScorers.ifMade())
    earlierScorers = std::move(made);
  // They keep their pages alive, and those may have been forgotten.
  if (scorersToContinue() == nullptr) earlierScorers.reset();
}

const Page& Neuron::State::draftPage() const {
  return cachedDraftPage.get([this] {
    const ExampleQueue& queue = forkRule->waiting();
    const Scorers* earlier = scorersToContinue();
    Page page;
    Batch waiting;
    if (follower) {
      waiting = follower->waitingRows();
      waiting.codes = code.of(waiting.rows);
    } else if (earlier != nullptr && scoresDraft(*settings)) {
      // Only the classes that have gained an example are learned again.
      const size_t known = earlier->knowledge().waiting.size();
      const std::vector<Label> grown = queue.range(known, queue.size() - known).labels;
      page = earlier->knowledge().draft;
      for (const Label label : grown) page.forget(label);
      waiting = queue.withLabels(grown);
    } else {
      waiting = queue.all();
    }
    page.learn(atlas.shape, waiting, {});
    return page;
  });
}

void Neuron::State::checkCanAnswer() const {
  if (atlas.labels->size() == 0)
    fail("the neuron has learned nothing yet: teach it before predicting");
  encoder->checkReady();
}

const Scorers& Neuron::State::scorers() const {
  return cachedScorers.get([this] {
    checkCanAnswer();
    return Scorers(
        *settings, *vote,
        {atlas, code, forkRule->waiting(), scoresDraft(*settings) ? draftPage() : Page(), table},
        scorersToContinue());
  });
}

Answer ballot(const Scorers& scorers, const RowEvidence& evidence, size_t top) {
  const std::vector<float> weights = scorers.vote().weightsFor(evidence);
  const std::vector<float> costs = evidence.costs(weights);
  const std::vector<double> shares = scorers.probabilities(evidence, costs);
  const size_t best = (std::ranges::find(costs, leastOf(costs)) - costs.begin()) % costs.size();
  const Rows labels = top == kInLabelOrder ? rowsBetween(0, costs.size()) : leastFirst(costs, top);
  std::vector<RankedClass> ranking = classesOf(labels, evidence, scorers.vote().terms(), weights);
  for (RankedClass& each : ranking) each.probability = static_cast<float>(shares[each.label]);
  return {.label = best,
          .probability = static_cast<float>(shares[best]),
          .ranking = std::move(ranking)};
}

Answer Neuron::State::answerFrom(const Scorers& scorers, const RowEvidence& evidence, ConstRow row,
                                 size_t top) const {
  Answer answer = ballot(scorers, evidence, top);
  if (const std::optional<float> tested = scorers.familiarity(evidence)) {
    answer.familiarity = *tested;
  } else {
    const Match& match = evidence.matches[answer.label];
    answer.surprise = scorers.expectations().surprise(answer.label, match);
    answer.familiarity =
        std::min(novelty.familiarity(answer.surprise, answer.probability),
                 scorers.expectations().mostFamiliarity(answer.label, evidence, row));
  }
  answer.familiar = answer.familiarity >= 1 - settings->familiarShare;
  if (!answer.familiar) doubt(answer, evidence.classes());
  return answer;
}

/// Probabilities jump at the limit of familiarity, and fall steeply with it far out, so no guess
/// may have a say there. Embeddings and tables measure all that their familiarity depends on.
bool Neuron::State::tooCloseToGuess(const Answer& answer, const RowEvidence& evidence) const {
  constexpr float kMargin = 0.05F;
  if (fitsOwnWeights(*vote)) return false;
  const float limit = 1 - settings->familiarShare;
  return std::abs(answer.familiarity - limit) < kMargin * limit ||
         (answer.familiarity < kFarOut && std::ranges::any_of(evidence.matches, &Match::guessed));
}

void Neuron::State::answerEach(ConstView inputs, size_t top, bool exhaustive,
                               const std::function<void(size_t, Answer)>& take) const {
  checkRows(inputs);
  if (follower) {
    for (size_t row = 0; Answer& answer : answersNow(inputs, exhaustive)) {
      if (!answer.familiar) doubt(answer, answer.ranking.size());
      if (top == kInLabelOrder) std::ranges::sort(answer.ranking, {}, &RankedClass::label);
      answer.ranking.resize(std::min(top, answer.ranking.size()));
      take(row++, std::move(answer));
    }
    return;
  }
  const Scorers& all = scorers();
  parallelRuns(inputs.rows(), rowsPerPass(atlas), [&](size_t first, size_t count) {
    const Matrix rows = encoder->encode(inputs.rowRange(first, count));
    const EvidenceTable evidence = all.score({.rows = rows, .exhaustive = exhaustive});
    for (size_t i = 0; i < count; ++i) {
      Answer answer = answerFrom(all, evidence[i], rows[i], top);
      if (!exhaustive && tooCloseToGuess(answer, evidence[i])) {
        const EvidenceTable again = all.score(secondLookAt(asConstView(rows[i])));
        answer = answerFrom(all, again[0], rows[i], top);
      }
      take(first + i, std::move(answer));
    }
  });
}

std::vector<Answer> Neuron::predictTop(ConstView inputs, size_t top) const {
  std::vector<Answer> answers(inputs.rows());
  state_->answerEach(inputs, std::min(top, labels().size()), exhaustive_,
                     [&](size_t row, Answer answer) { answers[row] = std::move(answer); });
  return answers;
}

void Neuron::predictEach(ConstView inputs, const std::function<void(size_t, Answer)>& take) const {
  state_->answerEach(inputs, kInLabelOrder, exhaustive_, take);
}

std::vector<size_t> Neuron::classify(ConstView inputs) const {
  state_->checkRows(inputs);
  std::vector<size_t> best(inputs.rows());
  if (state_->follower) {
    std::ranges::transform(state_->answersNow(inputs, exhaustive_), best.begin(), &Answer::label);
    return best;
  }
  const Scorers& scorers = state_->scorers();
  parallelRuns(inputs.rows(), rowsPerPass(state_->atlas), [&](size_t first, size_t count) {
    const Matrix rows = state_->encoder->encode(inputs.rowRange(first, count));
    scorers.classify({.rows = rows, .exhaustive = exhaustive_},
                     std::span(best).subspan(first, count));
  });
  return best;
}

size_t Neuron::countCorrect(ConstView inputs, std::span<const std::string> truths) const {
  checkOneLabelEach(inputs, truths.size());
  const std::vector<size_t> best = classify(inputs);
  return rowsWhere(best.size(), [&](size_t row) { return labels()[best[row]] == truths[row]; })
      .size();
}

Explanation Neuron::explain(ConstRow input, const std::string& label) const {
  state_->checkRows(asConstView(input));
  if (state_->follower) return state_->explainNow(input, label, exhaustive_);
  const Scorers& scorers = state_->scorers();
  const Label wanted = state_->atlas.labels->at(label);
  const Matrix row = state_->encoder->encode(asConstView(input));
  // The evidence that `predict` gives, unless that is a guess.
  EvidenceTable table =
      scorers.score({.rows = row, .exhaustive = exhaustive_, .precise = state_->speaksForFollower});
  if (table[0].matches[wanted].guessed ||
      (!exhaustive_ &&
       state_->tooCloseToGuess(state_->answerFrom(scorers, table[0], row[0], 0), table[0]))) {
    table = scorers.score(secondLookAt(row));
  }
  const std::span<const Term> terms = state_->vote->terms();
  const std::vector<float> weights = scorers.vote().weightsFor(table[0]);

  Explanation why;
  why.evidence = classesOf({wanted}, table[0], terms, weights)[0].evidence;
  why.input.assign(row[0].begin(), row[0].end());
  for (size_t term = 0; term < terms.size(); ++term) {
    const float distance = table[0].distances[wanted][term];
    if (terms[term].votes)
      why.terms.push_back({terms[term].name, distance, -weights[term] * distance});
  }
  if (settings().isTable()) {
    state_->explainColumns(table[0], wanted, why);
    return why;
  }
  const size_t place = why.evidence.chartPage;
  const Entry* best = (place < pages() ? page(place) : state_->draftPage()).find(wanted);
  if (best == nullptr || best->chart() == nullptr) fail("no chart can explain \"", label, "\"");
  addReconstructions(*best->chart(), why);
  if (best->sampled() != nullptr) {  // Samples do not vote, so nobody has looked for the nearest.
    const Nearest nearest = best->sampled()->samples.nearest(row).front();
    why.evidence.landmarkIndex = nearest.index;
    why.evidence.distances.landmark = nearest.distance;
  }
  why.landmark = best->landmarkAsRow(why.evidence.landmarkIndex);
  for (Matrix* steps : {&why.reconstructions, &why.leftovers}) *steps = decode(*steps);
  for (std::vector<float>* one : {&why.input, &why.landmark}) {
    if (!one->empty()) *one = valuesOf(decode(asConstView(*one)));
  }
  return why;
}

Matrix Neuron::decode(ConstView rows) const {
  if (rows.rows() == 0) return {};
  if (const size_t width = state_->encoder->width(); rows.cols() != width) {
    fail("a chart's rows have ", width, " numbers, not ", rows.cols());
  }
  return state_->encoder->decode(rows);
}

}  // namespace atlas
