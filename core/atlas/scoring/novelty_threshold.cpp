#include "atlas/scoring/novelty_threshold.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/memory/distance_stats.hpp"

namespace atlas {
namespace {

constexpr float kDoubtWeight = 12;
constexpr float kStrangeShare = 0.045F;

}  // namespace

float surpriseOf(const Knowledge& knowledge, const RowEvidence& evidence, size_t label) {
  const Match& match = evidence.matches[label];
  const Entry* entry = knowledge.page(match.landmarkPage).find(static_cast<Label>(label));
  if (entry == nullptr) return kFar;
  const DistanceStats* usual = &entry->usual();
  // A class of one example has no usual distance, and borrows that of the best-known class.
  for (size_t page = 0; entry->usual().count() == 0 && page < knowledge.pages(); ++page) {
    for (const Entry& other : knowledge.page(page).entries()) {
      if (other.usual().count() > usual->count()) usual = &other.usual();
    }
  }
  return usual->count() > 0 ? usual->surprise(match.distance) : 0;
}

float NoveltyThreshold::excess(float surprise, float probability) const {
  return surprise + (count_ > 0 ? kDoubtWeight * (1 - probability) : 0) - limit_;
}

void NoveltyThreshold::observe(float surprise, float probability) {
  // Robbins and Monro's quantile. The steps stop shrinking, since the neuron keeps changing.
  const float step = std::clamp(100 / static_cast<float>(++count_), 0.02F, 0.3F);
  limit_ += step * ((excess(surprise, probability) <= 0 ? 0.0F : 1.0F) - kStrangeShare);
}

float NoveltyThreshold::familiarity(float surprise, float probability) const {
  return familiarityOf(excess(surprise, probability) + kNormalLimit);
}

void NoveltyThreshold::merge(const NoveltyThreshold& other) {
  if (other.count_ == 0) return;
  count_ = addCounts(count_, other.count_);
  limit_ = std::lerp(limit_, other.limit_,
                     static_cast<float>(other.count_) / static_cast<float>(count_));
}

void NoveltyThreshold::write(Writer& out) const {
  out.u64(count_);
  out.f32(limit_);
}

void NoveltyThreshold::read(Reader& in) {
  count_ = in.counter();
  limit_ = in.f32();
}

}  // namespace atlas
