#include "atlas/models/embeddings/fit_schedule.hpp"

#include "atlas/model/refit_schedule.hpp"

namespace atlas {
namespace {

// Leaving k of n examples out of the whitening moves scores in proportion to √k / n. So k may be
// the square of n over this. Both were picked on validation data.
constexpr double kExamplesForOneLeftOut = 128;
// A smaller neuron is always fitted whole. That is cheap, and each example has a say in its
// whitening.
constexpr double kFewestToLeaveOut = 768;

}  // namespace

FitSchedule::FitSchedule(const EmbeddingsModel& model) : classes_(model.classes()) {
  for (const Page<EmbeddingEntry>& page : *model.allPages()) {
    for (const EmbeddingEntry& entry : page.entries()) {
      Weights& own = classes_[entry.label()];
      own.fitted = own.all += entry.sampled().chart.weight();
      learned_ += static_cast<double>(entry.examples());
    }
  }
}

void FitSchedule::add(Label label, float weight) {
  if (label >= classes_.size()) classes_.resize(label + 1);
  Weights& own = classes_[label];
  own.all += weight;
  const double inFit = learned_ + static_cast<double>(fitted_);
  const double root = inFit < kFewestToLeaveOut ? 0 : inFit / kExamplesForOneLeftOut;
  const auto leftOut = static_cast<double>(++seen_ - fitted_);
  if (leftOut <= root * root && !refitIsDue(own.all - own.fitted, own.fitted)) return;
  fitted_ = seen_;
  for (Weights& each : classes_) each.fitted = each.all;
}

}  // namespace atlas
