// The scorers gather each class's evidence, and the vote weighs it.
#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/pictures/filters.hpp"

namespace atlas {
namespace {

/// Few enough to stay in the cache, and enough that each page gets several when there are many.
size_t rowsPerPass(size_t pages) { return std::clamp(72 * pages, kRowsPerTask, 10 * kRowsPerTask); }

/// Every class with its scores and distances, in the order of the labels.
std::vector<RankedClass> classesOf(const RowEvidence& evidence, std::span<const Term> terms,
                                   ConstRow weights) {
  constexpr std::array kScores{&RankedClass::landmarkScore, &RankedClass::chartScore,
                               &RankedClass::sharedScore};
  constexpr auto kDistances = std::to_array<std::pair<std::string_view, float EvidenceTerms::*>>(
      {{"landmark", &EvidenceTerms::landmark},
       {"chart", &EvidenceTerms::chart},
       {"hull", &EvidenceTerms::hull},
       {"shared", &EvidenceTerms::shared}});
  std::vector<RankedClass> classes(evidence.classes());
  for (size_t label = 0; label < classes.size(); ++label) {
    const Match& match = evidence.matches[label];
    classes[label].label = label;
    classes[label].evidence = {{}, match.landmarkPage, match.landmarkIndex, match.chartPage};
  }
  for (size_t term = 0; term < terms.size(); ++term) {
    const auto score = kScores[static_cast<size_t>(terms[term].group)];
    const auto field = std::ranges::find(kDistances, terms[term].name,
                                         [](const auto& each) { return each.first; });
    for (RankedClass& each : classes) {
      const float distance = evidence.distances[each.label][term];
      each.*score -= weights[term] * distance;
      if (field != kDistances.end()) each.evidence.distances.*field->second = distance;
    }
  }
  return classes;
}

/// Probabilities only compare the known classes. For an input that is likely none of them, they
/// move towards equal shares: a little at the limit of familiarity, and more the stranger it is.
void doubt(Answer& answer) {
  constexpr float kMostTrust = 0.96F;
  constexpr float kFarOut = 0.01F;
  const float trust =
      kMostTrust * std::pow(std::min(answer.familiarity / kFarOut, 1.0F) + 1e-6F, 0.125F);
  // A single class has no other to share with, so the rest goes to none.
  const float equal = 1 / static_cast<float>(std::max<size_t>(answer.ranking.size(), 2));
  for (RankedClass& each : answer.ranking)
    each.probability = std::lerp(equal, each.probability, trust);
  answer.probability = answer.ranking.front().probability;
}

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
  encoder->check(inputs);
}

const Page& Neuron::State::draftPage() const {
  return cachedDraftPage.get([this] {
    Page page;
    Batch waiting = follower ? follower->waitingRows() : forkRule->waiting().all();
    if (follower) waiting.codes = code.of(waiting.rows);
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
    return Scorers(*settings, *vote, {atlas, code, forkRule->waiting().all(), draftPage(), table});
  });
}

Answer ballot(const Scorers& scorers, const RowEvidence& evidence) {
  const std::vector<float> weights = scorers.vote().weightsFor(evidence);
  const std::vector<double> shares = scorers.probabilities(evidence, weights);
  std::vector<RankedClass> ranking = classesOf(evidence, scorers.vote().terms(), weights);
  std::vector<float> costs(ranking.size());
  for (RankedClass& each : ranking) {
    each.probability = static_cast<float>(shares[each.label]);
    costs[each.label] = evidence.cost(each.label, weights);
  }
  std::ranges::sort(ranking, {}, [&](const RankedClass& each) {
    return std::pair(costs[each.label], each.label);
  });

  const RankedClass best = ranking.front();
  return {.label = best.label, .probability = best.probability, .ranking = std::move(ranking)};
}

Answer Neuron::State::answerFrom(const Scorers& scorers, const RowEvidence& evidence,
                                 ConstRow row) const {
  Answer answer = ballot(scorers, evidence);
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
  if (!answer.familiar) doubt(answer);
  return answer;
}

std::vector<Answer> Neuron::predict(ConstView inputs) const {
  state_->checkRows(inputs);
  if (state_->follower) {
    std::vector<Answer> answers = state_->answersNow(inputs, exhaustive_);
    for (Answer& answer : answers) {
      if (!answer.familiar) doubt(answer);
    }
    return answers;
  }
  const Scorers& scorers = state_->scorers();
  std::vector<Answer> answers(inputs.rows());
  parallelRuns(inputs.rows(), rowsPerPass(pages()), [&](size_t first, size_t count) {
    const Matrix rows = state_->encoder->encode(inputs.rowRange(first, count));
    const EvidenceTable evidence = scorers.score({.rows = rows, .exhaustive = exhaustive_});
    for (size_t i = 0; i < count; ++i) {
      answers[first + i] = state_->answerFrom(scorers, evidence[i], rows[i]);
    }
  });
  return answers;
}

std::vector<size_t> Neuron::classify(ConstView inputs) const {
  state_->checkRows(inputs);
  std::vector<size_t> best(inputs.rows());
  if (state_->follower) {
    std::ranges::transform(state_->answersNow(inputs, exhaustive_), best.begin(), &Answer::label);
    return best;
  }
  const Scorers& scorers = state_->scorers();
  parallelRuns(inputs.rows(), rowsPerPass(pages()), [&](size_t first, size_t count) {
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
  const EvidenceTable table = scorers.score({.rows = row, .exhaustive = exhaustive_});
  const std::span<const Term> terms = state_->vote->terms();
  const std::vector<float> weights = scorers.vote().weightsFor(table[0]);

  Explanation why;
  why.evidence = classesOf(table[0], terms, weights)[wanted].evidence;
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
  const Entry* best = scorers.knowledge().page(why.evidence.chartPage).find(wanted);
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
