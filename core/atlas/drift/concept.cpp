#include "atlas/drift/concept.hpp"

#include <set>

namespace atlas {
namespace {

template <typename T>
std::optional<T> placeIn(const std::vector<T>& sorted, T value) {
  const auto place = std::ranges::lower_bound(sorted, value);
  if (place == sorted.end() || *place != value) return std::nullopt;
  return static_cast<T>(place - sorted.begin());
}

}  // namespace

Concept::Concept(AnyModel model, Rows pages, std::vector<Label> labels)
    : model_(std::move(model)), pages_(std::move(pages)), labels_(std::move(labels)) {
  count();
}

std::optional<size_t> Concept::ownPage(size_t page) const { return placeIn(pages_, page); }

std::optional<Label> Concept::ownLabel(Label label) const { return placeIn(labels_, label); }

uint64_t Concept::examplesOf(Label label) const {
  const std::optional<Label> own = ownLabel(label);
  return own ? counts_->byOwnLabel[*own] : 0;
}

void Concept::count() {
  Counts counts{std::vector<uint64_t>(labels_.size())};
  for (size_t page = 0; page < pages_.size(); ++page) {
    for (const Label label : model_->labelsOn(page)) {
      const uint64_t examples = model_->entry(page, label)->examples();
      counts.byOwnLabel[label] += examples;
      counts.all += examples;
      if (page != model_->openPage()) continue;
      counts.open += examples;
      ++counts.openClasses;
    }
  }
  counts_ = CopyOnWrite(std::move(counts));
}

void Concept::edit(const std::function<void(Model&)>& change) {
  Polymorphic<Model> draft = model_.draft();
  change(*draft);
  const std::vector<bool> used = draft->labelsOnPages();
  std::vector<Label> kept =
      pick(labels_, rowsWhere(used.size(), [&](size_t i) { return used[i]; }));
  if (kept.size() < labels_.size()) adopt(*draft, std::move(kept), {});
  model_.commit(std::move(draft));
  count();
}

void Concept::adopt(Model& model, std::vector<Label> sorted, Relabeling labels) {
  std::vector<std::optional<Label>> own;
  bool moves = false;
  for (const Label label : labels_) {
    const std::optional<Label> becomes = labels.empty() ? label : labels[label];
    own.push_back(becomes ? placeIn(sorted, *becomes) : std::nullopt);
    moves = moves || own.back() != own.size() - 1;
  }
  if (moves) model.relabel(own);
  model.setClasses(sorted.size());
  labels_ = std::move(sorted);
}

void Concept::addLabels(Model& model, std::span<const Label> more) {
  std::set<Label> all(labels_.begin(), labels_.end());
  all.insert(more.begin(), more.end());
  adopt(model, {all.begin(), all.end()}, {});
}

Step Concept::learn(Batch batch) {
  Step step;
  edit([&](Model& model) {
    addLabels(model, batch.labels);
    for (Label& label : batch.labels) label = ownLabel(label).value_or(0);
    step = model.learnOnOpenPage(std::move(batch));
  });
  return step;
}

void Concept::open(size_t page) {
  const size_t own = ownPage(page).value_or(0);
  if (own != model_->openPage()) edit([own](Model& model) { model.open(own, 0); });
}

void Concept::addPage(size_t page) {
  pages_.push_back(page);
  edit([](Model& model) { model.open(Model::kNewPage, 0); });
}

void Concept::removePage(size_t page) {
  const std::optional<size_t> own = ownPage(page);
  std::erase(pages_, page);
  for (size_t& later : pages_) later -= later > page ? 1 : 0;
  if (own) edit([&](Model& model) { model.removePage(*own); });
}

void Concept::shiftPages(size_t by) {
  for (size_t& page : pages_) page += by;
}

void Concept::relabel(Relabeling labels) {
  std::vector<Label> sorted;
  for (const Label label : labels_) {
    if (const std::optional<Label> becomes = labels[label]) sorted.push_back(*becomes);
  }
  std::ranges::sort(sorted);
  edit([&](Model& model) { adopt(model, std::move(sorted), labels); });
}

void Concept::keepLabels(std::span<const Label> kept) {
  edit([&](Model& model) { adopt(model, {kept.begin(), kept.end()}, {}); });
}

void Concept::join(Label from, Label into, size_t firstNewPage) {
  if (!ownLabel(from)) return;
  edit([&](Model& model) {
    addLabels(model, {&into, 1});
    model.join(ownLabel(from).value_or(0), ownLabel(into).value_or(0));
    while (pages_.size() < model.pages()) pages_.push_back(firstNewPage++);
  });
}

Rows Concept::merge(Concept other) {
  Rows spare;
  edit([&](Model& model) {
    addLabels(model, other.labels_);
    Polymorphic<Model> theirs = other.model_.draft();
    other.adopt(*theirs, labels_, {});
    model.merge(*theirs);
    pages_.insert(pages_.end(), other.pages_.begin(), other.pages_.end());
    spare = pick(pages_, rowsBetween(model.pages(), pages_.size()));
    pages_.resize(model.pages());
  });
  return spare;
}

}  // namespace atlas
