#include "atlas/neuron/page.hpp"

#include <algorithm>
#include <atomic>

#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr uint32_t kUsualBatches = 50;

auto placeOf(auto& entries, Label label) {
  return std::ranges::lower_bound(entries, label, {}, &Entry::label);
}

}  // namespace

std::map<Label, Rows> rowsByLabel(std::span<const Label> labels) {
  std::map<Label, Rows> groups;
  for (size_t row = 0; row < labels.size(); ++row) groups[labels[row]].push_back(row);
  return groups;
}

const Entry* Page::find(Label label) const {
  const auto place = placeOf(entries_, label);
  return place != entries_.end() && place->label() == label ? &*place : nullptr;
}

size_t Page::floats() const {
  size_t sum = 0;
  for (const Entry& entry : entries_) sum += entry.floats();
  return sum;
}

uint64_t Page::examples() const {
  uint64_t sum = 0;
  for (const Entry& entry : entries_) sum += entry.examples();
  return sum;
}

std::vector<Nearest> Page::nearestOwn(const Batch& batch) const {
  std::vector<std::pair<const Entry*, Rows>> classes;
  for (auto& [label, rows] : rowsByLabel(batch.labels)) {
    if (const Entry* entry = find(label)) classes.emplace_back(entry, std::move(rows));
  }
  std::vector<Nearest> nearest(batch.size(), {.distance = kFar});
  parallelFor(classes.size(), [&](size_t group) {
    const auto& [entry, rows] = classes[group];
    const std::vector<Nearest> found = entry->nearest(batch, rows);
    for (size_t i = 0; i < rows.size(); ++i) nearest[rows[i]] = found[i];
  });
  return nearest;
}

void Page::learn(const Settings& settings, const Batch& batch,
                 const std::vector<Nearest>& nearest) {
  touch();
  std::vector<std::pair<Label, Rows>> classes;
  for (auto& [label, rows] : rowsByLabel(batch.labels)) {
    if (find(label) == nullptr) entries_.emplace(placeOf(entries_, label), settings, label);
    classes.emplace_back(label, std::move(rows));
  }
  parallelFor(classes.size(), [&](size_t i) {
    const Rows& rows = classes[i].second;
    placeOf(entries_, classes[i].first)->learn(batch, rows, nearest);
  });
}

void Page::forget(Label label) {
  if (std::erase_if(entries_, [label](const Entry& entry) { return entry.label() == label; }) > 0)
    touch();
}

void Page::relabel(std::span<const Label> labels) {
  touch();
  for (Entry& entry : entries_) entry.relabel(labels[entry.label()]);
  std::ranges::sort(entries_, {}, &Entry::label);
}

float Page::usualFamiliarity() const {
  return familiarityCount_ == 0 ? 0 : familiaritySum_ / static_cast<float>(familiarityCount_);
}

bool Page::usualIsSettled() const { return familiarityCount_ == kUsualBatches; }

void Page::noteFamiliarity(float familiarity) {
  if (usualIsSettled()) return;
  familiaritySum_ += familiarity;
  ++familiarityCount_;
}

void Page::touch() {
  static std::atomic<uint64_t> latest = 0;
  revision_ = ++latest;
}

void Page::write(Writer& out) const {
  out.f32(familiaritySum_);
  out.u32(familiarityCount_);
  out.u32(entries_.size());
  for (const Entry& entry : entries_) {
    out.u32(entry.label());
    entry.write(out);
  }
}

Page Page::read(Reader& in, const Settings& settings, size_t labels) {
  Page page;
  page.familiaritySum_ = in.f32();
  page.familiarityCount_ = in.u32(kUsualBatches);
  for (size_t left = in.count(labels); left > 0; --left) {
    const Label label = in.u32(labels - 1);
    Reader::require(page.entries_.empty() || page.entries_.back().label() < label);
    page.entries_.emplace_back(settings, label).read(in);
  }
  return page;
}

}  // namespace atlas
