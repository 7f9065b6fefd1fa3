// Making a neuron, changing it all at once or not at all, and what it holds.
#include "atlas/neuron/neuron.hpp"

#include "atlas/input/patch_encoder.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

Polymorphic<Encoder> checkedEncoderFor(const Settings& settings) {
  settings.check();
  return encoderFor(settings);
}

}  // namespace

Neuron::Draft::Draft(const Settings& settings)
    : encoder(checkedEncoderFor(settings)), model(modelFor(settings)) {
  applyBudget(settings, *model);
}

Neuron::Neuron(const Settings& settings) : Neuron(settings, Draft(settings)) {}

Neuron::Neuron(Settings settings, Draft draft)
    : state_(std::make_shared<const State>(State{std::move(draft.encoder), draft.labels,
                                                 AnyModel(std::move(draft.model)), draft.record,
                                                 draft.names})),
      settings_(std::move(settings)),
      labels_(draft.labels->texts()) {}

Neuron& Neuron::operator=(const Neuron& other) {
  *this = Neuron(other);
  return *this;
}

void Neuron::commit(Draft next) {
  // Each call names its own cause earlier. This keeps any other from making a file that won't load.
  if (!next.model->hasRoomFor(0)) next.model->budget().refuse("for that");
  if (next.record->edited()) next.record.edit().refit(settings_.precision);
  AnyModel model = state_->model;
  model.commit(std::move(next.model));
  auto state = std::make_shared<const State>(
      State{std::move(next.encoder), next.labels, model, next.record, next.names});
  if (!next.labels.sharesWith(state_->labels)) labels_ = std::vector(next.labels->texts());
  state_ = std::move(state);
}

size_t Neuron::pages() const { return state_->model->pages(); }

void Neuron::checkPage(size_t index) const {
  if (index >= pages()) fail("there is no page ", index, ": the neuron has ", pages());
}

const Entry& Neuron::entry(size_t page, const std::string& label) const {
  checkPage(page);
  const Model& model = *state_->model;
  const Label wanted = state_->labels->at(label);
  const Entry* found = model.entry(page, wanted);
  if (found == nullptr && page == model.openPage()) found = model.waitingEntry(wanted);
  if (found == nullptr) fail("page ", page, " does not have the label \"", label, "\"");
  return *found;
}

const PatchLayer* Neuron::layer() const {
  const auto* patches = dynamic_cast<const PatchEncoder*>(&*state_->encoder);
  return patches != nullptr ? patches->layer() : nullptr;
}

size_t Neuron::waiting() const {
  return state_->encoder->held().size() + state_->model->waitingLabels().size();
}

bool Neuron::orderMatters() const { return state_->model->orderMatters(); }

size_t Neuron::floats() const {
  return state_->encoder->floats() + state_->encoder->held().floats() + state_->model->floats();
}

}  // namespace atlas
