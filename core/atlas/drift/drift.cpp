// The concepts as one model: what they hold, their edits and their file.
#include "atlas/drift/drift.hpp"

#include "atlas/limits.hpp"

namespace atlas {
namespace {

std::string folderOfConcept(size_t index) { return "concept " + std::to_string(index) + "/"; }

}  // namespace

Drift::Drift(Polymorphic<Model> blank, size_t width, ColumnUnits units)
    : blank_(std::move(blank)), concepts_{Concept(blank_, {}, {})}, stream_(width, units) {}

Concept Drift::usable(size_t index) const {
  Concept copy = concepts_[index];
  if (index > 0) copy.edit([this](Model& model) { model.copySharedFrom(*active().model()); });
  return copy;
}

const AnyModel& Drift::afterFlush() const {
  return afterFlush_.get([this] {
    Drift copy = *this;
    copy.flush();
    return AnyModel(std::move(copy));
  });
}

size_t Drift::conceptOf(size_t page) const {
  const auto holds = [page](const Concept& each) { return each.ownPage(page).has_value(); };
  return std::ranges::find_if(concepts_, holds) - concepts_.begin();
}

bool Drift::onSomePage(Label label) const {
  return std::ranges::any_of(
      concepts_, [label](const Concept& each) { return each.ownLabel(label).has_value(); });
}

size_t Drift::pages() const {
  size_t sum = 0;
  for (const Concept& each : concepts_) sum += each.pages().size();
  return sum;
}

size_t Drift::openPage() const {
  return active().pages().empty() ? 0 : active().pages()[active().model()->openPage()];
}

std::vector<Label> Drift::labelsOn(size_t page) const {
  const Concept& holder = concepts_[conceptOf(page)];
  std::vector<Label> labels = holder.model()->labelsOn(holder.ownPage(page).value_or(0));
  for (Label& label : labels) label = holder.labels()[label];
  return labels;
}

const Entry* Drift::entry(size_t page, Label label) const {
  const Concept& holder = concepts_[conceptOf(page)];
  const std::optional<Label> own = holder.ownLabel(label);
  return own ? holder.model()->entry(holder.ownPage(page).value_or(0), *own) : nullptr;
}

const Entry* Drift::waitingEntry(Label label) const {
  return flushed() ? nullptr : afterFlush()->entry(afterFlush()->openPage(), label);
}

std::vector<Label> Drift::waitingLabels() const {
  std::vector<Label> labels(stream_.waiting);
  for (size_t age = 0; age < labels.size(); ++age) labels[age] = stream_.recent().note(age).label;
  return labels;
}

size_t Drift::floats() const {
  size_t sum = stream_.experts.floats();
  for (const Concept& each : concepts_) sum += each.model()->floats();
  return sum;
}

void Drift::eachKeptRow(const std::function<void(ConstRow)>& visit) const {
  for (const Concept& each : concepts_) each.model()->eachKeptRow(visit);
  const Batch recent = stream_.recent().batch(0, stream_.recent().size());
  for (size_t row = 0; row < recent.size(); ++row) visit(recent.rows[row]);
}

Footprint Drift::footprint() const {
  const size_t width = stream_.recent().width();
  const Footprint wrapped = blank_->footprint();
  return {wrapped.perEntry + Experts::floatsPerClass(width), Experts::mostFloats(width),
          wrapped.shared};
}

void Drift::editAll(const std::function<void(Model&)>& change) {
  for (Concept& each : concepts_) each.edit(change);
  Polymorphic<Model> draft = blank_.draft();
  change(*draft);
  blank_.commit(std::move(draft));
}

/// Stored concepts go before the active one lacks room, so each may plan with the whole.
void Drift::setBudget(const Budget& budget) {
  Model::setBudget(budget);
  editAll([&](Model& model) { model.setBudget(budget); });
}

void Drift::reorderColumns(std::span<const size_t> order) {
  editAll([order](Model& model) { model.reorderColumns(order); });
  stream_.widen(order.size(), classes());
}

void Drift::relabel(Relabeling labels) {
  // Which rows wait depends on all that came, and so would be a trace of a forgotten label.
  const auto goes = [&](size_t label) { return !labels[label] && hasSeen(label); };
  const bool forgets = !rowsWhere(labels.size(), goes).empty();
  if (forgets && hasRoomFor(stream_.waiting)) {
    learnDue(0);
    learnWaiting(0);
  }
  for (Concept& each : concepts_) {
    each.relabel(labels);
    if (forgets && !each.model()->flushed()) each.edit([](Model& model) { model.flush(); });
  }
  stream_.relabel(labels);
  if (forgets) refitSharedOfActive();
}

void Drift::refitSharedOfActive() {
  concepts_.front().edit([](Model& model) { model.refitShared(); });
}

void Drift::join(Label from, Label into) {
  for (Concept& each : concepts_) each.join(from, into, pages());
  checkPageCount(pages());
  stream_.relabel(replacing(from, into, classes()));
}

void Drift::removePage(size_t page) {
  if (page == openPage()) stream_.waiting = 0;  // What waits is most likely this page's.
  // Any recent row may have been the page's, but for those that came while it was stored.
  const size_t index = conceptOf(page);
  const uint64_t kept = std::max<uint64_t>(index > 0 ? stream_.sinceSwitch : 0, stream_.waiting);
  stream_.keepOnly(std::min<uint64_t>(kept, stream_.recent().size()), classes());
  // A concept goes with its last page.
  if (concepts_[index].pages().size() == 1 && concepts_.size() > 1) {
    if (index == 0) activate(1);
    concepts_.erase(concepts_.begin() + static_cast<ptrdiff_t>(std::max<size_t>(index, 1)));
  }
  for (Concept& each : concepts_) each.removePage(page);
  refitSharedOfActive();
}

/// A concept may have begun as a copy of another, so each gives the rows up.
std::vector<bool> Drift::unlearn(const Batch& batch) {
  learnWaiting(0);
  std::vector<bool> found(batch.size());
  for (Concept& each : concepts_) {
    const Rows rows = rowsWhere(
        batch.size(), [&](size_t row) { return each.ownLabel(batch.labels[row]).has_value(); });
    Batch own = batch.select(rows);
    for (Label& label : own.labels) label = each.ownLabel(label).value_or(0);
    each.edit([&](Model& model) {
      const std::vector<bool> had = model.unlearn(own);
      for (size_t i = 0; i < rows.size(); ++i) found[rows[i]] = found[rows[i]] || had[i];
    });
  }
  stream_.unlearn(batch, classes());
  return found;
}

std::vector<double> Drift::priors() const {
  if (active().labels().empty()) return Model::priors();
  const std::vector<double> own = active().model()->priors();
  std::vector<double> all(classes(), std::ranges::min(own));
  for (size_t label = 0; label < own.size(); ++label) all[active().labels()[label]] = own[label];
  return all;
}

/// Two streams have no common order, so only their pages are kept. Those that are active there
/// are active here.
void Drift::merge(const Model& other) {
  checkPageCount(pages() + other.pages());
  std::vector<Concept> theirs = static_cast<const Drift&>(other).concepts_;
  for (Concept& each : theirs) {
    each.shiftPages(pages());
    each.edit([this](Model& model) { model.setBudget(budget()); });
  }
  stream_.keepOnly(0, 0);
  Rows folded = concepts_.front().merge(theirs.front());
  concepts_.insert(concepts_.end(), theirs.begin() + 1, theirs.end());
  dropPages(std::move(folded));
}

void Drift::write(Writer& out) const {
  out.section("follow", [this](Writer& part) {
    part.u32(pages());
    for (size_t page = 0; page < pages(); ++page) part.u32(conceptOf(page));
    for (const Concept& each : concepts_) {
      part.u32(each.labels().size());
      for (const Label label : each.labels()) part.u32(label);
    }
    stream_.write(part);
  });
  for (size_t index = 0; index < concepts_.size(); ++index) {
    out.within(folderOfConcept(index), [&](Writer& own) { concepts_[index].model()->write(own); });
  }
}

std::vector<Rows> Drift::readPagesOfConcepts(Reader& in, size_t pages) {
  std::vector<Rows> all(1);
  for (size_t page = 0; page < pages; ++page) {
    const size_t index = in.u32(pages - 1);
    all.resize(std::max(all.size(), index + 1));
    all[index].push_back(page);
  }
  Reader::require(pages == 0 || std::ranges::none_of(all, &Rows::empty));
  return all;
}

void Drift::read(Reader& in) {
  const size_t count = in.section("follow").count(kMostPages);
  const std::vector<Rows> pagesOf = readPagesOfConcepts(in, count);
  std::vector<std::vector<Label>> labelsOf(pagesOf.size());
  for (std::vector<Label>& labels : labelsOf) {
    for (size_t left = in.count(classes()); left > 0; --left) {
      const Label label = in.u32(classes() - 1);
      Reader::require(labels.empty() || labels.back() < label);
      labels.push_back(label);
    }
  }
  stream_.read(in, classes(), count);
  concepts_.clear();
  for (size_t index = 0; index < pagesOf.size(); ++index) {
    Polymorphic<Model> model = blank_.draft();
    model->setClasses(labelsOf[index].size());
    in.within(folderOfConcept(index), [&] { model->read(in); });
    const std::vector<bool> used = model->labelsOnPages();
    Reader::require(model->pages() == pagesOf[index].size() && model->waitingLabels().empty() &&
                    std::count(used.begin(), used.end(), false) == 0);
    concepts_.emplace_back(AnyModel(std::move(model)), pagesOf[index], labelsOf[index]);
  }
}

void Drift::readVersion2(Reader& in, const std::function<void()>& readMore) {
  Polymorphic<Model> model = blank_.draft();
  model->setClasses(classes());
  model->read(in);
  Reader::require(model->waitingLabels().empty());
  const size_t count = model->pages();
  const size_t open = model->openPage();
  std::vector<Label> labels(classes());
  std::iota(labels.begin(), labels.end(), 0);
  const Concept whole(AnyModel(std::move(model)), rowsBetween(0, count), labels);
  concepts_.clear();
  for (const Rows& own : readPagesOfConcepts(in.section("follow"), count)) {
    Concept part = whole;
    for (size_t page = count; page-- > 0;) {
      if (!std::ranges::binary_search(own, page)) part.removePage(page);
    }
    part = Concept(part.model(), own, part.labels());
    part.edit(
        [&](Model& each) { each.copySharedFrom(concepts_.empty() ? *whole.model() : *blank_); });
    if (part.examples() > 0) readMore();
    concepts_.push_back(std::move(part));
  }
  Reader::require(count == 0 || (active().ownPage(open) && openPage() == open));
  stream_.read(in, classes(), count);
}

}  // namespace atlas
