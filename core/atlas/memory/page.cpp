#include "atlas/memory/page.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/threads.hpp"

namespace atlas {
namespace {

constexpr uint32_t kUsualBatches = 50;

auto placeOf(auto& entries, Label label) {
  return std::ranges::lower_bound(entries, label, {}, &Entry::label);
}

/// The largest first, so that no thread is left with a long task at the end.
std::vector<std::pair<Label, Rows>> tasksFor(const Batch& batch) {
  std::vector<std::pair<Label, Rows>> classes = rowsByLabel(batch.labels);
  if (threads() > 1)
    std::ranges::sort(classes, std::greater(), [](const auto& each) { return each.second.size(); });
  return classes;
}

}  // namespace

const Entry* Page::find(Label label) const {
  const auto place = placeOf(*entries_, label);
  return place != entries_->end() && place->label() == label ? &*place : nullptr;
}

size_t Page::floats() const {
  size_t sum = 0;
  for (const Entry& entry : entries()) sum += entry.floats();
  return sum;
}

uint64_t Page::examples() const {
  uint64_t sum = 0;
  for (const Entry& entry : entries()) sum += entry.examples();
  return sum;
}

std::vector<Nearest> Page::nearestOwn(const Batch& batch) const {
  std::vector<std::pair<const Entry*, Rows>> classes;
  for (auto& [label, rows] : tasksFor(batch)) {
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

void Page::learn(const EntryShape& shape, const Batch& batch, const std::vector<Nearest>& nearest) {
  std::vector<Entry>& entries = entries_.edit();
  const std::vector<std::pair<Label, Rows>> classes = tasksFor(batch);
  for (const auto& [label, rows] : classes) {
    if (find(label) == nullptr) entries.emplace(placeOf(entries, label), shape, label);
  }
  parallelFor(classes.size(), [&](size_t i) {
    placeOf(entries, classes[i].first)->learn(batch, classes[i].second, nearest);
  });
}

void Page::insert(Entry entry) {
  std::vector<Entry>& entries = entries_.edit();
  const auto place = placeOf(entries, entry.label());
  entries.insert(place, std::move(entry));
}

void Page::forget(Label label) {
  if (find(label) == nullptr) return;
  std::vector<Entry>& entries = entries_.edit();
  entries.erase(placeOf(entries, label));
}

void Page::relabel(std::span<const Label> labels) {
  std::vector<Entry>& entries = entries_.edit();
  for (Entry& entry : entries) entry.relabel(labels[entry.label()]);
  std::ranges::sort(entries, {}, &Entry::label);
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

void Page::write(Writer& out) const {
  out.f32(familiaritySum_);
  out.u32(familiarityCount_);
  out.u32(entries().size());
  for (const Entry& entry : entries()) {
    out.u32(entry.label());
    entry.write(out);
  }
}

Page Page::read(Reader& in, const EntryShape& shape, size_t labels) {
  Page page;
  page.familiaritySum_ = in.f32();
  page.familiarityCount_ = in.u32(kUsualBatches);
  for (size_t left = in.count(labels); left > 0; --left) {
    const Label label = in.u32(labels - 1);
    Reader::require(page.entries().empty() || page.entries().back().label() < label);
    page.entries_.edit().emplace_back(shape, label).read(in, shape.width);
  }
  return page;
}

}  // namespace atlas
