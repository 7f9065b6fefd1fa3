#pragma once

#include <utility>
#include <vector>

#include "atlas/models/charts/page_cache.hpp"
#include "atlas/models/charts/scorer.hpp"

namespace atlas {

/// The first half of scoring, the same wherever landmarks live: what each chart leaves unexplained
/// of each row. A scorer then searches the landmarks of the entries that still matter.
class ChartReadings {
 public:
  /// One entry's chart on one row.
  struct Candidate {
    size_t row;
    Label label;
    float unexplained;
  };

  /// Some candidates of one entry.
  struct Group {
    const ChartEntry& entry;
    uint32_t page;
    const Rows& rows;                       ///< Of the query.
    const std::vector<float>& unexplained;  ///< For each of `rows`.
    ConstView pageCoordinates;              ///< On the chart, of all the rows that the page scores.
    const Rows& places;                     ///< Where `rows` are among those.
    bool rounded;  ///< Whether the coordinates come from charts in 16 bits.
    bool mayRoundLandmarks;

    /// The nearest landmarks on the chart, for each of `rows`.
    std::vector<Nearest> nearestOnChart(LandmarkSearch search) const;
  };

  /// A lookup table needs `query.codes`. Without charts, nothing is unexplained.
  ChartReadings(const Knowledge& knowledge, const ChartQuery& query);

  /// For each class, on its best page.
  ConstRow leastUnexplained(size_t row) const {
    return ConstRow(leastUnexplained_).subspan(row * classes_, classes_);
  }
  uint32_t bestChartPage(size_t row, Label label) const {
    return bestPages_[row * classes_ + label];
  }
  /// True if some entry has not filled its landmarks yet, so that rules of thumb may not hold.
  bool hasYoungEntry() const { return young_; }

  /// The row's squared length.
  float energy(size_t row) const { return energies_[row]; }

  /// Names each row's leader by its chart alone, and returns what the leaders leave unexplained.
  std::vector<float> findLeaders(std::span<size_t> labels) const;
  /// The rows on which a second class is within the limit. The others get a limit of −1.
  Rows contestedRows(Row limits) const;

  /// The classes of a row that leave more than this unexplained have, all together, at most
  /// `odds` against the leader. At best a class ties with the leader by leaving `even`, and each
  /// further unit costs it `slope` in log-odds.
  float limitOfLikely(size_t row, float even, float slope, float odds) const;

  /// Calls act(group), entry by entry, with the candidates that are `wanted`. With `once`, those
  /// are left out of later visits.
  template <typename Wanted, typename Act>
  void visit(bool once, const Wanted& wanted, const Act& act);

 private:
  struct PageReading {
    size_t page;
    Rows rows;
    Matrix products;
    Matrix unexplained;  ///< A column for each entry. `kFar` once it has been visited.
    bool rounded = false;
  };

  /// A copy of the landmarks on many pages would take more memory than the time saved is worth.
  bool fewPages() const { return knowledge_.pages() <= 16; }
  void read(size_t page, Rows rows, ConstView all);

  const Knowledge& knowledge_;
  size_t classes_;
  Frames frames_;
  bool young_ = false;
  std::vector<float> energies_;
  std::vector<PageReading> readings_;
  std::vector<float> leastUnexplained_;  ///< By row, then class.
  std::vector<uint32_t> bestPages_;
};

template <typename Wanted, typename Act>
void ChartReadings::visit(bool once, const Wanted& wanted, const Act& act) {
  Rows places;
  Rows rows;
  std::vector<float> unexplained;
  for (PageReading& reading : readings_) {
    const std::span<const ChartEntry> entries = knowledge_.page(reading.page).entries();
    for (size_t e = 0, column = 0; e < entries.size(); ++e) {
      for (size_t i = 0; i < reading.rows.size(); ++i) {
        float& own = reading.unexplained[i][e];
        if (own == kFar || !wanted(Candidate{reading.rows[i], entries[e].label(), own})) continue;
        places.push_back(i);
        rows.push_back(reading.rows[i]);
        unexplained.push_back(once ? std::exchange(own, kFar) : own);
      }
      ConstView coordinates;
      if (const Chart* chart = entries[e].chart()) {
        coordinates = reading.products.view().colRange(column + 1, chart->rank());
        column += chart->rank() + 1;
      }
      if (rows.empty()) continue;
      act(Group{entries[e], static_cast<uint32_t>(reading.page), rows, unexplained, coordinates,
                places, reading.rounded, reading.rounded && fewPages()});
      places.clear();
      rows.clear();
      unexplained.clear();
    }
  }
}

/// Whether classes have so many landmarks that it pays to guess those of the unlikely ones.
bool hasManyLandmarks(const Knowledge& knowledge);

/// Among the classes that were found, makes the one of least cost each row's label.
void pickCheapest(const EvidenceTable& evidence, const Rows& rows, ConstRow weights,
                  std::span<size_t> labels);

}  // namespace atlas
