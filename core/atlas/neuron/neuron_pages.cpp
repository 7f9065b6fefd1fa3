// The neuron as a thing to keep and handle: saving, merging, forgetting.
#include <algorithm>

#include "atlas/neuron/neuron.hpp"

namespace atlas {
namespace {

constexpr std::string_view kKind = "NEUR";

void checkSameParts(const Settings& ours, Settings theirs) {
  if (ours.inputSize != theirs.inputSize) {
    fail("cannot merge neurons that take ", ours.inputSize, " and ", theirs.inputSize,
         " numbers a row");
  }
  if (ours.presetName() != theirs.presetName()) {
    fail("cannot merge the presets ", ours.presetName(), " and ", theirs.presetName());
  }
  if (ours.space == LandmarkSpace::code && ours.seed != theirs.seed) {
    fail("cannot merge neurons whose codes have different seeds, ", ours.seed, " and ",
         theirs.seed);
  }
  theirs.seed = ours.seed;
  theirs.budget = ours.budget;
  if (ours != theirs) fail("cannot merge neurons with different sizes, votes or input transforms");
}

}  // namespace

const Page& Neuron::page(size_t index) const {
  if (index >= pages()) fail("there is no page ", index, ": the neuron has ", pages());
  return atlas_.pages[index];
}

const Entry& Neuron::entry(size_t page, const std::string& label) const {
  const Entry* found = this->page(page).find(atlas_.labels.at(label));
  if (found == nullptr) fail("page ", page, " does not have the label \"", label, "\"");
  return *found;
}

size_t Neuron::floats() const {
  size_t sum = window().images.size();
  for (const Page& each : atlas_.pages) sum += each.floats();
  return sum;
}

const Batch& Neuron::window() const {
  static const Batch kNone;
  const auto* rule = std::get_if<WindowRule>(&rule_);
  return rule != nullptr ? rule->waiting() : kNone;
}

void Neuron::dropUnusedLabels() {
  auto* rule = std::get_if<WindowRule>(&rule_);
  atlas_.dropUnusedLabels(rule != nullptr ? rule->waiting().labels : std::span<Label>());
  index_.dropDraft();
}

Bytes Neuron::save(Encoding encoding) const {
  Writer out(kKind, encoding);
  atlas_.write(out);
  vote_.write(out);
  wariness_.write(out);
  std::visit([&](const auto& rule) { rule.write(out); }, rule_);
  return std::move(out).finish();
}

Neuron Neuron::load(std::span<const uint8_t> file) {
  Reader in(file, kKind);
  Neuron neuron(Atlas::read(in));
  neuron.vote_.read(in);
  neuron.wariness_.read(in);
  if (auto* rule = std::get_if<WindowRule>(&neuron.rule_)) {
    rule->read(in, neuron.atlas_);
    rule->waiting().codes = neuron.encoder_.codes(rule->waiting().images);
  } else {
    std::get<BatchRule>(neuron.rule_).read(in);
  }
  in.finish();
  const size_t labels = neuron.labels().size();
  neuron.dropUnusedLabels();
  Reader::require(neuron.labels().size() == labels && neuron.atlas_.hasRoomFor(0));
  return neuron;
}

void Neuron::merge(const Neuron& other) {
  checkSameParts(settings(), other.settings());
  // Waiting examples belong with their own neuron's pages.
  Neuron theirs = other;
  Neuron both = *this;
  theirs.flush();
  both.flush();
  std::vector<Label> numbers;
  for (const std::string& text : theirs.labels()) numbers.push_back(both.atlas_.labels.add(text));
  for (Page& each : theirs.atlas_.pages) {
    each.relabel(numbers);
    both.atlas_.pages.push_back(std::move(each));
  }
  Labels::checkCount(both.labels().size());
  Atlas::checkPageCount(both.pages());
  if (!both.atlas_.hasRoomFor(0)) {
    fail("the budget of ", settings().budget, " floats has no room for the merged pages");
  }
  both.vote_.merge(theirs.vote_);
  both.wariness_.merge(theirs.wariness_);
  *this = std::move(both);
}

void Neuron::forgetPage(size_t page) {
  this->page(page);
  if (page == atlas_.current) flush();  // What waits is most likely this page's, and must go too.
  atlas_.pages.erase(atlas_.pages.begin() + static_cast<ptrdiff_t>(page));
  if (atlas_.current >= page && atlas_.current > 0) --atlas_.current;
  std::visit([](auto& rule) { rule.reset(); }, rule_);
  dropUnusedLabels();
  if (pages() > 0) return;
  vote_ = Vote(settings());
  wariness_ = {};
}

void Neuron::forgetLabel(const std::string& label) {
  const Label gone = atlas_.labels.at(label);
  for (Page& each : atlas_.pages) each.forget(gone);
  if (auto* rule = std::get_if<WindowRule>(&rule_)) {
    Batch& rest = rule->waiting();
    rest =
        rest.select(rowsWhere(rest.size(), [&](size_t row) { return rest.labels[row] != gone; }));
  }
  dropUnusedLabels();
}

void Neuron::renameLabel(const std::string& from, const std::string& to) {
  atlas_.labels.rename(atlas_.labels.at(from), to);
}

}  // namespace atlas
