#include "atlas/following/follower.hpp"

#include <algorithm>

namespace atlas {
namespace {

constexpr size_t kRowsInStatus = 32;

std::vector<std::optional<Label>> sameLabels(size_t count) {
  std::vector<std::optional<Label>> same(count);
  for (Label label = 0; label < count; ++label) same[label] = label;
  return same;
}

}  // namespace

void Follower::muteAbsentLabels(Opinion& pages) const {
  if (std::ranges::count(pages, kLacking) == 0) return;
  std::vector<bool> waits(pages.size());
  for (size_t age = 0; age < waiting; ++age) waits[recent().note(age).label] = true;
  for (size_t label = 0; label < pages.size(); ++label) {
    if (pages[label] == kLacking && !waits[label]) pages[label] = 0;
  }
}

Step Follower::status() const {
  float asked = 0;
  float right = 0;
  for (size_t age = 0; age < std::min(kRowsInStatus, recent().size()); ++age) {
    const RecentRows::Note& note = recent().note(age);
    asked += note.said ? 1 : 0;
    right += note.said == note.label ? 1 : 0;
  }
  return {.familiarity = asked > 0 ? right / asked : 0,
          .threshold = watch.settled() ? 1 - watch.changedRate() : 0};
}

bool Follower::reviewIsDue() const {
  // A few dozen rows chose the pages. Once those have had time to learn, more rows are asked.
  return sinceTurn == 2 * kRowsInReview || sinceComeback == kRowsInReview;
}

size_t Follower::doubtfulRows() const {
  return std::min(std::max(watch.streak(), sinceComeback), waiting);
}

void Follower::add(ConstRow row, const RecentRows::Note& note, const Opinion& pages,
                   bool comesBack) {
  experts.learn(row, note, pages);
  ++waiting;
  ++sinceTurn;
  // A blank page lacks every label at first.
  const bool counts = sinceComeback > 0 || (comesBack && sinceTurn > 2 * kRowsInReview);
  sinceComeback = counts ? (sinceComeback + 1) % (kRowsInReview + 1) : 0;
}

void Follower::turnPages() {
  experts.turnPages();
  watch = {};
  sinceTurn = 0;
  sinceComeback = 0;
}

void Follower::relabel(std::span<const std::optional<Label>> labels) {
  const auto keptOf = [&](uint64_t newest) {
    const auto stays = [&](size_t age) { return labels[recent().note(age).label].has_value(); };
    return rowsWhere(std::min<uint64_t>(newest, recent().size()), stays).size();
  };
  waiting = keptOf(waiting);
  sinceTurn = keptOf(sinceTurn);
  experts = experts.relearned(recent().size(), labels, recent().width());
  watch = {};
}

void Follower::replace(Label label, std::optional<Label> with, size_t labels) {
  std::vector<std::optional<Label>> replaced = sameLabels(labels);
  replaced[label] = with;
  relabel(replaced);
}

void Follower::keepOnly(size_t rows, size_t labels) {
  experts = experts.relearned(rows, sameLabels(labels), recent().width());
  if (rows == 0) turnPages();
}

void Follower::widen(size_t width, size_t labels) {
  experts = experts.relearned(recent().size(), sameLabels(labels), width);
}

void Follower::write(Writer& out, const Atlas& atlas) const {
  meanings.write(out, atlas);
  experts.write(out);
  watch.write(out);
  out.u32(waiting);
  out.u64(sinceTurn);
  out.u32(sinceComeback);
}

void Follower::read(Reader& in, const Atlas& atlas) {
  meanings.read(in, atlas);
  experts.read(in, atlas.labels->size());
  watch.read(in, atlas.labels->size());
  waiting = in.u32(std::min(recent().size(), RecentRows::capacityFor(recent().width()) - 1));
  sinceTurn = in.counter();
  sinceComeback = in.u32(kRowsInReview);
  Reader::require(recent().size() == 0 || !atlas.pages->empty());
}

}  // namespace atlas
