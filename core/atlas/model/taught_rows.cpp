#include "atlas/model/taught_rows.hpp"

#include <algorithm>
#include <bitset>
#include <set>

namespace atlas {
namespace {

// A row with two labels keeps both longest, or the one that lost could be left to win.
constexpr uint8_t kContested = UINT8_MAX;
// Besides its own, a lesson is compared with the pages that came last.
constexpr size_t kPagesCompared = 8;
// Sums of weights stay finite.
constexpr float kHeaviestTaughtRow = 1e30F;

uint8_t levelOf(float surprise) {
  return static_cast<uint8_t>(std::clamp(16 * surprise + 64, 0.0F, kContested - 1.0F));
}

}  // namespace

TaughtIndex::TaughtIndex(std::vector<TaughtRow> rows) : sorted_(std::move(rows)) {
  std::ranges::stable_sort(sorted_, {}, &TaughtRow::signature);
}

void TaughtIndex::find(Signature signature, std::vector<TaughtRow>& found) const {
  // The first projection is within a step, and may wrap around.
  const Signature least = (signature / kFirstSignatureStep - 1) * kFirstSignatureStep;
  size_t at = std::ranges::lower_bound(sorted_, least, {}, &TaughtRow::signature) - sorted_.begin();
  for (size_t left = sorted_.size(); left > 0; --left, ++at) {
    const TaughtRow& row = sorted_[at < sorted_.size() ? at : at - sorted_.size()];
    if (row.signature - least >= 3 * kFirstSignatureStep) return;
    if (signaturesMatch(row.signature, signature)) found.push_back(row);
  }
}

const TaughtIndex& TaughtRows::index() const {
  return records_.cache([this] {
    std::vector<TaughtRow> all;
    for (const auto& [place, record] : *records_) {
      for (const TaughtRow& row : record->rows) all.emplace_back(row).label = place.label;
    }
    return TaughtIndex(std::move(all));
  });
}

std::vector<ClassTotal> TaughtRows::totals(size_t classes) const {
  std::vector<ClassTotal> all(classes);
  for (const auto& [place, record] : *records_) {
    all[place.label].weight += record->total.weight;
    all[place.label].distinctRows += record->total.distinctRows;
  }
  return all;
}

void TaughtRows::add(size_t page, const Batch& batch, ConstRow surprises) {
  std::vector<Signature> signatures(batch.size());
  std::vector<Place> places;
  for (const auto& [label, rows] : rowsByLabel(batch.labels)) {
    Record& record = records_.edit()[places.emplace_back(Place{page, label})].edit();
    for (const size_t row : rows) {
      signatures[row] = signatureOf(batch.rows[row]);
      record.rows.push_back({signatures[row], batch.weights[row],
                             clock_ + static_cast<uint32_t>(row), label, levelOf(surprises[row])});
      record.total.weight += batch.weights[row];
      record.total.distinctRows += 1;
    }
  }
  clock_ += static_cast<uint32_t>(batch.size());
  settle(page, signatures);
  for (const Place& place : places) trim(records_.edit()[place].edit());
}

void TaughtRows::settle(size_t page, std::span<const Signature> latest) {
  struct Seen {
    Signature signature;
    Place place;
    size_t index;

    auto operator<=>(const Seen&) const = default;
  };
  Records& records = records_.edit();
  std::bitset<UINT16_MAX + 1> wanted;
  for (const Signature signature : latest) wanted[static_cast<uint16_t>(signature)] = true;
  std::vector<Seen> seen;
  const size_t pages = records.rbegin()->first.page + 1;
  Rows compared = rowsBetween(pages - std::min(pages, kPagesCompared), pages);
  if (page < compared.front()) compared.push_back(page);
  for (const size_t each : compared) {
    for (auto at = records.lower_bound({each, 0}); at != records.end() && at->first.page == each;
         ++at) {
      const std::vector<TaughtRow>& rows = at->second->rows;
      for (size_t i = 0; i < rows.size(); ++i) {
        if (wanted[static_cast<uint16_t>(rows[i].signature)])
          seen.push_back({rows[i].signature, at->first, i});
      }
    }
  }
  std::ranges::sort(seen);

  std::set<Place> thinned;
  const auto rowAt = [&](const Seen& at) -> TaughtRow& {
    return records[at.place].edit().rows[at.index];
  };
  for (size_t i = 1; i < seen.size(); ++i) {
    const Seen& one = seen[i - 1];
    const Seen& next = seen[i];
    if (one.signature != next.signature) continue;
    if (one.place == next.place) {
      TaughtRow& earlier = rowAt(one);
      TaughtRow& later = rowAt(next);
      later.weight = std::min(later.weight + std::exchange(earlier.weight, 0), kHeaviestTaughtRow);
      later.surprise = std::max(later.surprise, earlier.surprise);
      double& distinct = records[one.place].edit().total.distinctRows;
      distinct = std::max(distinct - 1, 1.0);
      thinned.insert(one.place);
    } else if (one.place.label != next.place.label) {
      rowAt(one).surprise = rowAt(next).surprise = kContested;
    }
  }
  for (const Place& place : thinned)
    std::erase_if(records[place].edit().rows, [](const TaughtRow& row) { return row.weight == 0; });
}

void TaughtRows::trim(Record& record) const {
  std::vector<TaughtRow>& rows = record.rows;
  if (rows.size() <= mostPerEntry_) return;
  const size_t older = rows.size() - mostPerEntry_ * 3 / 4;
  const size_t surplus = rows.size() - mostPerEntry_;
  Rows order = rowsBetween(0, older);
  std::ranges::nth_element(order, order.begin() + static_cast<ptrdiff_t>(surplus - 1), {},
                           [&](size_t i) { return std::pair(rows[i].surprise, i); });
  for (const size_t i : std::span(order).first(surplus)) rows[i].weight = 0;
  std::erase_if(rows, [](const TaughtRow& row) { return row.weight == 0; });
}

void TaughtRows::move(const Moves& moves) {
  Records moved;
  for (const auto& [place, record] : *records_) {
    if (const std::optional<Place> to = moves(place)) moved.emplace(*to, record);
  }
  records_.edit() = std::move(moved);
}

void TaughtRows::merge(const TaughtRows& other, const Moves& moves) {
  for (const auto& [from, theirs] : *other.records_) {
    const Place place = moves(from).value_or(from);
    Record& record = records_.edit()[place].edit();
    for (const TaughtRow& row : theirs->rows) record.rows.emplace_back(row).time += clock_;
    record.total.weight += theirs->total.weight;
    record.total.distinctRows += theirs->total.distinctRows;
  }
  clock_ += other.clock_;
  std::map<size_t, std::vector<Signature>> arrived;
  for (const auto& [from, theirs] : *other.records_) {
    std::vector<Signature>& onPage = arrived[moves(from).value_or(from).page];
    for (const TaughtRow& row : theirs->rows) onPage.push_back(row.signature);
  }
  for (const auto& [page, signatures] : arrived) settle(page, signatures);
  for (auto& [place, record] : records_.edit()) {
    if (record->rows.size() > mostPerEntry_) trim(record.edit());
  }
}

void TaughtRows::assumeUnweighted(const Model& model) {
  for (const Place& place : placesIn(model)) {
    const auto examples = static_cast<double>(model.entry(place.page, place.label)->examples());
    records_.edit()[place].edit().total = {examples, examples};
  }
}

void TaughtRows::write(Writer& out) const {
  out.u32(clock_);
  for (const auto& [place, record] : *records_) {
    out.f64(record->total.weight);
    out.f64(record->total.distinctRows);
    out.u32(record->rows.size());
    for (const TaughtRow& row : record->rows) {
      out.u64(row.signature);
      out.f32(row.weight);
      out.u32(row.time);
      out.u8(row.surprise);
    }
  }
}

void TaughtRows::read(Reader& in, const Model& model) {
  clock_ = in.u32();
  for (const Place& place : placesIn(model)) {
    Record& record = records_.edit()[place].edit();
    record.total = {in.f64(), in.f64()};
    Reader::require(record.total.weight > 1e-30 && record.total.weight < 1e30 &&
                    record.total.distinctRows >= 1 && record.total.distinctRows < 1e30);
    for (size_t left = in.count(mostPerEntry_); left > 0; --left) {
      record.rows.push_back({in.u64(), in.f32(), in.u32(), place.label, in.u8()});
      const float weight = record.rows.back().weight;
      Reader::require(weight > 0 && weight <= kHeaviestTaughtRow);
    }
  }
}

}  // namespace atlas
