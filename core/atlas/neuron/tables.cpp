// Rows with named columns.
#include <algorithm>

#include "atlas/input/cell_text.hpp"
#include "atlas/input/table_parser.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/state.hpp"

namespace atlas {
namespace {

void checkTakesTables(const Settings& settings) {
  if (takesCells(settings.input)) return;
  fail("rows with named columns need a neuron whose input is table, not ", settings.input);
}

/// Whether `longer` has all columns of `known` in their places, and more columns or more inputs.
bool extends(const TableColumns& longer, const TableColumns& known) {
  const auto same = [](const TableColumn& ours, const TableColumn& theirs) {
    return ours.name == theirs.name &&
           (ours.role == theirs.role || ours.role >= TableColumn::Role::id);
  };
  return longer.all.size() >= known.all.size() &&
         (longer.all.size() > known.all.size() || longer.inputs().size() > known.inputs().size()) &&
         std::equal(known.all.begin(), known.all.end(), longer.all.begin(), same) &&
         (known.named() || longer.all.back().isPart());
}

}  // namespace

const TableColumns& Neuron::columns() const { return *state_->encoder->columns(); }

void Neuron::addColumns(const TableColumns& columns) {
  if (takesCells(settings().input) && extends(columns, this->columns())) {
    Neuron wide = *this;
    wide.widen(columns);
    wide.addColumns(columns);
    *this = std::move(wide);
    return;
  }
  if (columns.inputs().size() != settings().inputSize) {
    fail("the neuron takes ", settings().inputSize, " columns, not ", columns.inputs().size());
  }
  const auto next = std::make_shared<State>(*state_);
  next->encoder->columns().edit().merge(columns);
  state_ = next;
}

void Neuron::widen(const TableColumns& longer) {
  Draft wide(*state_);
  wide.flush();
  settings_.inputSize = longer.inputs().size();
  settings_.check();
  wide.encoder = encoderFor(settings_);
  wide.encoder->columns() = state_->encoder->columns();
  std::vector<TableColumn>& all = wide.encoder->columns().edit().all;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].role != longer.all[i].role) all[i] = longer.all[i];
  }
  all.insert(all.end(), longer.all.begin() + std::ssize(all), longer.all.end());
  wide.model->reorderColumns(rowsBetween(0, settings_.inputSize));
  applyBudget(settings_, *wide.model);
  wide.model->makeRoomFor(0);
  wide.dropLabels();
  commit(std::move(wide));
}

Step Neuron::learn(const Table& table, std::span<const std::string> labels,
                   const LearnOptions& options) {
  checkTakesTables(settings());
  if (table.rows.empty()) fail("there is no row to learn");
  const std::vector<std::string> missing = missingLabels(labels, this->labels());
  const bool countsFit = labels.size() == table.rows.size() &&
                         (options.weights.empty() || options.weights.size() == labels.size());
  if (!missing.empty() && countsFit && !table.trustsLabels) {
    const Rows kept = rowsWhere(
        labels.size(), [&](size_t row) { return std::ranges::count(missing, labels[row]) == 0; });
    Table rest = table;
    rest.rows = pick(table.rows, kept);
    rest.trustsLabels = true;
    const std::vector<float> weights = pick(options.weights, kept);
    Step step = kept.empty() ? state_->model->status()
                             : learn(rest, pick(labels, kept), {weights, options.page});
    step.notes.push_back(unlabelledNote(labels.size() - kept.size()));
    return step;
  }
  const ParsedTable parsed = parseTable(table, columns(), true);
  Neuron next = *this;
  const size_t given = settings().inputSize;
  // The size that the caller gave may count columns that turn out to be of no help.
  if (pages() == 0 && !columns().named() && parsed.rows.cols() != given &&
      (given == 0 || given == table.names.size())) {
    Settings sized = settings();
    sized.inputSize = parsed.rows.cols();
    next = Neuron(sized);
    next.exhaustive_ = exhaustive_;
  }
  next.addColumns(parsed.columns);
  LearnOptions how = options;
  how.parsed = true;
  Step step = next.learnWith(parsed.rows, labels, how);
  step.notes.insert(step.notes.begin(), parsed.notes.begin(), parsed.notes.end());
  *this = std::move(next);
  return step;
}

void Neuron::Draft::dropCategories() {
  const Rows places = encoder->columns()->inputs();
  if (places.empty()) return;
  std::vector<TableColumn>& columns = encoder->columns().edit().all;
  std::vector<std::map<float, std::string>> used(places.size());
  model->eachKeptRow([&](ConstRow row) {
    for (size_t col = 0; col < places.size(); ++col) {
      if (!isCategoryCode(row[col])) continue;
      const auto& names = *columns[places[col]].categories;
      if (const auto name = names.find(row[col]); name != names.end()) used[col].insert(*name);
    }
  });
  for (size_t col = 0; col < places.size(); ++col) {
    columns[places[col]].categories = CopyOnWrite(std::move(used[col]));
  }
}

std::vector<ColumnScore> Neuron::importances() const {
  checkTakesTables(settings());
  if (labels().empty()) fail("the neuron has learned nothing yet: no column matters");
  std::vector<double> shares = state_->model.predictor().importances();
  shares.resize(settings().inputSize);
  std::vector<ColumnScore> all;
  for (const std::string& name : columns().inputNames())
    all.push_back({name, static_cast<float>(shares[all.size()])});
  return all;
}

Matrix Neuron::rowsOf(const Table& table) const {
  checkTakesTables(settings());
  if (labels().empty()) fail("the neuron has learned nothing yet: teach it before predicting");
  return parseTable(table, columns(), false).rows;
}

}  // namespace atlas
