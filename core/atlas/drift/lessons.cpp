#include "atlas/drift/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"

namespace atlas {
namespace {

constexpr size_t kLessonsPerBucket = 128;
// A row that has always had one label gets another after about seven lessons.
constexpr float kLessonDiscount = 0.9F;

}  // namespace

std::optional<Label> Lessons::find(uint64_t fingerprint, uint64_t after, float leastWeight) const {
  if (buckets_.empty()) return std::nullopt;
  std::optional<Label> best;
  for (const Lesson& each : *buckets_[fingerprint % kBuckets]) {
    if (each.fingerprint != fingerprint || each.time <= after || each.weight < leastWeight)
      continue;
    best = each.label;
    leastWeight = each.weight;
  }
  return best;
}

void Lessons::add(uint64_t fingerprint, Label label, float weight, bool surprising) {
  buckets_.resize(kBuckets);
  Bucket& bucket = buckets_[fingerprint % kBuckets].edit();
  const float discount = std::pow(kLessonDiscount, std::min(weight, 1.0F));
  for (Lesson& each : bucket) {
    if (each.fingerprint != fingerprint) continue;
    each.weight *= discount;
    if (each.label != label) continue;
    weight += std::exchange(each.weight, 0);
    surprising = surprising || each.surprising;
  }
  std::erase_if(bucket, [](const Lesson& each) { return each.weight == 0; });
  if (bucket.size() >= kLessonsPerBucket) {
    const auto older = std::span(bucket).first(kLessonsPerBucket * 3 / 4);
    const auto usual = std::ranges::find(older, false, &Lesson::surprising);
    // A row goes with all its labels, or the lightest could be left to win.
    const uint64_t gone = (usual != older.end() ? *usual : older.front()).fingerprint;
    std::erase_if(bucket, [gone](const Lesson& each) { return each.fingerprint == gone; });
  }
  bucket.push_back({fingerprint, ++clock_, label, weight, surprising});
}

void Lessons::addWeight(uint64_t fingerprint, Label label, float weight) {
  if (buckets_.empty()) return;
  Bucket& bucket = buckets_[fingerprint % kBuckets].edit();
  for (Lesson& each : bucket) {
    if (each.fingerprint == fingerprint && each.label == label) each.weight += weight;
  }
  std::erase_if(bucket, [](const Lesson& each) { return each.weight <= 0; });
}

void Lessons::keepAfter(uint64_t time, std::span<const Label> upheld, float mostWeight) {
  for (CopyOnWrite<Bucket>& bucket : buckets_) {
    for (Lesson& each : bucket.edit()) {
      if (each.time > time) continue;
      const bool stays = each.surprising && std::ranges::binary_search(upheld, each.label);
      each.weight = stays ? std::min(each.weight, mostWeight) : 0;
    }
    std::erase_if(bucket.edit(), [](const Lesson& each) { return each.weight == 0; });
  }
}

void Lessons::relabel(Relabeling labels) {
  for (CopyOnWrite<Bucket>& shared : buckets_) {
    Bucket& bucket = shared.edit();
    std::erase_if(bucket, [&](const Lesson& each) { return !labels[each.label]; });
    for (Lesson& each : bucket) each.label = labels[each.label].value_or(0);
  }
}

void Lessons::write(Writer& out) const {
  size_t count = 0;
  for (const CopyOnWrite<Bucket>& bucket : buckets_) count += bucket->size();
  out.u64(clock_);
  out.u32(count);
  for (const CopyOnWrite<Bucket>& bucket : buckets_) {
    for (const auto& [fingerprint, time, label, weight, surprising] : *bucket) {
      out.u64(fingerprint);
      out.u32(std::min<uint64_t>(clock_ - time, UINT32_MAX));
      out.u32(label);
      out.f32(weight);
      out.u8(surprising ? 1 : 0);
    }
  }
}

void Lessons::read(Reader& in, size_t labels) {
  clock_ = in.counter();
  for (size_t left = in.count(kBuckets * kLessonsPerBucket); left > 0; --left) {
    const Lesson lesson{in.u64(), clock_ - in.u32(std::min<uint64_t>(clock_, UINT32_MAX)), in.u32(),
                        in.f32(), in.u8(1) == 1};
    Reader::require(lesson.label < labels && lesson.weight >= 0 && lesson.weight < 1e30F);
    buckets_.resize(kBuckets);
    buckets_[lesson.fingerprint % kBuckets].edit().push_back(lesson);
  }
}

}  // namespace atlas
