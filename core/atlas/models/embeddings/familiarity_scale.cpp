#include "atlas/models/embeddings/familiarity_scale.hpp"

#include <cmath>

#include "atlas/math/kernels.hpp"

namespace atlas::embeddings {
namespace {

// These were picked on validation data. With one example a class, the angle adds nothing.
constexpr float kWeightOfCosine = 2;
constexpr float kBlurBySpread = 0.15F;
constexpr float kBlurOfOneTrial = 0.12F;
constexpr size_t kEnoughKnown = 8;

float meanOf(ConstRow values) {
  return values.empty() ? 0 : sumOf(values) / static_cast<float>(values.size());
}

float deviationOf(ConstRow values) {
  if (values.empty()) return 0;
  const float square = squaredNorm(values) / static_cast<float>(values.size());
  return std::sqrt(std::max(square - meanOf(values) * meanOf(values), 0.0F));
}

/// Where classes have one example, a known input is taken to be little farther from it than the
/// next class is. Both are logarithms of squared distances.
float guessedLimit(ConstRow toNextClass, size_t classes, const Spacing& spacing) {
  // Picked on validation data.
  constexpr float kDeviationsAllowed = 0.5F;
  if (toNextClass.empty()) return std::log(spacing.aroundOnlyExample);
  const float share = 1.1F - 0.4F / static_cast<float>(std::max<size_t>(classes, 2));
  const float usual = meanOf(toNextClass) + kDeviationsAllowed * deviationOf(toNextClass);
  return std::min(usual + std::log(share), std::log(spacing.reach));
}

}  // namespace

FamiliarityScale::FamiliarityScale(std::span<const Trial> trials, const ClassIndex& index,
                                   const Spacing& spacing) {
  std::vector<float> alone;
  for (const Trial& trial : trials) {
    if (trial.alone) alone.push_back(trial.strangeness.logGap);
  }
  const size_t known = trials.size() - alone.size();
  const bool guesses = known == 0 || (known < kEnoughKnown && !alone.empty());
  // The guess is a distance, so an angle would only let more rows in, such as after one steady
  // recording a class.
  if (!guesses) cosineWeight_ = kWeightOfCosine * index.shareOfRepeats();
  for (const Trial& trial : trials) {
    if (!trial.alone) known_.push_back(valueOf(trial.strangeness));
  }
  const auto count = static_cast<float>(std::max<size_t>(known_.size(), 1));
  blur_ = std::hypot(kBlurBySpread * deviationOf(known_), kBlurOfOneTrial / std::sqrt(count));
  if (guesses) {
    // A row that many blurs past a value is stranger than all but 6% of inputs.
    constexpr float kBlursToLimit = 2.75F;
    const float limit = guessedLimit(alone, index.trustedClasses(), spacing);
    known_.push_back(limit - kBlursToLimit * blur_);
  }
}

float FamiliarityScale::operator()(Strangeness own) const {
  std::vector<float> odds(known_.size());
  exponentials(odds, -1 / blur_, known_, valueOf(own));
  float stranger = 0;
  for (const float each : odds) stranger += 1 / (1 + each);
  return stranger / static_cast<float>(odds.size());
}

}  // namespace atlas::embeddings
