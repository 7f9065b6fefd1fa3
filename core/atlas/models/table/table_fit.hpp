#pragma once

#include "atlas/models/table/table_entry.hpp"

namespace atlas {

struct TableTuning;
struct DerivedTable;

/// What is derived from a table's rows, and outlasts small lessons. Copying one is cheap.
///
/// Tuning costs as much as thousands of answers, and one more row hardly changes it. So it is done
/// on the pages as they once were. Which pages those are depends on the lessons alone, never on
/// when the neuron was asked or saved.
class TableFit {
 public:
  /// When to tune again, apart from after an edit.
  enum class Schedule : uint8_t {
    quarterMore,  ///< Of weight, or at a new class. For a neuron that is taught, then asked.
    doubling,     ///< Of examples. For one that is asked before every row.
  };

  explicit TableFit(Schedule schedule) : schedule_(schedule) {}

  /// Tunes on these pages, once somebody asks.
  void reset(const TablePages& now);
  /// Call after any change.
  void update(const TablePages& now);
  /// Whether the tuning is from earlier pages. A file must then hold it.
  bool lags() const { return lags_; }

  const TableTuning& tuning() const;
  const DerivedTable& derived() const;

  void write(Writer& out) const;
  /// Call `reset` first.
  void read(Reader& in);

 private:
  struct Snapshot {
    TablePages pages;
    double weight = 0;
    Lazy<TableTuning> tuning{};
  };

  bool mayLag(const TablePages& now) const;

  Schedule schedule_;
  TablePages latest_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Lazy<DerivedTable>> derived_;
  bool lags_ = false;
};

}  // namespace atlas
