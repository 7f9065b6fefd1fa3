// The neuron as a thing to keep and handle: saving, merging, forgetting.
#include <algorithm>
#include <utility>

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
  size_t sum = window().images.size() + atlas_.shared.floats();
  if (layer() != nullptr) sum += settings().layer.floats();
  for (const Page& each : atlas_.pages) sum += each.floats();
  return sum;
}

const Batch& Neuron::window() const {
  const auto* rule = std::get_if<WindowRule>(&rule_);
  return rule != nullptr && !encoder_.awaitsLayer() ? rule->waiting() : firstImages_;
}

Batch& Neuron::window() { return const_cast<Batch&>(std::as_const(*this).window()); }

void Neuron::dropUnusedLabels() {
  atlas_.dropUnusedLabels(window().labels);
  index_.dropDraft();
}

Bytes Neuron::save(Encoding encoding) const {
  Writer out(kKind, encoding);
  atlas_.write(out);
  vote_.write(out);
  wariness_.write(out);
  std::visit([&](const auto& rule) { rule.write(out); }, rule_);
  if (!settings().layer.none()) {
    out.u8(layer() != nullptr ? 1 : 0);
    if (layer() != nullptr)
      layer()->write(out);
    else
      firstImages_.write(out);
  }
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
  if (const Settings& settings = neuron.settings(); !settings.layer.none()) {
    if (in.u8(1) == 1) {
      neuron.encoder_.setLayer({settings.layer, settings.inputSize, in});
    } else {
      Reader::require(neuron.pages() == 0);
      neuron.firstImages_ =
          Batch::read(in, kFirstImages - 1, settings.inputSize, neuron.labels().size());
    }
  }
  in.finish();
  const size_t labels = neuron.labels().size();
  neuron.dropUnusedLabels();
  Reader::require(neuron.labels().size() == labels && neuron.atlas_.hasRoomFor(0));
  return neuron;
}

Neuron Neuron::blank() const {
  Neuron fresh(settings());
  fresh.encoder_ = encoder_;
  return fresh;
}

void Neuron::merge(const Neuron& other) {
  checkSameParts(settings(), other.settings());
  // Waiting examples belong with their own neuron's pages.
  Neuron theirs = other;
  Neuron both = *this;
  theirs.flush();
  both.flush();
  if (both.encoder_.awaitsLayer()) both.encoder_ = theirs.encoder_;
  if (theirs.layer() != nullptr && *theirs.layer() != *both.layer()) {
    fail("cannot merge neurons that learned their patch layers apart: start both from one layer");
  }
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
  both.atlas_.shared.merge(theirs.atlas_.shared);
  both.vote_.merge(theirs.vote_);
  both.wariness_.merge(theirs.wariness_);
  *this = std::move(both);
}

void Neuron::checkCanForget() const {
  if (!settings().shared) return;
  fail("this neuron cannot forget: its shared covariance is one sum over all pages and labels");
}

void Neuron::forgetPage(size_t page) {
  this->page(page);
  checkCanForget();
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
  checkCanForget();
  for (Page& each : atlas_.pages) each.forget(gone);
  Batch& rest = window();
  rest = rest.select(rowsWhere(rest.size(), [&](size_t row) { return rest.labels[row] != gone; }));
  dropUnusedLabels();
}

void Neuron::renameLabel(const std::string& from, const std::string& to) {
  atlas_.labels.rename(atlas_.labels.at(from), to);
}

}  // namespace atlas
