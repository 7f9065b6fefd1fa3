#include "atlas/models/table/table_fit.hpp"

#include "atlas/models/table/table_predictor.hpp"

namespace atlas {
namespace {

constexpr double kGrowthBeforeRetuning = 1.25;

double learnedWeight(const TablePages& table) {
  double sum = 0;
  for (const Page<TableEntry>& page : *table.pages) {
    for (const TableEntry& entry : page.entries()) sum += entry.rowSample().totalWeight();
  }
  return sum;
}

uint64_t learnedExamples(const TablePages& table) {
  uint64_t sum = 0;
  for (const Page<TableEntry>& page : *table.pages) sum += page.examples();
  return sum;
}

/// Whether both have the same classes on the same pages, and none has lost weight.
bool onlyGrew(const TablePages& before, const TablePages& after) {
  return std::ranges::equal(*before.pages, *after.pages, [](const auto& a, const auto& b) {
    return std::ranges::equal(a.entries(), b.entries(), [](const auto& x, const auto& y) {
      return x.label() == y.label() && x.rowSample().totalWeight() <= y.rowSample().totalWeight();
    });
  });
}

}  // namespace

void TableFit::reset(const TablePages& now) {
  latest_ = now;
  snapshot_ = std::make_shared<const Snapshot>(Snapshot{now, learnedWeight(now)});
  derived_ = std::make_shared<const Lazy<DerivedTable>>();
  lags_ = false;
}

bool TableFit::mayLag(const TablePages& now) const {
  if (schedule_ == Schedule::quarterMore) {
    return now.classes > 0 && onlyGrew(latest_, now) &&
           learnedWeight(now) <= kGrowthBeforeRetuning * snapshot_->weight;
  }
  const uint64_t before = learnedExamples(latest_);
  const uint64_t after = learnedExamples(now);
  return after > before && std::bit_width(after) == std::bit_width(before);
}

void TableFit::update(const TablePages& now) {
  if (snapshot_ && now.pages.sharesWith(latest_.pages)) return;
  if (!snapshot_ || !mayLag(now)) return reset(now);
  latest_ = now;
  derived_ = std::make_shared<const Lazy<DerivedTable>>();
  lags_ = true;
}

const TableTuning& TableFit::tuning() const {
  return snapshot_->tuning.get([this] { return TableTuning::of(snapshot_->pages); });
}

const DerivedTable& TableFit::derived() const {
  return derived_->get([this] { return DerivedTable(latest_, tuning().power); });
}

void TableFit::write(Writer& out) const {
  out.f64(snapshot_->weight);
  tuning().write(out);
}

void TableFit::read(Reader& in) {
  snapshot_ = std::make_shared<const Snapshot>(Snapshot{{}, in.weightSum()});
  snapshot_->tuning.get([&in] { return TableTuning::read(in); });
  lags_ = true;
}

}  // namespace atlas
