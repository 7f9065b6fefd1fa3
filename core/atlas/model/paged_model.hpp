#pragma once

#include <set>

#include "atlas/input/example_queue.hpp"
#include "atlas/limits.hpp"
#include "atlas/model/contradictions.hpp"
#include "atlas/model/model.hpp"
#include "atlas/model/page.hpp"
#include "atlas/model/place.hpp"

namespace atlas {

class Shortlist;

/// All of a `Model` but its evidence, for one that keeps an entry of this `Kind` for each class on
/// each page: the pages, the examples that wait for them, the budget, edits and the file.
///
/// It learns a window of examples at a time, so that the caller's batches do not matter, and opens
/// a page only when it is told to.
template <typename Kind>
class PagedModel : public Model {
 public:
  using Shape = Kind::Shape;
  using Pages = CopyOnWrite<std::vector<Page<Kind>>, Shortlist>;

  /// `shape.width` is the length of a row, and `shape.floats()` the size of a full entry.
  explicit PagedModel(const Shape& shape, ColumnUnits units = ColumnUnits::shared)
      : shape_(shape), contradictions_(units) {}

  const Shape& shape() const { return shape_; }
  const Pages& allPages() const { return pages_; }
  const Page<Kind>& page(size_t index) const { return (*pages_)[index]; }
  const Page<Kind>& currentPage() const { return page(current_); }
  const ExampleQueue& waiting() const { return waiting_; }
  /// The waiting examples as a page of their own. `earlier` is null, or a model that this extends.
  const Page<Kind>& waitingPage(const PagedModel* earlier = nullptr) const {
    return waitingPage_.get([&] {
      Page<Kind> made = earlier != nullptr ? earlier->waitingPage() : Page<Kind>();
      const size_t known = earlier != nullptr ? earlier->waiting_.size() : 0;
      // Only the classes that have gained an example are learned again.
      const Batch latest = waiting_.range(known, waiting_.size() - known);
      for (const Label label : latest.labels) made.forget(label);
      made.learn(shape_, known == 0 ? latest : waiting_.withLabels(latest.labels));
      return made;
    });
  }
  /// The newest page that has the label.
  std::optional<size_t> pageWith(Label label) const {
    for (size_t after = pages(); after > 0; --after) {
      if (page(after - 1).find(label) != nullptr) return after - 1;
    }
    return std::nullopt;
  }
  /// Whether the budget and the limit on pages allow a new page with these labels.
  bool hasRoomForPage(std::span<const Label> wanted) const {
    const auto onSomePage = [this](Label label) { return pageWith(label).has_value(); };
    const std::set<Label> distinct(wanted.begin(), wanted.end());
    return pages() < kMostPages && hasRoomFor(std::ranges::count_if(distinct, onSomePage));
  }

  Step learn(Batch batch, std::vector<Label>& contradicted) override {
    if (pages() == 0) addPage();
    contradictions_.observe(*this, currentPage().entries().size(), batch, contradicted);
    return add(std::move(batch));
  }
  Step learnOnOpenPage(Batch batch) override {
    teach(current_, batch, [&](size_t page, const Batch& part, const Rows& /*rows*/) {
      pages_.edit()[page].learn(shape_, part);
    });
    return status();
  }
  Step open(size_t page, size_t /*entries*/) override {
    // What waits may open a page too, so a number that the caller chose is taken first.
    if (page == pages()) addPage();
    Step step = flush();
    current_ = page == kNewPage ? addPage() : page;
    return step;
  }
  Step flush() override {
    contradictions_.clear();  // The next rows come from elsewhere, and deserve a closer look.
    return learnWaiting(true);
  }
  Step status() const override { return {.page = current_, .familiarity = 1}; }

  void relabel(Relabeling labels) override {
    for (Page<Kind>& each : pages_.edit()) each.relabel(labels);
    waiting_.relabel(labels);
    contradictions_.clear();
    moveShared([&](Place place) -> std::optional<Place> {
      if (const std::optional<Label> label = labels[place.label]) return Place{place.page, *label};
      return std::nullopt;
    });
  }
  /// Where a page has both, `from` moves to a new page: one entry for both would fit each worse.
  void join(Label from, Label into) override {
    Rows homes(pages());
    for (size_t index = 0; index < homes.size(); ++index) {
      if (page(index).find(from) == nullptr) continue;
      homes[index] = page(index).find(into) == nullptr ? index : addPage();
      pages_.edit()[homes[index]].insert(Kind(*page(index).find(from)), into);
      pages_.edit()[index].forget(from);
    }
    waiting_.relabel(replacing(from, into, classes()));
    moveShared([&](Place at) { return at.label == from ? Place{homes[at.page], into} : at; });
  }
  void removePage(size_t page) override {
    if (page == current_) flush();  // What waits is most likely this page's, and must go too.
    std::vector<Page<Kind>>& all = pages_.edit();
    all.erase(all.begin() + static_cast<ptrdiff_t>(page));
    if (current_ >= page && current_ > 0) --current_;
    moveShared([page](Place place) -> std::optional<Place> {
      if (place.page == page) return std::nullopt;
      return Place{place.page - (place.page > page ? 1 : 0), place.label};
    });
  }
  std::vector<bool> unlearn(const Batch& batch) override {
    if constexpr (requires(Kind kind) { kind.unlearn(ConstRow(), 1.0F); }) {
      learnWaiting(true);
      std::vector<bool> found(batch.size());
      for (size_t row = 0; row < batch.size(); ++row) {
        for (size_t after = pages(); after > 0 && !found[row]; --after) {
          Page<Kind>& page = pages_.edit()[after - 1];
          found[row] = page.unlearn(batch.labels[row], batch.rows[row], batch.weights[row]);
        }
      }
      return found;
    } else {
      return Model::unlearn(batch);
    }
  }
  void merge(const Model& other) override {
    checkPageCount(pages() + other.pages());
    const std::vector<Page<Kind>>& theirs = *static_cast<const PagedModel&>(other).pages_;
    std::ranges::copy(theirs, std::back_inserter(pages_.edit()));
  }

  Footprint footprint() const override {
    return {shape_.floats(), uint64_t{kWindowSize} * shape_.width};
  }
  size_t pages() const final { return pages_->size(); }
  size_t openPage() const final { return current_; }
  std::vector<Label> labelsOn(size_t index) const final {
    std::vector<Label> labels;
    for (const Kind& each : page(index).entries()) labels.push_back(each.label());
    return labels;
  }
  const Entry* entry(size_t index, Label label) const final { return page(index).find(label); }
  const Entry* waitingEntry(Label label) const final { return waitingPage().find(label); }
  std::vector<Label> waitingLabels() const override { return waiting_.labels(); }
  size_t floats() const override {
    size_t sum = waiting_.floats();
    for (const Page<Kind>& each : *pages_) {
      for (const Kind& own : each.entries()) sum += own.floats();
    }
    return sum;
  }
  bool extends(const Model& earlier) const override {
    const auto& same = static_cast<const PagedModel&>(earlier);
    return pages_.sharesWith(same.pages_) && waiting_.continues(same.waiting_);
  }

  void write(Writer& out) const override {
    out.section("pages", [this](Writer& part) {
      part.u32(pages());
      part.u32(current_);
      for (const Page<Kind>& each : *pages_) each.write(part);
    });
    writeShared(out);
    out.section("forking", [this](Writer& part) { writeWaiting(part); });
  }
  void read(Reader& in) override {
    const size_t count = in.section("pages").count(kMostPages);
    current_ = in.u32(std::max<size_t>(count, 1) - 1);
    while (pages() < count) pages_.edit().emplace_back().read(in, shape_, classes());
    readShared(in);
    waiting_ = ExampleQueue(readWaiting(in.section("forking")));
  }

 protected:
  /// Lets the rows wait, and learns those that are due.
  virtual Step add(Batch batch) {
    waiting_.pushBack(std::move(batch));
    return learnWaiting(false);
  }
  /// With `all`, no more rows will come.
  virtual Step learnWaiting(bool all) {
    while (waiting_.size() >= (all ? 1 : kWindowSize)) {
      learnOnOpenPage(waiting_.popFront(std::min(waiting_.size(), kWindowSize)));
    }
    return status();
  }
  /// Called once an edit has moved or dropped entries, for what is kept of them beside the pages.
  virtual void moveShared(const Moves& /*moves*/) {}
  /// The sections of what belongs to no page.
  virtual void writeShared(Writer& /*out*/) const {}
  virtual void readShared(Reader& /*in*/) {}
  virtual void writeWaiting(Writer& out) const { waiting_.all().write(out); }
  virtual Batch readWaiting(Reader& in) {
    return Batch::read(in, pages() == 0 ? 0 : kWindowSize - 1, shape_.width, classes());
  }

  size_t addPage() {
    checkPageCount(pages() + 1);
    pages_.edit().emplace_back();
    return pages() - 1;
  }
  /// Calls learn(page, part, its rows in `batch`) as the budget allows: a class that there is no
  /// room for on `wanted` goes to the newest page that already has it.
  template <typename Learn>
  void teach(size_t wanted, const Batch& batch, const Learn& learn) {
    if (budget().floats == 0) return learn(wanted, batch, rowsBetween(0, batch.size()));
    Rows kept;
    size_t added = 0;
    for (const auto& [label, rows] : rowsByLabel(batch.labels)) {
      const std::optional<size_t> home = pageWith(label);
      if (home && page(wanted).find(label) == nullptr && !hasRoomFor(++added)) {
        learn(*home, batch.select(rows), rows);
      } else {
        kept.insert(kept.end(), rows.begin(), rows.end());
      }
    }
    std::ranges::sort(kept);
    if (!kept.empty()) learn(wanted, batch.select(kept), kept);
  }

  Shape shape_;
  Pages pages_;
  size_t current_ = 0;
  ExampleQueue waiting_;

 private:
  Contradictions contradictions_;
  Lazy<Page<Kind>> waitingPage_;
};

}  // namespace atlas
