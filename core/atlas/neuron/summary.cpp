#include <algorithm>
#include <map>

#include "atlas/neuron/state.hpp"

namespace atlas {

std::vector<TermWeight> Neuron::termWeights() const {
  std::vector<TermWeight> all{{"landmark"}, {"chart"}, {"hull"}, {"shared"}};
  const Vote& vote = state_->voteInUse();
  for (size_t i = 0; i < vote.terms().size(); ++i) {
    const Term& term = vote.terms()[i];
    if (!term.votes) continue;
    auto place = std::ranges::find(all, term.name, &TermWeight::name);
    if (place == all.end()) place = all.insert(place, {term.name});
    place->weight = vote.weights()[i];
  }
  return all;
}

EvidenceTerms Neuron::weights() const {
  const std::vector<TermWeight> all = termWeights();
  return {all[0].weight, all[1].weight, all[2].weight, all[3].weight};
}

Summary Neuron::summary() const {
  const Atlas& atlas = state_->atlas;
  std::map<Label, size_t> waitingOf;
  for (const Label label : state_->waitingLabels()) ++waitingOf[label];

  Summary summary{std::vector<PageSummary>(std::max<size_t>(pages(), waitingOf.empty() ? 0 : 1)),
                  termWeights()};
  for (size_t index = 0; index < summary.pages.size(); ++index) {
    const Page page = index < pages() ? atlas.page(index) : Page();
    std::map<Label, ClassSummary> classes;
    for (const Entry& entry : page.entries()) classes[entry.label()].learned = entry.examples();
    if (index == atlas.current) {
      for (const auto& [label, count] : waitingOf) classes[label].waiting = count;
    }
    summary.pages[index] = {{}, page.examples(), page.floats(), state_->silent(index)};
    for (auto& [label, own] : classes) {
      own.label = labels()[label];
      if (const Entry* entry =
              own.learned > 0 ? page.find(label) : state_->draftPage().find(label)) {
        own.landmarks = entry->landmarkCount();
        own.directions = entry->chart() != nullptr ? entry->chart()->rank() : 0;
      }
      summary.pages[index].classes.push_back(std::move(own));
    }
  }
  return summary;
}

}  // namespace atlas
