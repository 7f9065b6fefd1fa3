#include "atlas/drift/recent_stream.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/limits.hpp"
#include "atlas/model/very_row.hpp"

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
  return std::min(std::max({detector.streak(), sinceComeback, size_t{1}}), waiting);
}

std::optional<Label> RecentStream::lessonOn(ConstRow row) const {
  const uint64_t rows = detector.suspicious() ? detector.streak() + 1 : lessons.clock();
  return lessons.find(fingerprintOf(row), lessons.clock() - std::min(rows, lessons.clock()),
                      experts.usualWeight() / 4);
}

void RecentStream::testFirstRun(const Experts::Reading& reading, Label label) {
  const ConstRow vote = Experts::agelessVote(reading);
  Opinion others(vote.begin(), vote.end());
  others[label] = 0;
  const Label rival = std::ranges::max_element(others) - others.begin();
  float own = 0;
  float theirs = 0;
  for (size_t age = 0; age < recent().size(); ++age) {
    const RecentRows::Note& note = recent().note(age);
    if (note.label == label) {
      own += note.weight;
    } else if (note.label == rival || others[rival] == 0) {
      theirs += note.weight;
    }
  }
  if (theirs > 0) firstRun.test(vote[label] / (vote[label] + others[rival]), own / (own + theirs));
}

bool RecentStream::addIfRepeat(ConstRow row, Label label, float weight) {
  if (waiting == 0 || recent().note(0).label != label ||
      recent().note(0).weight + weight > kLargestWeight || !recent().newestIs(row)) {
    return false;
  }
  experts.addToNewest(weight);
  lessons.addWeight(fingerprintOf(row), label, weight);
  return true;
}

void RecentStream::add(ConstRow row, const RecentRows::Note& note, const Experts::Reading& reading,
                       bool surprising, bool comesBack) {
  experts.learn(row, note, reading, !firstRun.isUnderWay());
  lessons.add(fingerprintOf(row), note.label, note.weight, surprising);
  ++waiting;
  ++sinceSwitch;
  // A blank page lacks every label at first.
  const bool counts = sinceComeback > 0 || (comesBack && sinceSwitch > 2 * kRowsInReview);
  sinceComeback = counts ? (sinceComeback + 1) % (kRowsInReview + 1) : 0;
}

void RecentStream::conceptChanged(size_t rows, std::span<const Label> upheld) {
  lessons.keepAfter(lessons.clock() - std::min<uint64_t>(rows, lessons.clock()), upheld,
                    experts.usualWeight() / 2);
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
  lessons.relabel(labels);
  detector = {};
  if (std::ranges::count(labels, std::optional<Label>()) > 0) firstRun = {};
}

void RecentStream::unlearn(const Batch& batch, size_t labels) {
  const Batch kept = recent().batch(0, recent().size());
  std::vector<float> weights(kept.weights.rbegin(), kept.weights.rend());
  for (size_t row = 0; row < batch.size(); ++row) {
    float left = batch.weights[row];
    lessons.addWeight(fingerprintOf(batch.rows[row]), batch.labels[row], -left);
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
  lessons.keepAfter(lessons.clock() - std::min<uint64_t>(rows, lessons.clock()));
  if (rows > 0) return;
  conceptChanged(0);
  firstRun = {};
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
  lessons.write(out);
  firstRun.write(out);
}

void RecentStream::read(Reader& in, size_t labels, size_t pages) {
  experts.read(in, labels);
  detector.read(in, labels);
  waiting = in.u32(std::min(recent().size(), RecentRows::capacityFor(recent().width()) - 1));
  sinceSwitch = in.counter();
  sinceComeback = in.u32(kRowsInReview);
  Reader::require(recent().size() == 0 || pages > 0);
  if (in.version() == 2) return;
  lessons.read(in, labels);
  firstRun.read(in);
}

}  // namespace atlas
