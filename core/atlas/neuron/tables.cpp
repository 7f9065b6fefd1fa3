// Rows with named columns, and what each column says about an answer.
#include <algorithm>

#include "atlas/input/table_parser.hpp"
#include "atlas/neuron/state.hpp"
#include "atlas/scoring/table_evidence.hpp"

namespace atlas {
namespace {

void checkTakesTables(const Settings& settings) {
  if (settings.isTable()) return;
  fail("rows with named columns need a neuron whose input is table, not ", settings.input);
}

}  // namespace

const TableColumns& Neuron::columns() const { return *state_->encoder->columns(); }

void Neuron::addColumns(const TableColumns& columns) {
  if (columns.inputs().size() != settings().inputSize) {
    fail("the neuron takes ", settings().inputSize, " columns, not ", columns.inputs().size());
  }
  const std::shared_ptr<State> next = draft();
  next->encoder->columns().edit().merge(columns);
  commit(next);
}

Neuron Neuron::widened(const TableColumns& longer) const {
  State old(*state_);
  old.flush();
  Settings sized = settings();
  sized.inputSize = longer.inputs().size();
  State wide(sized);
  wide.encoder->columns() = old.encoder->columns();
  std::vector<TableColumn>& all = wide.encoder->columns().edit().all;
  all.insert(all.end(), longer.all.begin() + std::ssize(all), longer.all.end());
  wide.atlas.labels = old.atlas.labels;
  wide.atlas.pages = old.atlas.pages;
  wide.atlas.current = old.atlas.current;
  for (Page& each : wide.atlas.pages.edit()) each.reorderColumns(rowsBetween(0, sized.inputSize));
  wide.table.reset(wide.atlas);
  wide.widenFollower(old);
  Neuron next(std::move(wide));
  next.exhaustive_ = exhaustive_;
  return next;
}

Step Neuron::learn(const Table& table, std::span<const std::string> labels,
                   const LearnOptions& options) {
  checkTakesTables(settings());
  if (table.rows.empty()) fail("there is no row to learn");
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
  if (columns().named() && parsed.columns.all.size() > columns().all.size())
    next = widened(parsed.columns);
  next.addColumns(parsed.columns);
  const Step step = next.learnWith(parsed.rows, labels, options);
  *this = std::move(next);
  return step;
}

Matrix Neuron::rowsOf(const Table& table) const {
  checkTakesTables(settings());
  if (labels().empty()) fail("the neuron has learned nothing yet: teach it before predicting");
  return parseTable(table, columns(), false).rows;
}

void Neuron::State::mergeColumns(State& other) {
  const Rows order = encoder->columns().edit().merge(*other.encoder->columns());
  if (std::ranges::is_sorted(order)) return;
  if (!settings->isTable()) fail("cannot merge neurons whose columns are in different orders");
  for (Page& each : other.atlas.pages.edit()) each.reorderColumns(order);
}

void Neuron::State::explainColumns(const RowEvidence& evidence, Label label,
                                   Explanation& why) const {
  const ConstRow weights = scorers().vote().weights();
  size_t rival = label;
  for (const RankedClass& each : ballot(scorers(), evidence, 2).ranking) {
    if (rival == label) rival = each.label;
  }
  why.rival = rival;
  // Without the term `seen`, which belongs to no column.
  const auto odds = [&](const RowEvidence& of) {
    return costOf(of.distances[rival].first(kFittedTableTerms), weights) -
           costOf(of.distances[label].first(kFittedTableTerms), weights);
  };
  const TableColumns& known = *encoder->columns();
  std::vector<float> row = why.input;
  for (size_t col = 0; const size_t place : known.inputs()) {
    row[col] = kGap;
    const float without = odds(scorers().score({asConstView(row)})[0]);
    row[col] = why.input[col];
    const std::string& name = known.all[place].name;
    why.columns.push_back({name.empty() ? std::to_string(place) : name, odds(evidence) - without});
    ++col;
  }
  std::ranges::stable_sort(why.columns, std::greater(), &ColumnScore::score);
}

}  // namespace atlas
