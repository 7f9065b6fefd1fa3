// The encoder prepares examples, and the model learns them.
#include <set>

#include "atlas/input/table_parser.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

static_assert(Neuron::kNewPage == Model::kNewPage);

/// The rows that weigh anything, without those of empty items. Throws unless there are no weights,
/// or each row has one in range.
Rows rowsThatCount(ConstView inputs, ConstRow weights, const Settings& settings) {
  const size_t rows = inputs.rows();
  const bool items = takesItems(settings.input);
  if (!weights.empty() && weights.size() != rows) {
    fail("every image needs one weight: got ", rows, " images and ", weights.size(), " weights");
  }
  return rowsWhere(rows, [&](size_t row) {
    const float weight = weights.empty() ? 1 : weights[row];
    const bool inRange = weight >= 0 && weight <= kLargestWeight;
    if (!inRange) {
      throw RowError("the weight of row ", row,
                     messageOf(" must be from 0 to 1000000, not ", weight));
    }
    return weight >= 1 / kLargestWeight && (!items || squaredNorm(inputs[row]) > 0);
  });
}

/// Calls `learn` on parts of at most `most` rows, so that a large call is never encoded whole.
template <typename Learn>
Step inParts(BatchView examples, size_t most, const Learn& learn) {
  Step step;
  for (size_t first = 0, count = 0; first < examples.size(); first += count) {
    count = std::min(most, examples.size() - first);
    step = step.then(learn(examples.part(first, count)));
  }
  return step;
}

}  // namespace

void checkOneLabelEach(ConstView inputs, size_t labels) {
  if (labels != inputs.rows()) {
    fail("every image needs one label: got ", inputs.rows(), " images and ", labels, " labels");
  }
}

Step Neuron::learnWith(ConstView inputs, std::span<const std::string> labels,
                       const LearnOptions& options) {
  checkRows(inputs);
  if (inputs.rows() == 0) fail("there is no image to learn");
  checkOneLabelEach(inputs, labels.size());
  const auto [weights, page, rehearsal, parsed] = options;
  if (page && page != kNewPage && page != pages()) checkPage(*page);
  if (!weights.empty() || takesItems(settings_.input)) {
    const Rows kept = rowsThatCount(inputs, weights, settings_);
    if (kept.empty()) return state_->model->status();
    if (kept.size() < inputs.rows()) {
      return learnWith(Matrix::gather(inputs, kept), pick(labels, kept),
                       {pick(weights, kept), page, rehearsal, parsed});
    }
  }
  Draft next(*state_);
  std::vector<std::string> notes;
  if (!parsed && takesCells(settings_.input)) notes = findCounters(inputs, next.encoder->columns());
  // Not const: a compiler may copy a const value to return it, and that could fail after the
  // commit.
  Step step = page ? next.learnOnPage(*page, inputs, labels, weights)
                   : next.learn({inputs, next.addLabels(labels), weights});
  // Examples or pages that were thrown away may have been a label's last.
  if (page || step.discarded > 0 || step.event > Event::unfamiliar ||
      next.model->pages() < pages()) {
    next.dropLabels();
  }
  for (const std::string& note : next.labels->notesSince(*state_->labels)) notes.push_back(note);
  step.notes = std::move(notes);
  if (settings_.precision > 0) recordLesson(inputs, labels, rehearsal, next);
  commit(std::move(next));
  return step;
}

void Neuron::unlearn(ConstView inputs, std::span<const std::string> labels, ConstRow weights) {
  checkRows(inputs);
  checkOneLabelEach(inputs, labels.size());
  const Rows rows = rowsThatCount(inputs, weights, settings_);
  if (rows.empty()) return;
  std::vector<Label> numbers;
  for (const size_t row : rows) numbers.push_back(state_->labels->at(labels[row]));
  Draft next(*state_);
  next.endWarmUp();
  const Matrix chosen = Matrix::gather(inputs, rows);
  const std::vector<bool> found = next.model->unlearn(
      Batch::like({chosen, numbers, pick(weights, rows)}, next.encoder->encode(chosen)));
  for (size_t i = 0; i < rows.size(); ++i) {
    if (found[i]) continue;
    failAtRow(rows[i], " is not among the examples kept of \"", labels[rows[i]],
              "\": it was not taught with that label, or later ones have absorbed it");
  }
  // A class goes with its last example, and its name does not keep it.
  for (const Label label : numbers) {
    if (next.names->lessons.contains(labels_[label]) && next.examplesOf(label) == 1)
      next.unlearnName(labels_[label], label);
  }
  if (!next.record->empty()) next.record.edit().unlearn(chosen, numbers);
  next.dropLabels();
  next.dropCategories();
  commit(std::move(next));
}

Step Neuron::flush() {
  if (state_->encoder->held().size() == 0 && state_->model->flushed())
    return state_->model->status();
  Draft next(*state_);
  Step step = next.flush();
  commit(std::move(next));
  return step;
}

Step Neuron::pause() {
  Draft next(*state_);
  Step step = next.endWarmUp();
  step = step.then(next.model->pause());
  commit(std::move(next));
  return step;
}

Step Neuron::Draft::learn(BatchView examples) {
  return inParts(examples, model->mostRowsAtOnce(),
                 [this](BatchView part) { return learnEncoded(encoder->admit(part)); });
}

Step Neuron::Draft::learnEncoded(std::vector<Batch> batches) {
  Step step;
  std::vector<Label> contradicted;
  for (Batch& batch : batches) step = step.then(model->learn(std::move(batch), contradicted));
  for (const Label label : contradicted) step.contradict(labels->texts()[label]);
  return step;
}

Step Neuron::Draft::endWarmUp(ConstView upcoming) {
  if (encoder->ready()) return {};
  Step step = learnEncoded(encoder->endWarmUp(upcoming));
  dropLabels();
  return step;
}

Step Neuron::Draft::flush() {
  Step step = endWarmUp();
  step = step.then(model->flush());
  dropLabels();
  return step;
}

Step Neuron::Draft::learnOnPage(size_t page, ConstView inputs, std::span<const std::string> texts,
                                ConstRow weights) {
  Step before;
  if (!encoder->ready()) {
    before = endWarmUp(inputs);
    before = before.then(flush());
  }
  const Step opened = open(page, std::set(texts.begin(), texts.end()).size());
  Step step =
      inParts({inputs, addLabels(texts), weights}, model->mostRowsAtOnce(), [this](BatchView part) {
        Step own;
        for (Batch& batch : encoder->admit(part))
          own = own.then(model->learnOnOpenPage(std::move(batch)));
        return own;
      });
  step.page = model->openPage();
  step.event = opened.event;
  step.full = before.full || opened.full;
  step.discarded = before.discarded;
  return step;
}

Step Neuron::Draft::open(size_t page, size_t entries) {
  const size_t before = model->pages();
  if (page == model->openPage() && page < before) return {page};
  const bool full = model->open(page, entries).full;
  const bool fresh = page >= before;
  if (fresh && !model->hasRoomFor(entries)) model->budget().refuse("for another page");
  const Event event = before == 0 ? Event::learned : fresh ? Event::forked : Event::returned;
  return {.page = model->openPage(), .event = event, .full = full};
}

std::vector<Label> Neuron::Draft::addLabels(std::span<const std::string> texts) {
  std::vector<Label> numbers;
  numbers.reserve(texts.size());
  for (const std::string& text : texts) {
    const std::optional<Label> known = labels->find(text);
    numbers.push_back(known ? *known : labels.edit().add(text));
  }
  Labels::checkCount(labels->size());
  if (labels->size() == model->classes()) return numbers;
  model->setClasses(labels->size());
  model->makeRoomFor(0);
  if (!model->hasRoomFor(0)) {
    model->budget().refuse("for the new label \"" + labels->texts().back() + "\"");
  }
  return numbers;
}

}  // namespace atlas
