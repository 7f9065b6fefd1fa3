#include "atlas/scoring/table_fit.hpp"

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/scoring/table_scorer.hpp"

namespace atlas {
namespace {

constexpr double kGrowthBeforeRetuning = 1.25;

double learnedWeight(const Atlas& atlas) {
  double sum = 0;
  for (const Page& page : *atlas.pages) {
    for (const Entry& entry : page.entries()) sum += entry.rowSample().totalWeight();
  }
  return sum;
}

/// Whether both have the same classes on the same pages, and none has lost weight.
bool onlyGrew(const Atlas& before, const Atlas& after) {
  return std::ranges::equal(*before.pages, *after.pages, [](const Page& a, const Page& b) {
    return std::ranges::equal(a.entries(), b.entries(), [](const Entry& x, const Entry& y) {
      return x.label() == y.label() && x.rowSample().totalWeight() <= y.rowSample().totalWeight();
    });
  });
}

}  // namespace

void TableFit::reset(const Atlas& atlas) {
  snapshot_ = std::make_shared<const Snapshot>(Snapshot{atlas, learnedWeight(atlas)});
  derived_ = std::make_shared<const Lazy<DerivedTable>>();
  lags_ = false;
}

void TableFit::follow(const Atlas& before, const Atlas& after) {
  const auto same = [&](const Atlas& other) { return other.pages.sharesWith(after.pages); };
  if (snapshot_ && (same(before) || same(snapshot_->atlas))) return;

  const bool smallLesson = snapshot_ && after.labels->size() > 0 && onlyGrew(before, after) &&
                           learnedWeight(after) <= kGrowthBeforeRetuning * snapshot_->weight;
  if (!smallLesson) return reset(after);
  keepTuning();
}

const TableTuning& TableFit::tuning() const {
  return snapshot_->tuning.get([this] { return TableTuning::of(snapshot_->atlas); });
}

const DerivedTable& TableFit::derived(const Atlas& atlas) const {
  return derived_->get([&] { return DerivedTable(atlas, tuning().power); });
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
