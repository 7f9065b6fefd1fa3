#include "atlas/neuron/vote.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

// Both were picked on validation data. The article's are 1 over temperatures of 0.02 and 5.
constexpr Parts kArticleWeights{50, 0.2F, 1};
constexpr Parts kChartWeights{3, 14, 10};

// Calibrating it would take a factorisation for every lesson. Picked on validation data.
constexpr float kSharedWeight = 0.5F;

constexpr double kRate = 0.01;
constexpr double kFirstDecay = 0.9;
constexpr double kSecondDecay = 0.999;
// Keeps every weight a normal float.
constexpr double kMostLogWeight = 80;

using Triple = std::array<double, 3>;

Triple tripleOf(const Parts& parts) { return {parts.landmark, parts.chart, parts.hull}; }

Triple logsOf(Triple weights) {
  for (double& w : weights) w = std::clamp(std::log(w), -kMostLogWeight, kMostLogWeight);
  return weights;
}

Parts partsOfLogs(const Triple& logs) {
  const auto weight = [&](size_t part) { return static_cast<float>(std::exp(logs[part])); };
  return {weight(0), weight(1), weight(2)};
}

/// 1 over each part's standard deviation across classes, averaged over the inputs.
Triple inverseSpreads(std::span<const Evidence> evidence, size_t inputs) {
  const size_t classes = evidence.size() / inputs;
  Triple weights{};
  for (size_t part = 0; part < weights.size(); ++part) {
    double spreads = 0;
    for (size_t input = 0; input < inputs; ++input) {
      double count = 0;
      double sum = 0;
      double squares = 0;
      for (const Evidence& each : evidence.subspan(input * classes, classes)) {
        if (!each.found()) continue;
        const double distance = tripleOf(each.distances)[part];
        count += 1;
        sum += distance;
        squares += distance * distance;
      }
      spreads += std::sqrt(std::max(squares / count - sum * sum / count / count, 0.0));
    }
    weights[part] = spreads > 0 ? static_cast<double>(inputs) / spreads : 1;
  }
  return weights;
}

/// The mean distance to the nearest landmarks of the two nearest classes.
float unitOf(std::span<const Evidence> classes) {
  float first = kFar;
  float second = kFar;
  for (const Evidence& each : classes) {
    const float distance = each.distances.chart + each.distances.landmark;
    second = std::min(second, std::max(first, distance));
    first = std::min(first, distance);
  }
  return std::max(second == kFar ? first : (first + second) / 2, 1e-20F);
}

}  // namespace

std::vector<double> probabilities(std::span<const Evidence> classes, const Parts& weights) {
  std::vector<double> shares(classes.size(), HUGE_VAL);
  for (size_t i = 0; i < classes.size(); ++i) {
    if (classes[i].found()) shares[i] = weights.weigh(classes[i].distances);
  }
  const double least = std::ranges::min(shares);
  double sum = 0;
  for (double& share : shares) sum += share = share == least ? 1 : std::exp(least - share);
  for (double& share : shares) share /= sum;
  return shares;
}

Vote::Vote(const Settings& settings)
    : relative_(settings.space == LandmarkSpace::chart),
      startsFromSpread_(!relative_ && settings.vote == VoteRule::calibrated),
      sharedWeight_(settings.shared ? kSharedWeight : 0),
      sharedAlone_(settings.sharedAlone()),
      logWeights_(logsOf(tripleOf(relative_ ? kChartWeights : kArticleWeights))) {}

Parts Vote::weights() const {
  Parts all = partsOfLogs(logWeights_);
  all.shared = sharedWeight_;
  return all;
}

Parts Vote::weightsFor(std::span<const Evidence> classes) const {
  if (sharedAlone_) return {.shared = sharedWeight_};
  if (!settled()) return partsOfLogs(logsOf(inverseSpreads(classes, 1)));
  const Parts plain = weights();
  const float unit = relative_ ? unitOf(classes) : 1;
  return {plain.landmark / unit, plain.chart / unit, plain.hull / unit, plain.shared};
}

Vote::Triple Vote::gradient(std::span<const Evidence> classes, Label truth) const {
  const Parts scaled = weightsFor(classes);
  const std::vector<double> believed = probabilities(classes, scaled);
  Triple slope{};
  for (size_t label = 0; label < classes.size(); ++label) {
    if (!classes[label].found()) continue;
    const double error = (label == truth ? 1 : 0) - believed[label];
    const Triple distances = tripleOf(classes[label].distances);
    for (size_t i = 0; i < slope.size(); ++i)
      slope[i] += error * tripleOf(scaled)[i] * distances[i];
  }
  return slope;
}

void Vote::calibrate(std::span<const Evidence> evidence, std::span<const Label> truths) {
  const size_t classes = evidence.size() / truths.size();
  if (std::ranges::count_if(evidence.first(classes), &Evidence::found) < 2) return;
  if (!settled()) logWeights_ = logsOf(inverseSpreads(evidence, truths.size()));
  const auto step = static_cast<double>(++steps_);
  // A falling rate keeps the last few classes of a stream from setting the weights for all.
  const double rate = relative_ ? std::clamp(0.8 / step, kRate / 5, 2 * kRate) : kRate;

  Triple slope{};
  for (size_t row = 0; row < truths.size(); ++row) {
    const Triple own = gradient(evidence.subspan(row * classes, classes), truths[row]);
    for (size_t i = 0; i < slope.size(); ++i)
      slope[i] += own[i] / static_cast<double>(truths.size());
  }
  for (size_t i = 0; i < slope.size(); ++i) {
    if (!std::isfinite(slope[i])) continue;
    firstMoments_[i] += (1 - kFirstDecay) * (slope[i] - firstMoments_[i]);
    secondMoments_[i] += (1 - kSecondDecay) * (slope[i] * slope[i] - secondMoments_[i]);
    const double first = firstMoments_[i] / (1 - std::pow(kFirstDecay, step));
    const double second = secondMoments_[i] / (1 - std::pow(kSecondDecay, step));
    logWeights_[i] = std::clamp(logWeights_[i] - rate * first / (std::sqrt(second) + 1e-8),
                                -kMostLogWeight, kMostLogWeight);
  }
}

void Vote::merge(const Vote& other) {
  if (other.steps_ == 0) return;
  steps_ += other.steps_;
  const double share = static_cast<double>(other.steps_) / static_cast<double>(steps_);
  for (size_t i = 0; i < logWeights_.size(); ++i) {
    logWeights_[i] = std::lerp(logWeights_[i], other.logWeights_[i], share);
    firstMoments_[i] = std::lerp(firstMoments_[i], other.firstMoments_[i], share);
    secondMoments_[i] = std::lerp(secondMoments_[i], other.secondMoments_[i], share);
  }
}

void Vote::write(Writer& out) const {
  out.u64(steps_);
  for (const Triple& triple : {logWeights_, firstMoments_, secondMoments_}) {
    for (const double value : triple) out.f64(value);
  }
}

void Vote::read(Reader& in) {
  steps_ = in.u64();
  Reader::require(steps_ < UINT64_MAX / 2);
  for (Triple* triple : {&logWeights_, &firstMoments_, &secondMoments_}) {
    for (double& value : *triple) value = in.f64();
  }
  for (size_t i = 0; i < logWeights_.size(); ++i) {
    Reader::require(std::abs(logWeights_[i]) <= kMostLogWeight && secondMoments_[i] >= 0);
  }
}

}  // namespace atlas
