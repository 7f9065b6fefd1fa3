#include "atlas/models/table/table_model.hpp"

#include <map>

#include "atlas/model/refit_schedule.hpp"
#include "atlas/model/very_row.hpp"
#include "atlas/models/table/table_predictor.hpp"
#include "atlas/models/table/thinning.hpp"

namespace atlas {
namespace {

// Every answer reads all rows, so wide tables keep fewer, unless they have many classes.
constexpr size_t kMostTableRows = 60'000;
constexpr size_t kMostTableCells = 2'400'000;
constexpr size_t kRowsWantedPerClass = 512;
constexpr size_t kLeastRowsPerClass = 32;
// Growing trees on more rows would be a pause, so it is spread over the next answers.
constexpr size_t kMostRowsToFitAtOnce = 1024;
constexpr uint64_t kRowsToFinishFit = 128;

/// Of the weight of all rows.
double keptShareOf(const SettledTable& table) {
  double kept = 0;
  for (const RowNote& note : table.rows->notes) kept += note.weight;
  const double total = std::accumulate(table.totals.begin(), table.totals.end(), 0.0);
  return kept < total ? kept / total : 1;
}

/// As many as can be fitted at once, by another lot than the one that thins them.
std::shared_ptr<const KeptRows> fewOf(const KeptRows& rows) {
  const double share = kMostRowsToFitAtOnce / static_cast<double>(rows.size());
  const Rows some = rowsWhere(rows.size(), [&](size_t row) {
    return row == 0 || lotOf(mixHash(rows.notes[row].hash, 2)) < share;
  });
  return std::make_shared<const KeptRows>(rows.select(some), some.size());
}

}  // namespace

const TableEvidence& SettledTable::evidence() const {
  return derived.get([this] {
    const TrainingRows training = TrainingRows::of(*rows, totals);
    return TableEvidence(training, fit.treesFor(training, totals));
  });
}

TableModel::TableModel(size_t width, size_t mostPerClass, Refit afterLoss)
    : PagedModel({width, mostPerClass < kMostLandmarks ? mostPerClass : kLeastRowsPerClass},
                 ColumnUnits::perColumn),
      mostPerClass_(mostPerClass),
      afterLoss_(afterLoss) {}

size_t TableModel::mostRowsAtOnce() const {
  return std::max(kMostTableCells / 4 / std::max<size_t>(shape_.width, 16), kWindowSize);
}

size_t TableModel::room() const {
  return budget().floats == 0 ? SIZE_MAX
                              : std::min<uint64_t>(budget().entries * shape_.rows, INT32_MAX);
}

size_t TableModel::capacity() const {
  const size_t wanted = std::max(kMostTableCells / std::max<size_t>(shape_.width, 1),
                                 kRowsWantedPerClass * classes());
  const size_t most = std::max(std::min(wanted, kMostTableRows), kLeastRowsPerClass * classes());
  return std::min({most, mostPerClass_ * classes(), room() - room() / 8});
}

uint64_t TableModel::examples() const {
  uint64_t sum = 0;
  for (const Page<TableEntry>& each : *pages_) sum += each.examples();
  return sum;
}

size_t TableModel::freshCount() const {
  return fresh_.empty() ? 0 : (fresh_.size() - 1) * Newcomers::kMost + fresh_.back()->size();
}

TableEntry& TableModel::entryFor(size_t page, Label label) {
  return *std::ranges::lower_bound(pages_.edit()[page].edit(), label, {}, &TableEntry::label);
}

Step TableModel::learnOnOpenPage(Batch batch) {
  // Whoever teaches that much at once expects it to be fitted, and can wait for it.
  inLargeLesson_ = inLargeLesson_ || 4 * batch.size() > settled_->fit.rows;
  const uint64_t before = clock_;
  clock_ += batch.size();
  NotedRows rows{{}, std::vector<RowNote>(batch.size())};
  bool newEntry = false;
  teach(current_, batch, [&](size_t index, const Batch& part, const Rows& places) {
    const size_t entries = page(index).entries().size();
    pages_.edit()[index].learn(shape_, part);
    newEntry = newEntry || page(index).entries().size() > entries;
    for (const size_t row : places) {
      rows.notes[row] = {fingerprintOf(batch.rows[row]), before + row + 1, batch.weights[row],
                         batch.labels[row], static_cast<uint32_t>(index)};
    }
  });
  rows.cells = std::move(batch.rows);
  if (!inLargeLesson_ && !newEntry && !mustSettle(freshCount() + rows.size(), batch.labels)) {
    addFresh(rows);
    return status();
  }
  NotedRows all = allRows();
  all.append(rows);
  return settleAll(all, inLargeLesson_ ? Refit::now : Refit::whenDue);
}

bool TableModel::mustSettle(size_t count, std::span<const Label> labels) const {
  // A young class in a large table does not wait that long: it may double.
  const auto hasDoubled = [this](Label label) {
    const TableEntry* own = currentPage().find(label);
    return own != nullptr && own->weight() >= 2 * settled_->totals[label];
  };
  return count > settled_->mostFresh || settled_->rows->size() + count > room() ||
         std::ranges::any_of(labels, hasDoubled);
}

void TableModel::addFresh(const NotedRows& rows) {
  for (size_t first = 0, count = 0; first < rows.size(); first += count) {
    if (fresh_.empty() || fresh_.back()->size() == Newcomers::kMost) fresh_.emplace_back();
    count = std::min(Newcomers::kMost - fresh_.back()->size(), rows.size() - first);
    fresh_.back().edit().append(rows.select(rowsBetween(first, first + count)));
  }
}

NotedRows TableModel::allRows() const {
  NotedRows all;
  all.cells.reserve(settled_->rows->size() + freshCount(), shape_.width);
  all.append(*settled_->rows);
  for (const FreshRows& block : fresh_) all.append(*block);
  return all;
}

Step TableModel::settleAll(const NotedRows& rows, Refit refit) {
  KeptRows kept(rows, settled_->rows->size());
  bool full = kept.size() > capacity();
  for (Label label = 0; label < classes() && mostPerClass_ < kMostLandmarks; ++label) {
    const auto [first, end] = kept.rangeOf(label);
    full = full || end - first > mostPerClass_;
  }
  Step step = status();
  if (full) {
    Thinned thinned = thin(kept, classes(), capacity(), mostPerClass_);
    kept = std::move(thinned.rows);
    if (budget().floats > 0) step.lostCorrections = thinned.lostExceptions;
  }
  settle(std::move(kept), refit);
  return step;
}

SettledTable TableModel::settledWith(KeptRows rows) {
  SettledTable next{std::make_shared<const KeptRows>(std::move(rows))};
  const std::vector<RowNote>& notes = next.rows->notes;
  for (const RowNote& note : notes) {
    if (note.label >= next.totals.size()) next.totals.resize(note.label + 1);
  }
  next.pages.resize(next.totals.size());
  std::map<std::pair<size_t, Label>, size_t> counts;
  for (size_t first = 0, end = 0; first < notes.size(); first = end) {
    const auto keyOf = [&](size_t row) {
      return std::pair<size_t, Label>(notes[row].page, notes[row].label);
    };
    while (end < notes.size() && keyOf(end) == keyOf(first)) ++end;
    counts[keyOf(first)] += end - first;
  }
  for (size_t index = 0; index < pages(); ++index) {
    Page<TableEntry>& own = pages_.edit()[index];
    // An entry goes with its last row.
    for (const Label label : labelsOn(index)) {
      if (!counts.contains({index, label})) own.forget(label);
    }
    for (TableEntry& entry : own.edit()) {
      entry.setKept(next.rows, counts[{index, entry.label()}], shape_.width);
      next.totals[entry.label()] += entry.weight();
      next.pages[entry.label()] = index;
    }
  }
  fresh_.clear();
  return next;
}

void TableModel::settle(KeptRows rows, Refit refit) {
  SettledTable next = settledWith(std::move(rows));
  const size_t size = next.rows->size();
  // The examples that the kept rows hold: copies count, and rows that were let go do not.
  const double held = static_cast<double>(examples()) * keptShareOf(next);
  const auto known = std::max(
      size, static_cast<size_t>(std::min(std::round(held), static_cast<double>(capacity()))));
  // Thinning is costly, so a full table waits twice as long.
  next.mostFresh = static_cast<size_t>(kShareLeftOutOfFit * static_cast<double>(known)) *
                   (size >= capacity() ? 2 : 1);
  next.fit = settled_->fit;
  next.nextFit = settled_->nextFit;
  if (next.nextFit && clock_ - next.nextFit->time >= kRowsToFinishFit) {
    next.fit = *next.nextFit;
    next.nextFit.reset();
  }
  if (refit != Refit::whenDue || (!next.nextFit && clock_ - next.fit.time >= next.fit.rows)) {
    DatedFit fit{std::make_shared<const TableFit>(next.rows, next.totals), clock_, known,
                 next.totals, std::vector<Label>(next.totals.size())};
    std::iota(fit.labels.begin(), fit.labels.end(), 0);
    if (refit == Refit::now || size <= kMostRowsToFitAtOnce) {
      next.fit = size > 0 ? fit : DatedFit();
      next.nextFit.reset();
    } else {
      next.nextFit = fit;
    }
    if (refit == Refit::soon && next.nextFit) {
      next.fit = fit;
      next.fit.fit = std::make_shared<const TableFit>(fewOf(*next.rows), next.totals);
      next.mostFresh = std::min<size_t>(next.mostFresh, kRowsToFinishFit);
    }
  }
  settled_ = std::make_shared<const SettledTable>(std::move(next));
}

Step TableModel::flush() {
  PagedModel::flush();
  return flushed() ? status() : settleAll(allRows(), Refit::now);
}

bool TableModel::flushed() const {
  return fresh_.empty() && !settled_->nextFit &&
         (settled_->fit.time == clock_ || settled_->rows->size() == 0);
}

void TableModel::relabel(Relabeling labels) {
  PagedModel::relabel(labels);
  const NotedRows all = allRows();
  NotedRows kept = all.select(
      rowsWhere(all.size(), [&](size_t row) { return labels[all.notes[row].label].has_value(); }));
  for (RowNote& note : kept.notes) note.label = labels[note.label].value_or(0);
  // Trees outlast new names, but not the loss of rows that they were grown on.
  SettledTable renamed = *settled_;
  bool keepsFit = kept.size() == all.size();
  for (DatedFit* fit : {&renamed.fit, renamed.nextFit ? &*renamed.nextFit : nullptr}) {
    for (size_t own = 0; fit != nullptr && own < fit->labels.size(); ++own) {
      keepsFit = keepsFit && labels[fit->labels[own]].has_value();
      fit->labels[own] = labels[fit->labels[own]].value_or(0);
    }
  }
  settled_ = std::make_shared<const SettledTable>(std::move(renamed));
  settle(KeptRows(kept), keepsFit ? Refit::whenDue : afterLoss_);
}

void TableModel::join(Label from, Label into) {
  for (size_t index = 0; index < pages(); ++index) {
    if (page(index).find(from) == nullptr) continue;
    const TableEntry gone = *page(index).find(from);
    pages_.edit()[index].forget(from);
    if (page(index).find(into) == nullptr) {
      pages_.edit()[index].insert(gone, into);
    } else {
      entryFor(index, into).add(gone.weight(), static_cast<int64_t>(gone.examples()));
    }
  }
  NotedRows all = allRows();
  for (RowNote& note : all.notes) note.label = note.label == from ? into : note.label;
  settle(KeptRows(all), Refit::now);
}

void TableModel::removePage(size_t page) {
  const NotedRows all = allRows();
  pages_.edit().erase(pages_.edit().begin() + static_cast<ptrdiff_t>(page));
  if (current_ >= page && current_ > 0) --current_;
  NotedRows kept =
      all.select(rowsWhere(all.size(), [&](size_t row) { return all.notes[row].page != page; }));
  for (RowNote& note : kept.notes) note.page -= note.page > page ? 1 : 0;
  settle(KeptRows(kept), Refit::now);
}

std::vector<bool> TableModel::unlearn(const Batch& batch) {
  // What rounding leaves of a weight is no row.
  constexpr float kShareLeftByRounding = 1e-5F;
  KeptRows all(allRows(), settled_->rows->size());
  std::vector<bool> found(batch.size());
  for (size_t row = 0; row < batch.size(); ++row) {
    const auto copies = all.copiesOf(fingerprintOf(batch.rows[row]), batch.labels[row]);
    for (size_t after = copies.size(); after > 0 && !found[row]; --after) {
      RowNote& note = all.notes[&copies[after - 1] - all.notes.data()];
      if (note.weight == 0) continue;
      const float left = note.weight - batch.weights[row];
      const bool gone =
          left < std::max(kShareLeftByRounding * batch.weights[row], 1 / kLargestWeight);
      entryFor(note.page, note.label).add(gone ? -note.weight : -batch.weights[row], -1);
      note.weight = gone ? 0 : left;
      found[row] = true;
    }
  }
  if (std::count(found.begin(), found.end(), true) == 0) return found;
  const Rows kept = rowsWhere(all.size(), [&](size_t row) { return all.notes[row].weight > 0; });
  settle(KeptRows(all.select(kept), kept.size()), Refit::now);
  return found;
}

void TableModel::merge(const Model& other) {
  const auto& same = static_cast<const TableModel&>(other);
  NotedRows theirs = same.allRows();
  for (RowNote& note : theirs.notes) {
    note.page += pages();
    note.time += clock_;
  }
  clock_ += same.clock_;
  PagedModel::merge(other);
  NotedRows all = allRows();
  all.append(theirs);
  settleAll(all, Refit::now);
}

void TableModel::reorderColumns(std::span<const size_t> order) {
  const NotedRows all = allRows();
  NotedRows moved{Matrix(all.size(), order.size()), all.notes};
  for (size_t row = 0; row < all.size(); ++row) {
    for (size_t col = 0; col < order.size(); ++col) {
      moved.cells[row][col] = order[col] < shape_.width ? all.cells[row][order[col]] : kGap;
    }
    moved.notes[row].hash = fingerprintOf(moved.cells[row]);
  }
  shape_.width = order.size();
  settle(KeptRows(moved), Refit::now);
}

void TableModel::eachKeptRow(const std::function<void(ConstRow)>& visit) const {
  const NotedRows all = allRows();
  for (size_t row = 0; row < all.size(); ++row) visit(all.cells[row]);
}

std::vector<double> TableModel::priors() const {
  std::vector<double> totals = settled_->totals;
  totals.resize(classes());
  for (double& total : totals) total = std::max<double>(total, 1 / kLargestWeight);
  return totals;
}

std::vector<Term> TableModel::terms() const { return tableTerms(kPriorTableWeights); }

std::unique_ptr<const Predictor> TableModel::predictor(const Predictor* /*earlier*/) const {
  return std::make_unique<TablePredictor>(*this);
}

}  // namespace atlas
