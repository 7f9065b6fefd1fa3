// Answering with `follow`: the pages that speak give an opinion, and the experts weigh it.
#include "atlas/neuron/voice.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr float kLeastProbability = 1e-30F;

/// Ranks every label by `opinion`. The classes in `known` keep their evidence.
std::vector<RankedClass> rankedBy(const Opinion& opinion, std::span<const RankedClass> known) {
  std::vector<RankedClass> ranking(opinion.size());
  for (const RankedClass& each : known) ranking[each.label] = each;
  for (size_t label = 0; label < ranking.size(); ++label) {
    RankedClass& each = ranking[label];
    each.label = label;
    each.probability = opinion[label];
    each.sharedScore = std::log(std::max(each.probability, kLeastProbability)) -
                       (each.landmarkScore + each.chartScore);
  }
  std::ranges::stable_sort(ranking, std::greater(), &RankedClass::probability);
  return ranking;
}

}  // namespace

Neuron::State::Voice::Voice(const State& whole, size_t meaning)
    : excerpt(whole.atlas, whole.following().meanings.pages(meaning)), state(whole) {
  state.follower.reset();
  state.speaksForFollower = true;
  state.atlas = excerpt.atlas;
  state.table = whole.following().meanings.table(meaning);
}

Opinion Neuron::State::Voice::opinionOn(ConstRow row, size_t classes) const {
  if (mute()) return Opinion(classes, kLacking);
  // The experts learn from the logarithms of small probabilities too, so none may be guessed.
  return opinionFrom(state.scorers().score({.rows = asConstView(row), .precise = true})[0],
                     classes);
}

Opinion Neuron::State::Voice::opinionFrom(const RowEvidence& evidence, size_t classes) const {
  const Scorers& own = state.scorers();
  const std::vector<double> shares =
      own.probabilities(evidence, evidence.costs(own.vote().weightsFor(evidence)));
  Opinion opinion(classes, kLacking);
  for (size_t label = 0; label < shares.size(); ++label) {
    opinion[excerpt.labels[label]] = static_cast<float>(shares[label]);
  }
  return opinion;
}

void Neuron::State::Voice::renumber(Evidence& evidence) const {
  for (uint32_t* page : {&evidence.landmarkPage, &evidence.chartPage}) {
    *page = excerpt.pages[*page];
  }
}

const Neuron::State::Voice& Neuron::State::voice() const {
  return cachedVoice.get([this] { return Voice(*this, 0); });
}

const Vote& Neuron::State::voteInUse() const {
  if (atlas.labels->size() == 0 || !fitsOwnWeights(*vote)) return *vote;
  return follower ? voice().state.voteInUse() : scorers().vote();
}

Answer Neuron::State::answerNow(ConstRow row, bool exhaustive) const {
  const size_t classes = atlas.labels->size();
  const Voice& speaking = voice();
  Answer answer;
  Opinion pages(classes, kLacking);
  if (!speaking.mute()) {
    const Scorers& own = speaking.state.scorers();
    const EvidenceTable evidence =
        own.score({.rows = asConstView(row), .exhaustive = exhaustive, .precise = true});
    answer = speaking.state.answerFrom(own, evidence[0], row, kInLabelOrder);
    pages = speaking.opinionFrom(evidence[0], classes);
    following().muteAbsentLabels(pages);
    for (RankedClass& each : answer.ranking) {
      each.label = speaking.excerpt.labels[each.label];
      speaking.renumber(each.evidence);
    }
  }
  const auto [opinion, gap] = following().experts.answer(row, pages);
  answer.ranking = rankedBy(opinion, answer.ranking);
  answer.label = answer.ranking.front().label;
  answer.probability = answer.ranking.front().probability;
  if (!pagesKnow(answer.label)) {
    answer.familiarity = std::max(answer.familiarity, following().experts.familiarity(gap));
  }
  answer.familiar = answer.familiarity >= 1 - settings->familiarShare;
  return answer;
}

std::vector<Answer> Neuron::State::answersNow(ConstView inputs, bool exhaustive) const {
  checkCanAnswer();
  std::vector<Answer> answers(inputs.rows());
  parallelRuns(inputs.rows(), kRowsPerTask, [&](size_t first, size_t count) {
    const Matrix rows = encoder->encode(inputs.rowRange(first, count));
    for (size_t i = 0; i < count; ++i) answers[first + i] = answerNow(rows[i], exhaustive);
  });
  return answers;
}

Explanation Neuron::State::explainNow(ConstRow input, const std::string& label,
                                      bool exhaustive) const {
  checkCanAnswer();
  const Label wanted = atlas.labels->at(label);
  const auto explainWith = [&](const Voice& chosen) {
    const auto alone = std::make_shared<State>(chosen.state);
    alone->encoder = encoder;  // It may have met new categories since.
    alone->cachedScorers.shareWith(chosen.state.cachedScorers);
    Neuron neuron(chosen.state);
    neuron.state_ = alone;
    neuron.exhaustive_ = exhaustive;
    Explanation why = neuron.explain(input, label);
    chosen.renumber(why.evidence);
    if (settings->isTable()) why.rival = chosen.excerpt.labels[why.rival];
    return why;
  };
  const auto has = [wanted](const Voice& each) {
    return std::ranges::binary_search(each.excerpt.labels, wanted);
  };
  if (has(voice())) return explainWith(voice());
  // The label still waits, or has only an old meaning.
  State later = *this;
  later.flush();
  for (size_t meaning = 0; meaning < later.following().meanings.size(); ++meaning) {
    if (const Voice other(later, meaning); has(other)) return explainWith(other);
  }
  fail("no page can explain \"", label, "\"");
}

}  // namespace atlas
