#include <algorithm>
#include <map>

#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

/// `waitingOf` counts the examples that wait for the page. It may be one past the model's last.
PageSummary summaryOf(const Model& model, size_t index, const std::map<Label, size_t>& waitingOf,
                      std::span<const std::string> labels) {
  const bool exists = index < model.pages();
  PageSummary page{{}, 0, 0, exists && model.silent(index)};
  std::map<Label, ClassSummary> classes;
  for (const auto& [label, count] : waitingOf) classes[label].waiting = count;
  for (const Label label : exists ? model.labelsOn(index) : std::vector<Label>()) {
    page.learned += classes[label].learned = model.entry(index, label)->examples();
    page.floats += model.entry(index, label)->floats();
  }
  for (auto& [label, own] : classes) {
    own.label = labels[label];
    if (const Entry* entry =
            own.learned > 0 ? model.entry(index, label) : model.waitingEntry(label)) {
      own.landmarks = entry->landmarkCount();
      own.directions = entry->directionCount();
    }
    page.classes.push_back(std::move(own));
  }
  return page;
}

}  // namespace

std::vector<TermWeight> Neuron::termWeights() const {
  std::vector<TermWeight> all{{"landmark"}, {"chart"}, {"hull"}, {"shared"}};
  for (const Term& term : state_->model.terms()) {
    if (!term.votes) continue;
    auto place = std::ranges::find(all, term.name, &TermWeight::name);
    if (place == all.end()) place = all.insert(place, {term.name});
    place->weight = term.weight;
  }
  return all;
}

EvidenceTerms Neuron::weights() const {
  const std::vector<TermWeight> all = termWeights();
  return {all[0].weight, all[1].weight, all[2].weight, all[3].weight};
}

Summary Neuron::summary() const {
  const Model& model = *state_->model;
  std::map<Label, size_t> waitingOf;
  for (const Label label : model.waitingLabels()) ++waitingOf[label];
  for (const Label label : state_->encoder->held().labels()) ++waitingOf[label];
  Summary summary{std::vector<PageSummary>(std::max<size_t>(pages(), waitingOf.empty() ? 0 : 1)),
                  termWeights()};
  for (size_t index = 0; index < summary.pages.size(); ++index) {
    summary.pages[index] = summaryOf(
        model, index, index == model.openPage() ? waitingOf : decltype(waitingOf)(), labels_);
  }
  return summary;
}

}  // namespace atlas
