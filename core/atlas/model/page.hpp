#pragma once

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/model/entry.hpp"
#include "atlas/values/copy_on_write.hpp"

namespace atlas {

struct PageCache;

/// One world: an entry for each class that was seen in it, in the order of the labels. Copying
/// one is cheap.
///
/// `Kind` is an `Entry` that is made from a `Kind::Shape`, and has `learn(batch, rows)` and
/// `read(reader, shape)`. One that keeps examples may also have `unlearn(row, weight)`, which
/// returns how many of its `examples()` have gone, or nothing if it does not keep that row.
template <typename Kind>
class Page {
 public:
  using Shape = Kind::Shape;

  std::span<const Kind> entries() const { return *entries_; }
  /// Null if the page has not seen the label.
  const Kind* find(Label label) const {
    const auto place = placeOf(*entries_, label);
    return place != entries_->end() && place->label() == label ? &*place : nullptr;
  }
  uint64_t examples() const {
    uint64_t sum = 0;
    for (const Kind& entry : entries()) sum += entry.examples();
    return sum;
  }
  /// What scoring has derived from the entries. It is dropped when they change.
  template <typename Make>
  const PageCache& cache(const Make& make) const {
    return entries_.cache(make);
  }

  /// `hints` go on to each entry's `learn`.
  void learn(const Shape& shape, const Batch& batch, const auto&... hints) {
    const std::vector<std::pair<Label, Rows>> classes = tasksByLabel(batch.labels);
    for (const auto& [label, rows] : classes) {
      if (find(label) == nullptr) insert(Kind(shape), label);
    }
    std::vector<Kind>& all = entries_.edit();
    parallelFor(classes.size(), [&](size_t i) {
      Kind& entry = *placeOf(all, classes[i].first);
      entry.learn(batch, classes[i].second, hints...);
      entry.examples_ += classes[i].second.size();
    });
  }
  /// False if the class does not keep that row. An entry goes with its last example.
  bool unlearn(Label label, ConstRow row, float weight) {
    if (find(label) == nullptr) return false;
    Kind& entry = *placeOf(entries_.edit(), label);
    const std::optional<uint64_t> gone = entry.unlearn(row, weight);
    entry.examples_ -= std::min(gone.value_or(0), entry.examples_);
    if (entry.examples_ == 0) forget(label);
    return gone.has_value();
  }
  /// For a kind that has `merge(entry)`.
  void merge(const Page& other) {
    for (const Kind& theirs : other.entries()) {
      if (find(theirs.label()) == nullptr) {
        insert(theirs, theirs.label());
      } else {
        placeOf(entries_.edit(), theirs.label())->merge(theirs);
        addExamples(theirs.label(), theirs.examples());
      }
    }
  }
  /// The page must have the label.
  void addExamples(Label label, uint64_t count) {
    uint64_t& examples = placeOf(entries_.edit(), label)->examples_;
    examples = addCounts(examples, count);
  }
  /// The page must not have the label yet.
  void insert(Kind entry, Label label) {
    entry.label_ = label;
    std::vector<Kind>& all = entries_.edit();
    all.insert(placeOf(all, label), std::move(entry));
  }
  void forget(Label label) {
    if (find(label) == nullptr) return;
    std::vector<Kind>& all = entries_.edit();
    all.erase(placeOf(all, label));
  }
  void relabel(Relabeling labels) {
    std::vector<Kind>& all = entries_.edit();
    std::erase_if(all, [&](const Kind& entry) { return !labels[entry.label()]; });
    for (Kind& entry : all) entry.label_ = labels[entry.label()].value_or(0);
    std::ranges::sort(all, {}, &Kind::label);
  }
  std::span<Kind> edit() { return entries_.edit(); }

  /// For a fork rule: the mean familiarity of the page's first 50 batches, or 0 before any.
  float usualFamiliarity() const {
    return familiarityCount_ == 0 ? 0 : familiaritySum_ / static_cast<float>(familiarityCount_);
  }
  bool usualIsSettled() const { return familiarityCount_ == kUsualBatches; }
  void noteFamiliarity(float familiarity) {
    if (usualIsSettled()) return;
    familiaritySum_ += familiarity;
    ++familiarityCount_;
  }

  void write(Writer& out) const {
    out.f32(familiaritySum_);
    out.u32(familiarityCount_);
    out.u32(entries().size());
    for (const Kind& entry : entries()) {
      out.u32(entry.label());
      out.u64(entry.examples());
      entry.write(out);
    }
  }
  void read(Reader& in, const Shape& shape, size_t labels) {
    familiaritySum_ = in.f32();
    familiarityCount_ = in.u32(kUsualBatches);
    for (size_t left = in.count(labels); left > 0; --left) {
      const Label label = in.u32(labels - 1);
      Reader::require(entries().empty() || entries().back().label() < label);
      Kind& entry = entries_.edit().emplace_back(shape);
      entry.label_ = label;
      entry.examples_ = in.u64();
      Reader::require(entry.examples_ > 0);
      entry.read(in, shape);
    }
  }

 private:
  static constexpr uint32_t kUsualBatches = 50;

  static auto placeOf(auto& all, Label label) {
    return std::ranges::lower_bound(all, label, {}, &Kind::label);
  }

  CopyOnWrite<std::vector<Kind>, PageCache> entries_;
  float familiaritySum_ = 0;
  uint32_t familiarityCount_ = 0;
};

}  // namespace atlas
