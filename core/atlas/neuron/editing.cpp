// Merging, forgetting, renaming and joining.
#include "atlas/neuron/options.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {

void Neuron::Draft::dropLabels(std::optional<Label> unwanted) {
  std::vector<bool> used = model->labelsOnPages();
  for (const Label label : model->waitingLabels()) used[label] = true;
  for (const Label label : encoder->held().labels()) used[label] = true;
  if (unwanted) used[*unwanted] = false;
  if (std::count(used.begin(), used.end(), false) == 0) return;
  Labels kept;
  std::vector<std::optional<Label>> renumbered(used.size());
  for (Label label = 0; label < used.size(); ++label) {
    if (used[label]) renumbered[label] = kept.append(labels->texts()[label]);
    if (!used[label]) names.edit().lessons.erase(labels->texts()[label]);
  }
  model->relabel(renumbered);
  model->setClasses(kept.size());
  encoder->held().relabel(renumbered);
  if (!record->empty()) record.edit().relabel(renumbered);
  labels = CopyOnWrite(std::move(kept));
}

Neuron Neuron::blank() const {
  Draft fresh(settings_);
  fresh.encoder = state_->encoder;
  fresh.encoder->held() = {};
  return {settings_, std::move(fresh)};
}

void Neuron::merge(const Neuron& other) {
  const Settings merged = mergedSettings(settings(), other.settings());
  // Waiting examples belong with their own neuron's pages.
  Draft theirs(*other.state_);
  Draft both(*state_);
  theirs.flush();
  both.flush();
  both.encoder->merge(*theirs.encoder);
  const Rows order = both.encoder->columns().edit().merge(*theirs.encoder->columns());
  if (!std::ranges::is_sorted(order)) theirs.model->reorderColumns(order);
  const std::vector<std::optional<Label>> numbers = both.labels.edit().merge(*theirs.labels);
  Labels::checkCount(both.labels->size());
  theirs.model->relabel(numbers);
  if (settings_.precision > 0 && !numbers.empty()) {
    theirs.record.edit().relabel(numbers);
    if (labels_.empty()) {
      both.record = theirs.record;
    } else {
      both.record.edit().merge(*theirs.record);
    }
  }
  for (Draft* each : {&both, &theirs}) each->model->setClasses(both.labels->size());
  both.model->merge(*theirs.model);
  for (const auto& [text, lesson] : theirs.names->lessons) {
    // A name counts once, so theirs takes the place of ours.
    const Label label = both.labels->at(text);
    both.unlearnName(both.labels->texts()[label], label);
    both.names.edit().lessons[both.labels->texts()[label]] = lesson;
  }
  if (!both.model->hasRoomFor(0)) both.model->budget().refuse("for the merged pages");
  commit(std::move(both));
  settings_.origin = merged.origin;
}

void Neuron::forgetPage(size_t page) {
  checkPage(page);
  state_->model->checkCanForget();
  Draft next(*state_);
  next.model->removePage(page);
  next.dropLabels();
  next.dropCategories();
  commit(std::move(next));
}

void Neuron::forgetLabel(const std::string& label) {
  const Label gone = state_->labels->at(label);
  state_->model->checkCanForget();
  Draft next(*state_);
  next.dropLabels(gone);
  next.dropCategories();
  commit(std::move(next));
}

void Neuron::joinLabels(const std::string& from, const std::string& into) {
  const Label gone = state_->labels->at(from);
  const Label kept = state_->labels->at(into);
  if (gone == kept) return;
  Draft next(*state_);
  next.model->join(gone, kept);
  next.unlearnName(labels_[gone], kept);
  next.encoder->held().relabel(replacing(gone, kept, labels_.size()));
  if (!next.record->empty()) next.record.edit().relabel(replacing(gone, kept, labels_.size()));
  next.dropLabels();
  commit(std::move(next));
}

void Neuron::setEmbedder(const std::string& embedder) {
  if (!settings_.embedder.empty()) settings_.checkEmbedder(embedder);
  settings_ = withOptions(settings_, {.embedder = embedder});
}

void Neuron::setFamiliarShare(float share) {
  Settings next = settings_;
  next.familiarShare = share;
  next.check();
  settings_.familiarShare = share;
}

void Neuron::setClassWeight(const std::string& weights) {
  Settings next = settings_;
  next.classWeight = weights;
  next.check();
  state_ = std::make_shared<const State>(*state_);  // A copy has no caches.
  settings_.classWeight = std::move(next.classWeight);
}

/// The model never sees the texts, so it keeps its predictor.
void Neuron::renameLabel(const std::string& from, const std::string& to) {
  const auto next = std::make_shared<State>(*state_);
  const Label label = state_->labels->at(from);
  next->labels.edit().rename(label, to);
  if (auto name = next->names.edit().lessons.extract(labels_[label])) {
    name.key() = to;
    next->names.edit().lessons.insert(std::move(name));
  }
  labels_ = std::vector(next->labels->texts());
  state_ = next;
}

}  // namespace atlas
