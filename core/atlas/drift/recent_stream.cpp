#include "atlas/drift/recent_stream.hpp"

#include <algorithm>
#include <cmath>

namespace atlas {
namespace {

constexpr size_t kRowsInStatus = 32;

/// A gap equals a gap, and a row that was scaled by another route may be rounded otherwise.
bool isSameCell(float one, float other) {
  return std::abs(one - other) <= 1e-6F || (std::isnan(one) && std::isnan(other));
}

}  // namespace

void RecentStream::zeroAbsentLabels(Opinion& pages) const {
  if (std::ranges::count(pages, kLacking) == 0) return;
  std::vector<bool> waits(pages.size());
  for (size_t age = 0; age < waiting; ++age) waits[recent().note(age).label] = true;
  for (size_t label = 0; label < pages.size(); ++label) {
    if (pages[label] == kLacking && !waits[label]) pages[label] = 0;
  }
}

Step RecentStream::status() const {
  float asked = 0;
  float right = 0;
  for (size_t age = 0; age < std::min(kRowsInStatus, recent().size()); ++age) {
    const RecentRows::Note& note = recent().note(age);
    asked += note.predicted ? 1 : 0;
    right += note.predicted == note.label ? 1 : 0;
  }
  return {.familiarity = asked > 0 ? right / asked : 0,
          .threshold = detector.settled() ? 1 - detector.changedRate() : 0};
}

bool RecentStream::reviewIsDue() const {
  // A few dozen rows chose the pages. Once those have had time to learn, more rows are asked.
  return sinceSwitch == 2 * kRowsInReview || sinceComeback == kRowsInReview;
}

size_t RecentStream::doubtfulRows() const {
  return std::min(std::max(detector.streak(), sinceComeback), waiting);
}

void RecentStream::add(ConstRow row, const RecentRows::Note& note, const Opinion& pages,
                       bool comesBack) {
  experts.learn(row, note, pages);
  ++waiting;
  ++sinceSwitch;
  // A blank page lacks every label at first.
  const bool counts = sinceComeback > 0 || (comesBack && sinceSwitch > 2 * kRowsInReview);
  sinceComeback = counts ? (sinceComeback + 1) % (kRowsInReview + 1) : 0;
}

void RecentStream::conceptChanged() {
  experts.conceptChanged();
  detector = {};
  sinceSwitch = 0;
  sinceComeback = 0;
}

void RecentStream::relabel(Relabeling labels) {
  const auto keptOf = [&](uint64_t newest) {
    const auto stays = [&](size_t age) { return labels[recent().note(age).label].has_value(); };
    return rowsWhere(std::min<uint64_t>(newest, recent().size()), stays).size();
  };
  waiting = keptOf(waiting);
  sinceSwitch = keptOf(sinceSwitch);
  experts = experts.relearned(recent().size(), labels, recent().width());
  detector = {};
}

void RecentStream::unlearn(const Batch& batch, size_t labels) {
  const Batch kept = recent().batch(0, recent().size());
  std::vector<float> weights(kept.weights.rbegin(), kept.weights.rend());
  for (size_t row = 0; row < batch.size(); ++row) {
    float left = batch.weights[row];
    for (size_t age = 0; age < weights.size() && left > 0; ++age) {
      if (recent().note(age).label != batch.labels[row] ||
          !std::ranges::equal(kept.rows[kept.size() - 1 - age], batch.rows[row], isSameCell)) {
        continue;
      }
      const float taken = std::min(left, weights[age]);
      weights[age] -= taken;
      left -= taken;
    }
  }
  experts = experts.relearned(weights.size(), replacing(0, 0, labels), recent().width(), weights);
}

void RecentStream::keepOnly(size_t rows, size_t labels) {
  experts = experts.relearned(rows, replacing(0, 0, labels), recent().width());
  if (rows == 0) conceptChanged();
}

void RecentStream::widen(size_t width, size_t labels) {
  experts = experts.relearned(recent().size(), replacing(0, 0, labels), width);
}

void RecentStream::write(Writer& out) const {
  experts.write(out);
  detector.write(out);
  out.u32(waiting);
  out.u64(sinceSwitch);
  out.u32(sinceComeback);
}

void RecentStream::read(Reader& in, size_t labels, size_t pages) {
  experts.read(in, labels);
  detector.read(in, labels);
  waiting = in.u32(std::min(recent().size(), RecentRows::capacityFor(recent().width()) - 1));
  sinceSwitch = in.counter();
  sinceComeback = in.u32(kRowsInReview);
  Reader::require(recent().size() == 0 || pages > 0);
}

}  // namespace atlas
