#include "atlas/models/charts/vote.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/model/term_predictor.hpp"

namespace atlas {
namespace {

constexpr double kRate = 0.01;
constexpr double kFirstDecay = 0.9;
constexpr double kSecondDecay = 0.999;
// Keeps every weight a normal float.
constexpr double kMostLogWeight = 80;

double logOfWeight(double weight) {
  return std::clamp(std::log(weight), -kMostLogWeight, kMostLogWeight);
}

/// A term's standard deviation across the classes that were found.
double spreadOf(const RowEvidence& evidence, size_t term) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (size_t label = 0; label < evidence.classes(); ++label) {
    if (!evidence.matches[label].found()) continue;
    const double distance = evidence.distances[label][term];
    count += 1;
    sum += distance;
    squares += distance * distance;
  }
  return std::sqrt(std::max(squares / count - sum * sum / count / count, 0.0));
}

/// The mean distance to the nearest landmarks of the two nearest classes.
float unitOf(const RowEvidence& evidence) {
  float first = kFar;
  float second = kFar;
  for (const Match& match : evidence.matches) {
    second = std::min(second, std::max(first, match.distance));
    first = std::min(first, match.distance);
  }
  return std::max(second == kFar ? first : (first + second) / 2, 1e-20F);
}

}  // namespace

Vote::Vote(std::vector<Term> terms, Style style) : terms_(std::move(terms)), style_(style) {
  for (const Term& term : terms_) fitted_.push_back({logOfWeight(term.weight)});
  updateWeights();
}

void Vote::updateWeights() {
  weights_.clear();
  for (const Fitted& each : fitted_)
    weights_.push_back(static_cast<float>(std::exp(each.logWeight)));
}

std::vector<Term> Vote::weightedTerms() const {
  std::vector<Term> terms = terms_;
  for (size_t i = 0; i < terms.size(); ++i) terms[i].weight = weights_[i];
  return terms;
}

bool Vote::canCalibrate() const {
  return std::ranges::any_of(terms_,
                             [](const Term& term) { return term.votes && term.calibrated; });
}

std::vector<float> Vote::weightsFor(const RowEvidence& evidence) const {
  std::vector<float> scaled(terms_.size());
  const float unit = style_ == Style::relative ? unitOf(evidence) : 1;
  for (size_t i = 0; i < scaled.size(); ++i) {
    if (!terms_[i].votes) continue;
    if (settled()) {
      scaled[i] = terms_[i].calibrated ? weights_[i] / unit : weights_[i];
    } else if (terms_[i].calibrated) {
      const double spread = spreadOf(evidence, i);
      scaled[i] = static_cast<float>(std::exp(logOfWeight(spread > 0 ? 1 / spread : 1)));
    }
  }
  return scaled;
}

std::vector<double> Vote::gradient(const RowEvidence& evidence, Label truth) const {
  const std::vector<float> scaled = weightsFor(evidence);
  const std::vector<double> believed =
      softmax(evidence.costs(scaled), [](double lead) { return lead; });
  std::vector<double> slope(terms_.size());
  for (size_t label = 0; label < evidence.classes(); ++label) {
    if (!evidence.matches[label].found()) continue;
    const double error = (label == truth ? 1 : 0) - believed[label];
    for (size_t i = 0; i < slope.size(); ++i)
      slope[i] += error * scaled[i] * evidence.distances[label][i];
  }
  return slope;
}

void Vote::calibrate(const EvidenceTable& evidence, std::span<const Label> truths,
                     ConstRow counts) {
  if (std::ranges::count_if(evidence[0].matches, &Match::found) < 2) return;
  const auto rows = static_cast<double>(truths.size());
  const Rows calibrated = rowsWhere(
      terms_.size(), [this](size_t i) { return terms_[i].calibrated && terms_[i].votes; });
  if (!settled()) {
    for (const size_t i : calibrated) {
      double spreads = 0;
      for (size_t row = 0; row < truths.size(); ++row) spreads += spreadOf(evidence[row], i);
      fitted_[i].logWeight = logOfWeight(spreads > 0 ? rows / spreads : 1);
    }
    updateWeights();
  }
  const auto step = static_cast<double>(++steps_);
  // A falling rate keeps the last few classes of a stream from setting the weights for all.
  const double rate =
      style_ == Style::relative ? std::clamp(0.8 / step, kRate / 5, 2 * kRate) : kRate;

  const double all = counts.empty() ? rows : std::reduce(counts.begin(), counts.end(), 0.0);
  std::vector<double> slope(terms_.size());
  for (size_t row = 0; row < truths.size(); ++row) {
    const std::vector<double> own = gradient(evidence[row], truths[row]);
    for (const size_t i : calibrated) slope[i] += own[i] * (counts.empty() ? 1 : counts[row]) / all;
  }
  for (const size_t i : calibrated) {
    if (!std::isfinite(slope[i])) continue;
    auto& [logWeight, firstMoment, secondMoment] = fitted_[i];
    firstMoment += (1 - kFirstDecay) * (slope[i] - firstMoment);
    secondMoment += (1 - kSecondDecay) * (slope[i] * slope[i] - secondMoment);
    const double first = firstMoment / (1 - std::pow(kFirstDecay, step));
    const double second = secondMoment / (1 - std::pow(kSecondDecay, step));
    logWeight = std::clamp(logWeight - rate * first / (std::sqrt(second) + 1e-8), -kMostLogWeight,
                           kMostLogWeight);
  }
  updateWeights();
}

void Vote::merge(const Vote& other) {
  if (other.steps_ == 0) return;
  steps_ = addCounts(steps_, other.steps_);
  const double share = static_cast<double>(other.steps_) / static_cast<double>(steps_);
  for (size_t i = 0; i < fitted_.size(); ++i) {
    for (const auto part : {&Fitted::logWeight, &Fitted::firstMoment, &Fitted::secondMoment}) {
      fitted_[i].*part = std::lerp(fitted_[i].*part, other.fitted_[i].*part, share);
    }
  }
  updateWeights();
}

void Vote::write(Writer& out) const {
  out.u64(steps_);
  out.u32(terms_.size());
  for (size_t i = 0; i < terms_.size(); ++i) {
    out.text(terms_[i].name);
    const auto [logWeight, firstMoment, secondMoment] = fitted_[i];
    for (const double value : {logWeight, firstMoment, secondMoment}) out.f64(value);
  }
}

void Vote::read(Reader& in) {
  steps_ = in.counter();
  if (in.version() == 1) {
    // It always has these three, field by field.
    std::array<std::pair<std::string_view, Fitted>, 3> saved{
        {{"landmark", {}}, {"chart", {}}, {"hull", {}}}};
    for (const auto part : {&Fitted::logWeight, &Fitted::firstMoment, &Fitted::secondMoment}) {
      for (auto& [name, fitted] : saved) fitted.*part = in.f64();
    }
    for (const auto& [name, fitted] : saved) restore(name, fitted);
  } else {
    for (size_t left = in.count(); left > 0; --left) {
      const std::string name = in.text();
      restore(name, {in.f64(), in.f64(), in.f64()});
    }
  }
  updateWeights();
}

void Vote::restore(std::string_view name, const Fitted& saved) {
  Reader::require(std::abs(saved.logWeight) <= kMostLogWeight && saved.secondMoment >= 0);
  const auto term = std::ranges::find(terms_, name, &Term::name);
  if (term != terms_.end()) fitted_[term - terms_.begin()] = saved;
}

}  // namespace atlas
