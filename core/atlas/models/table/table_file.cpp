// A table's sections of a file. docs/file-format.md is the spec.
#include "atlas/model/very_row.hpp"
#include "atlas/models/table/table_model.hpp"

namespace atlas {
namespace {

constexpr size_t kMostWaitingRowsOfVersion2 = 63;

double readSumOfWeights(Reader& in) {
  const double weight = in.f64();
  Reader::require(weight >= 0 && weight < 1e30);
  return weight;
}

}  // namespace

void TableModel::writeShared(Writer& out) const {
  out.section("rows", [this](Writer& part) {
    part.u64(clock_);
    part.u32(settled_->mostFresh);
    settled_->rows->write(part, clock_);
    for (const double total : settled_->totals) part.f64(total);
    NotedRows fresh;
    for (const FreshRows& block : fresh_) fresh.append(*block);
    fresh.write(part, clock_);
  });
  if (settled_->fit.fit) out.section("fit", [this](Writer& part) { settled_->fit.write(part); });
  if (const std::optional<DatedFit>& next = settled_->nextFit) {
    out.section("next fit", [&next](Writer& part) { next->write(part); });
  }
}

void TableModel::read(Reader& in) {
  PagedModel::read(in);
  in.version() == 2 ? readVersion2(in) : readRows(in);
}

void TableModel::readRows(Reader& in) {
  const auto readNoted = [&] {
    NotedRows rows = NotedRows::read(in, shape_.width, clock_);
    for (const RowNote& note : rows.notes) {
      Reader::require(note.page < pages() && page(note.page).find(note.label) != nullptr);
    }
    return rows;
  };
  clock_ = in.section("rows").counter();
  const size_t mostFresh = in.u32();
  SettledTable table = settledWith(KeptRows(readNoted()));
  table.mostFresh = mostFresh;
  for (double& total : table.totals) total = readSumOfWeights(in);
  const NotedRows fresh = readNoted();
  addFresh(fresh);
  for (const RowNote& note : fresh.notes) {
    TableEntry& own = entryFor(note.page, note.label);
    own.setKept(table.rows, own.landmarkCount() + 1, shape_.width);
  }
  const auto readFit = [&](const std::string& name) {
    return DatedFit::read(in.section(name), shape_.width, table.totals.size(), clock_);
  };
  if (table.rows->size() > 0) table.fit = readFit("fit");
  if (table.rows->size() > 0 && in.has("next fit")) table.nextFit = readFit("next fit");
  settled_ = std::make_shared<const SettledTable>(std::move(table));
}

void TableEntry::read(Reader& in, const Shape& shape) {
  weight_ = readSumOfWeights(in);
  if (in.version() != 2) return;
  for (size_t left = in.count(kMostLandmarks); left > 0; --left) {
    const double weight = readSumOfWeights(in);
    Reader::require(weight >= 1 / kLargestWeight);
    const std::vector<float> row = readCells(in, shape.width);
    rowsOfVersion2_.cells.append(asConstView(row));
    rowsOfVersion2_.notes.push_back(
        {.hash = fingerprintOf(row), .weight = static_cast<float>(weight)});
  }
  Reader::require(rowsOfVersion2_.size() > 0);
}

Batch TableModel::readWaiting(Reader& in) {
  Batch rows;
  const size_t most = in.version() == 2 ? kMostWaitingRowsOfVersion2 : 0;
  for (size_t left = in.count(most); left > 0; --left) {
    Reader::require(pageWith(rows.labels.emplace_back(in.u32())).has_value());
    const float weight = rows.weights.emplace_back(in.f32());
    Reader::require(weight >= 1 / kLargestWeight && weight <= kLargestWeight);
    rows.rows.append(asConstView(readCells(in, shape_.width)));
  }
  return rows;
}

/// Its rows are a sample by lot, which is what a class's weight is spread over today too.
void TableModel::readVersion2(Reader& in) {
  if (in.has("tuning")) in.skip("tuning");
  NotedRows all;
  for (size_t index = 0; index < pages(); ++index) {
    for (TableEntry& entry : pages_.edit()[index].edit()) {
      NotedRows own = entry.takeRowsOfVersion2();
      for (RowNote& note : own.notes) {
        note.label = entry.label();
        note.page = index;
      }
      all.append(own);
    }
  }
  clock_ = all.size();
  settle(KeptRows(all), Refit::now);
  if (waiting_.size() == 0) return;
  learnOnOpenPage(waiting_.popFront(waiting_.size()));
  settle(KeptRows(allRows()), Refit::now);
}

void TableModel::skipTuningOfVersion2(Reader& in) {
  for (int number = 0; number < 6; ++number) in.f64();
  in.u8();
  for (size_t left = in.count(); left > 0; --left) in.f32();
}

}  // namespace atlas
