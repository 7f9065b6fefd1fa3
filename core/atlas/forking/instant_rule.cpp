#include "atlas/forking/instant_rule.hpp"

#include <algorithm>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/limits.hpp"

namespace atlas {
namespace {

constexpr size_t kMostLoneRows = 64;
constexpr double kMostWaitingShare = 1.0 / 8;
static_assert(kMostLoneRows <= kWindowSize, "a budget sets a window's floats aside");

}  // namespace

void InstantRule::add(Batch batch) {
  loneWeight_ = batch.size() == 1 ? batch.weights.front() : 0;
  waiting().pushBack(std::move(batch));
}

bool InstantRule::mayWait(const Atlas& atlas) const {
  if (loneWeight_ == 0 || waiting().size() >= kMostLoneRows) return false;
  const std::vector<Label> labels = waiting().labels();
  const Entry* entry = atlas.page(atlas.current).find(labels.back());
  const double added = loneWeight_ * static_cast<double>(std::ranges::count(labels, labels.back()));
  return entry != nullptr && added <= kMostWaitingShare * entry->rowSample().totalWeight();
}

std::optional<Decision> InstantRule::decide(const Atlas& atlas, bool last) {
  if (waiting().size() == 0 || (!last && mayWait(atlas))) return std::nullopt;
  return assign(atlas, waiting().popFront(waiting().size()));
}

void InstantRule::write(Writer& out) const {
  const Batch rows = waiting().all();
  out.u32(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    out.u32(rows.labels[row]);
    out.f32(rows.weights[row]);
    writeCells(out, rows.rows[row]);
  }
}

void InstantRule::read(Reader& in, const Atlas& atlas) {
  Batch rows;
  for (size_t left = in.count(kMostLoneRows - 1); left > 0; --left) {
    Reader::require(atlas.pageWith(rows.labels.emplace_back(in.u32())).has_value());
    const float weight = rows.weights.emplace_back(in.f32());
    Reader::require(weight >= 1 / kLargestWeight && weight <= kLargestWeight);
    rows.rows.append(asConstView(readCells(in, atlas.shape.width)));
  }
  waiting().pushBack(std::move(rows));
}

}  // namespace atlas
