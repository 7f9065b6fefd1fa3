#include <algorithm>

#include "atlas/neuron/state.hpp"

namespace atlas {

std::vector<TermWeight> Neuron::termWeights() const {
  std::vector<TermWeight> all{{"landmark"}, {"chart"}, {"hull"}, {"shared"}};
  const Vote& vote = *state_->vote;
  for (size_t i = 0; i < vote.terms().size(); ++i) {
    const Term& term = vote.terms()[i];
    if (!term.votes) continue;
    const auto place = std::ranges::find(all, term.name, &TermWeight::name);
    (place != all.end() ? *place : all.emplace_back()) = {term.name, vote.weights()[i]};
  }
  return all;
}

EvidenceTerms Neuron::weights() const {
  const std::vector<TermWeight> all = termWeights();
  return {all[0].weight, all[1].weight, all[2].weight, all[3].weight};
}

Summary Neuron::summary() const {
  Summary summary{{}, termWeights()};
  for (const Page& each : *state_->atlas.pages) {
    PageSummary& own = summary.pages.emplace_back(PageSummary{{}, each.examples(), each.floats()});
    for (const Entry& entry : each.entries()) {
      own.classes.push_back({labels()[entry.label()], entry.examples(), entry.landmarks().size(),
                             entry.chart() != nullptr ? entry.chart()->rank() : 0});
    }
  }
  return summary;
}

}  // namespace atlas
