#pragma once

#include <memory>

#include "atlas/memory/atlas.hpp"

namespace atlas {

struct TableTuning;
struct DerivedTable;

/// What is derived from a table's rows, and outlasts small lessons. Copying one is cheap.
///
/// Tuning costs as much as thousands of answers, and one more row hardly changes it. So it is done
/// on the pages as they once were, until the neuron has learned a quarter more. Which pages
/// those are depends on the lessons alone, never on when the neuron was asked or saved.
class TableFit {
 public:
  /// Tunes on these pages, once somebody asks.
  void reset(const Atlas& atlas);
  /// Call after any change.
  void follow(const Atlas& before, const Atlas& after);
  /// In place of `follow`, for a caller that chooses itself when to `reset`: the pages have
  /// changed.
  void keepTuning() {
    derived_ = std::make_shared<const Lazy<DerivedTable>>();
    lags_ = true;
  }
  /// Whether the tuning is from earlier pages. A file must then hold it.
  bool lags() const { return lags_; }

  const TableTuning& tuning() const;
  /// `atlas` is the one that it has followed.
  const DerivedTable& derived(const Atlas& atlas) const;

  void write(Writer& out) const;
  /// Call `reset` first.
  void read(Reader& in);

 private:
  struct Snapshot {
    Atlas atlas;
    double weight = 0;
    Lazy<TableTuning> tuning{};
  };

  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Lazy<DerivedTable>> derived_;
  bool lags_ = false;
};

}  // namespace atlas
