#include "atlas/scoring/table_fit.hpp"

#include <functional>

#include "atlas/format/reader.hpp"
#include "atlas/format/writer.hpp"
#include "atlas/scoring/table_scorer.hpp"

namespace atlas {
namespace {

constexpr double kGrowthBeforeRetuning = 1 + 1.0 / 16;

double learnedWeight(const Atlas& atlas) {
  double sum = 0;
  for (const Page& page : *atlas.pages) {
    for (const Entry& entry : page.entries()) sum += entry.rowSample().totalWeight();
  }
  return sum;
}

/// Whether both have the same classes on the same pages, and each pair of them is `alike`.
template <typename Alike>
bool allEntries(const Atlas& one, const Atlas& other, const Alike& alike) {
  return std::ranges::equal(*one.pages, *other.pages, [&](const Page& a, const Page& b) {
    return std::ranges::equal(a.entries(), b.entries(), [&](const Entry& x, const Entry& y) {
      return x.label() == y.label() && alike(x.rowSample(), y.rowSample());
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
  if (snapshot_ && before.pages.sharesWith(after.pages)) return;
  const auto grown = [](const RowSample& a, const RowSample& b) {
    return a.totalWeight() <= b.totalWeight();
  };
  const bool smallLesson = snapshot_ && after.labels->size() > 0 &&
                           allEntries(before, after, grown) &&
                           learnedWeight(after) <= kGrowthBeforeRetuning * snapshot_->weight;
  if (!smallLesson) return reset(after);
  lags_ = true;
  // Most rows of a long stream are not kept, and change only the classes' shares.
  if (!allEntries(before, after, std::mem_fn(&RowSample::keepsSameRows))) {
    derived_ = std::make_shared<const Lazy<DerivedTable>>();
  }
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
