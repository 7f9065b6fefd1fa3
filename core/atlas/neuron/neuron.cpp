// Making a neuron, changing it all at once or not at all, and what it holds.
#include "atlas/neuron/neuron.hpp"

#include "atlas/forking/batch_rule.hpp"
#include "atlas/forking/instant_rule.hpp"
#include "atlas/forking/steady_rule.hpp"
#include "atlas/forking/window_rule.hpp"
#include "atlas/input/patch_encoder.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

Settings checked(Settings settings) {
  settings.check();
  return settings;
}

Polymorphic<ForkPolicy> forkRuleFor(const Settings& settings) {
  if (settings.follow) return SteadyRule();  // It gets no rows: the follower chooses the pages.
  if (settings.forks == ForkRule::windows) return WindowRule();
  if (settings.isTable()) return InstantRule();
  if (settings.forks == ForkRule::never) return SteadyRule();
  return BatchRule();
}

Atlas emptyAtlas(const Settings& settings) {
  Atlas atlas{.shape = settings.entryShape(), .sharesCovariance = settings.shared};
  if (settings.budget > 0) {
    atlas.mostEntries = (settings.budget - settings.fixedFloats()) / settings.floatsPerClass();
  }
  return atlas;
}

}  // namespace

Neuron::State::State(const Settings& chosen)
    : settings(checked(chosen)),
      encoder(encoderFor(chosen)),
      forkRule(forkRuleFor(chosen)),
      atlas(emptyAtlas(chosen)),
      vote(voteFor(chosen)) {
  if (chosen.space == LandmarkSpace::code) code = RandomCode(encoder->width(), chosen.seed);
  if (chosen.follow) follower.emplace(encoder->width(), chosen.isTable());
}

std::vector<Label> Neuron::State::waitingLabels() const {
  std::vector<Label> labels = forkRule->waiting().labels();
  for (const Label label : encoder->held().labels()) labels.push_back(label);
  for (size_t age = 0; follower && age < follower->waiting; ++age) {
    labels.push_back(follower->recent().note(age).label);
  }
  return labels;
}

Neuron::Neuron(const Settings& settings) : Neuron(State(settings)) {}

Neuron::Neuron(State state)
    : state_(std::make_shared<const State>(std::move(state))),
      settings_(*state_->settings),
      labels_(state_->atlas.labels->texts()) {}

Neuron& Neuron::operator=(const Neuron& other) {
  *this = Neuron(other);
  return *this;
}

std::shared_ptr<Neuron::State> Neuron::draft() const {
  auto next = std::make_shared<State>(*state_);
  next->cachedVoice.shareWith(state_->cachedVoice);
  return next;
}

void Neuron::commit(std::shared_ptr<State> next) {
  if (next->labelsMayBeUnused) next->dropUnusedLabels();
  // Each call names its own cause earlier. This keeps any other from making a file that won't load.
  if (!next->atlas.hasRoomFor(0)) fail("the budget of ", settings_.budget, " floats has no room");
  if (settings_.isTable() && !settings_.follow) next->table.follow(state_->atlas, next->atlas);
  if (!next->atlas.labels.sharesWith(state_->atlas.labels)) {
    labels_ = std::vector(next->atlas.labels->texts());
  }
  next->inheritScorers(*state_);
  state_ = std::move(next);
}

size_t Neuron::pages() const { return state_->atlas.pages->size(); }

const Page& Neuron::page(size_t index) const {
  if (index >= pages()) fail("there is no page ", index, ": the neuron has ", pages());
  return state_->atlas.page(index);
}

const Entry& Neuron::entry(size_t page, const std::string& label) const {
  const Page& named = this->page(page);
  const Label wanted = state_->atlas.labels->at(label);
  const Entry* found = named.find(wanted);
  if (found == nullptr && page == state_->atlas.current) found = state_->draftPage().find(wanted);
  if (found == nullptr) fail("page ", page, " does not have the label \"", label, "\"");
  return *found;
}

const PatchLayer* Neuron::layer() const {
  const auto* patches = dynamic_cast<const PatchEncoder*>(&*state_->encoder);
  return patches != nullptr ? patches->layer() : nullptr;
}

size_t Neuron::waiting() const {
  return state_->encoder->held().size() + state_->forkRule->waiting().size() +
         (state_->follower ? state_->follower->waiting : 0);
}

size_t Neuron::floats() const {
  const State& state = *state_;
  size_t sum = state.encoder->floats() + state.encoder->held().floats() +
               state.forkRule->waiting().floats() + state.atlas.covariance->floats();
  if (state.follower) sum += state.follower->experts.floats();
  for (const Page& each : *state.atlas.pages) sum += each.floats();
  return sum;
}

}  // namespace atlas
