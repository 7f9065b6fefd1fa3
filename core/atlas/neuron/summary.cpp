#include <algorithm>
#include <map>

#include "atlas/neuron/state.hpp"

namespace atlas {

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
    PageSummary& page = summary.pages[index];
    std::map<Label, const Entry*> entries;
    if (index < pages()) {
      for (const Label label : model.labelsOn(index)) entries[label] = model.entry(index, label);
      page.silent = model.silent(index);
    }
    const bool open = index == model.openPage();
    for (const auto& [label, count] : open ? waitingOf : decltype(waitingOf)())
      entries.try_emplace(label);
    for (auto [label, entry] : entries) {
      ClassSummary own{labels()[label], entry != nullptr ? entry->examples() : 0,
                       open ? waitingOf[label] : 0};
      page.learned += own.learned;
      page.floats += entry != nullptr ? entry->floats() : 0;
      if (entry == nullptr && index < pages()) entry = model.waitingEntry(label);
      if (entry != nullptr) {
        own.landmarks = entry->landmarkCount();
        own.directions = entry->directionCount();
      }
      page.classes.push_back(std::move(own));
    }
  }
  return summary;
}

}  // namespace atlas
