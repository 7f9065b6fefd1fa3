#include "atlas/models/table/table_model.hpp"

#include "atlas/model/refit_schedule.hpp"
#include "atlas/models/table/table_predictor.hpp"

namespace atlas {
namespace {

constexpr size_t kMostLoneRows = 64;
static_assert(kMostLoneRows <= kWindowSize, "a budget sets a window's floats aside");

}  // namespace

bool TableModel::mayWait(const Batch& batch) const {
  if (batch.size() > 1 || waiting_.size() + 1 >= kMostLoneRows) return false;
  const TableEntry* own = currentPage().find(batch.labels.front());
  const auto rows = static_cast<double>(std::ranges::count(waitingLabels(), batch.labels.front()));
  return own != nullptr &&
         !refitIsDue(batch.weights.front() * (rows + 1), own->rowSample().totalWeight());
}

Step TableModel::add(Batch batch) {
  const bool waits = mayWait(batch);
  waiting_.pushBack(std::move(batch));
  return waits ? status() : learnWaiting(true);
}

Step TableModel::learnWaiting(bool /*all*/) {
  return waiting_.size() > 0 ? learnOnOpenPage(waiting_.popFront(waiting_.size())) : status();
}

Step TableModel::flush() {
  const bool retunes = !flushed();
  Step step = PagedModel::flush();
  if (retunes) fit_.reset(now());
  return step;
}

void TableModel::reorderColumns(std::span<const size_t> order) {
  shape_.width = order.size();
  for (Page<TableEntry>& each : pages_.edit()) {
    for (TableEntry& own : each.edit()) own.reorderColumns(order);
  }
  fit_.reset(now());
}

std::vector<Term> TableModel::terms() const { return tableTerms(kPriorTableWeights); }

std::unique_ptr<const Predictor> TableModel::predictor(const Predictor* earlier) const {
  return std::make_unique<TablePredictor>(*this, static_cast<const TablePredictor*>(earlier));
}

void TableModel::writeShared(Writer& out) const {
  if (fit_.lags()) out.section("tuning", [this](Writer& part) { fit_.write(part); });
}

void TableModel::read(Reader& in) {
  PagedModel::read(in);
  fit_.reset(now());
  if (in.has("tuning")) readTuning(in.section("tuning"));
}

void TableModel::writeWaiting(Writer& out) const {
  const Batch rows = waiting_.all();
  out.u32(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    out.u32(rows.labels[row]);
    out.f32(rows.weights[row]);
    writeCells(out, rows.rows[row]);
  }
}

Batch TableModel::readWaiting(Reader& in) {
  Batch rows;
  for (size_t left = in.count(kMostLoneRows - 1); left > 0; --left) {
    Reader::require(pageWith(rows.labels.emplace_back(in.u32())).has_value());
    const float weight = rows.weights.emplace_back(in.f32());
    Reader::require(weight >= 1 / kLargestWeight && weight <= kLargestWeight);
    rows.rows.append(asConstView(readCells(in, shape_.width)));
  }
  return rows;
}

}  // namespace atlas
