// Merging, forgetting, renaming and joining.
#include "atlas/neuron/options.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

void checkCanForget(const Settings& settings) {
  if (!settings.shared) return;
  fail("this neuron cannot forget: its shared covariance is one sum over all pages and labels");
}

}  // namespace

void Neuron::State::dropUnusedLabels() {
  labelsMayBeUnused = false;
  const CopyOnWrite<Labels> before = atlas.labels;
  const std::vector<Label> renumbered = atlas.dropUnusedLabels(waitingLabels());
  if (renumbered.empty()) return;
  contradictions = {};
  if (follower) {
    std::vector<std::optional<Label>> kept;
    for (const std::string& text : before->texts()) kept.push_back(atlas.labels->find(text));
    follower->relabel(kept);
    cachedVoice.reset();
  }
  forkRule->waiting().relabel(renumbered);
  encoder->held().relabel(renumbered);
}

Neuron Neuron::blank() const {
  State fresh(settings());
  fresh.encoder = state_->encoder;
  fresh.encoder->held() = {};
  return Neuron(std::move(fresh));
}

void Neuron::merge(const Neuron& other) {
  const Settings merged = mergedSettings(settings(), other.settings());
  // Waiting examples belong with their own neuron's pages.
  const std::shared_ptr<State> theirs = other.draft();
  const std::shared_ptr<State> both = draft();
  theirs->flush();
  both->flush();
  both->encoder->merge(*theirs->encoder);
  both->mergeColumns(*theirs);
  if (both->follower && theirs->follower) {
    // Two streams have no common order, so only their pages are kept.
    both->follower->keepOnly(0, 0);
    both->follower->meanings.merge(theirs->follower->meanings, both->atlas.pages->size());
    both->labelsMayBeUnused = true;
  }
  both->atlas.merge(theirs->atlas);
  if (both->silent(both->atlas.current)) both->atlas.current = theirs->atlas.current;  // Was blank.
  both->refitMeanings();
  if (!both->atlas.hasRoomFor(0)) {
    fail("the budget of ", settings().budget, " floats has no room for the merged pages");
  }
  both->vote.edit().merge(*theirs->vote);
  both->novelty.merge(theirs->novelty);
  both->settings.edit().origin = merged.origin;
  commit(both);
  settings_.origin = merged.origin;
}

void Neuron::forgetPage(size_t page) {
  this->page(page);
  checkCanForget(settings());
  const std::shared_ptr<State> next = draft();
  // What waits is most likely this page's, and must go too.
  if (page == next->atlas.current && next->follower) {
    next->follower->waiting = 0;
  } else if (page == next->atlas.current) {
    next->flush();
  }
  next->atlas.removePage(page);
  next->forkRule->reset();
  next->forgetFollowedPage(page);
  next->refitMeanings();
  next->dropUnusedLabels();
  if (next->atlas.pages->empty()) {
    next->vote = CopyOnWrite(voteFor(settings()));
    next->novelty = {};
  }
  commit(next);
}

void Neuron::forgetLabel(const std::string& label) {
  const Label gone = state_->atlas.labels->at(label);
  checkCanForget(settings());
  const std::shared_ptr<State> next = draft();
  for (Page& each : next->atlas.pages.edit()) each.forget(gone);
  next->forkRule->waiting().forget(gone);
  next->encoder->held().forget(gone);
  if (next->follower) next->follower->replace(gone, std::nullopt, labels().size());
  next->refitMeanings();
  next->dropUnusedLabels();
  commit(next);
}

void Neuron::joinLabels(const std::string& from, const std::string& into) {
  const Label gone = state_->atlas.labels->at(from);
  const Label kept = state_->atlas.labels->at(into);
  if (gone == kept) return;
  const std::shared_ptr<State> next = draft();
  if (next->follower) {
    next->follower->meanings.join(next->atlas, gone, kept);
    next->follower->replace(gone, kept, labels().size());
  }
  next->atlas.joinLabels(gone, kept);
  next->refitMeanings();
  std::vector<Label> joined(labels().size());
  std::iota(joined.begin(), joined.end(), 0);
  joined[gone] = kept;
  next->forkRule->waiting().relabel(joined);
  next->encoder->held().relabel(joined);
  next->dropUnusedLabels();
  commit(next);
}

void Neuron::setFamiliarShare(float share) {
  const std::shared_ptr<State> next = draft();
  next->settings.edit().familiarShare = share;
  next->settings->check();
  next->cachedScorers.shareWith(state_->cachedScorers);
  commit(next);
  settings_.familiarShare = share;
}

void Neuron::renameLabel(const std::string& from, const std::string& to) {
  const std::shared_ptr<State> next = draft();
  next->atlas.labels.edit().rename(state_->atlas.labels->at(from), to);
  next->cachedScorers.shareWith(state_->cachedScorers);  // Scorers never look at the texts.
  next->cachedVoice.reset();
  commit(next);
}

}  // namespace atlas
