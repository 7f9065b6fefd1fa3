#include "atlas/models/table/thinning.hpp"

#include <set>

#include "atlas/math/kernels.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/model/very_row.hpp"
#include "atlas/models/table/boosted_trees.hpp"
#include "atlas/models/table/numbering.hpp"
#include "atlas/models/table/table_space.hpp"

namespace atlas {
namespace {

constexpr size_t kRowsToJudgeBy = 4096;
constexpr size_t kTreesToJudgeBy = 8;
constexpr float kShareBeyondDoubt = 0.75F;
// An exception is judged at every thinning, and must not go by the luck of one.
constexpr float kShareToEndException = 0.9F;
constexpr size_t kAnchors = 128;
constexpr size_t kRowsPerBlock = 1024;
// A rare class keeps this many times as many rows as a rare category.
constexpr float kFavourOfClasses = 4;

/// For rows in the order of their lots, how common each is. In each of several groupings, that is
/// its rank in its group times the root of the number of groups, and the least counts.
class Commonness {
 public:
  explicit Commonness(size_t rows) : levels(rows, std::numeric_limits<float>::max()) {}

  void group(std::span<const uint32_t> keys, float favour = 1) {
    Numbering numbering;
    std::vector<float> counts;
    ranks_.resize(keys.size());
    for (size_t row = 0; row < keys.size(); ++row) {
      const size_t number = numbering.add(keys[row]);
      if (number == counts.size()) counts.push_back(0);
      ranks_[row] = ++counts[number];
    }
    const float cost = std::sqrt(static_cast<float>(counts.size())) / favour;
    for (size_t row = 0; row < keys.size(); ++row) {
      levels[row] = std::min(levels[row], cost * ranks_[row]);
    }
  }

  std::vector<float> levels;

 private:
  std::vector<float> ranks_;
};

/// `columns` has a column for each row, in the order of their lots. So the first are a fair sample,
/// and serve as anchors: a small world has one to itself, or lies far from all.
std::vector<float> commonnessOf(ConstView columns, std::span<const uint32_t> labels,
                                const TableSpace& space) {
  const size_t count = columns.cols();
  Commonness commonness(count);
  commonness.group(labels, kFavourOfClasses);
  std::vector<uint32_t> keys(count);
  for (size_t col = 0; col < columns.rows(); ++col) {
    const CellScale& own = space.scales()[col];
    std::ranges::transform(columns[col], keys.begin(), [&](float cell) { return own.binOf(cell); });
    commonness.group(keys);
  }

  const Matrix anchors = space.place(columns.colRange(0, std::min(count, kAnchors)));
  std::vector<float> offsets(anchors.cols());
  sumSquaresDown(anchors, offsets);
  scale(offsets, -1, offsets);
  const std::vector<float> twos(anchors.cols(), 2);
  std::vector<uint32_t> bands(count);
  for (size_t first = 0; first < count; first += kRowsPerBlock) {
    checkCancellation();
    const Matrix points =
        transposed(space.place(columns.colRange(first, std::min(kRowsPerBlock, count - first))));
    Matrix closeness = product(points, anchors);
    for (size_t row = 0; row < points.rows(); ++row) {
      const size_t nearest = keys[first + row] =
          rescaleAndFindLargest(closeness[row], twos, offsets);
      const float distance = std::max(squaredNorm(points[row]) - closeness[row][nearest], 0.0F);
      bands[first + row] = static_cast<uint32_t>(3 * std::log2(1 + distance));
    }
  }
  commonness.group(keys);
  commonness.group(bands);
  return commonness.levels;
}

/// The rows that have been chosen so far.
class Choice {
 public:
  Choice(const KeptRows& rows, size_t classes, size_t mostPerClass)
      : rows_(rows), mostPerClass_(mostPerClass), inClass_(classes), why_(rows.size()) {}

  bool has(size_t row) const { return why_[row].has_value(); }
  void add(size_t row, Kept why) {
    why_[row] = std::max(why, rows_.notes[row].why);
    ++inClass_[rows_.notes[row].label];
    ++size_;
  }
  /// Adds rows in their order, until that many sixteenths of the room are used.
  void fill(const Rows& rows, Kept why, size_t most, size_t sixteenths) {
    for (size_t i = 0; i < rows.size() && size_ < most * sixteenths / 16; ++i) {
      const bool room = inClass_[rows_.notes[rows[i]].label] < mostPerClass_ * sixteenths / 16;
      if (room && !has(rows[i])) add(rows[i], why);
    }
  }
  /// A class's sample reaches as far as none of its lots is missing.
  void extendSamples(const Rows& byLot) {
    std::vector<bool> ended(inClass_.size());
    for (const size_t row : byLot) {
      const RowNote& note = rows_.notes[row];
      if (note.why != Kept::sample) continue;
      if (!has(row)) ended[note.label] = true;
      if (!ended[note.label]) why_[row] = Kept::sample;
    }
  }
  KeptRows rows() const {
    const Rows chosen = rowsWhere(why_.size(), [this](size_t row) { return has(row); });
    NotedRows kept = rows_.select(chosen);
    for (size_t i = 0; i < chosen.size(); ++i)
      kept.notes[i].why = why_[chosen[i]].value_or(Kept::rare);
    return KeptRows(kept, kept.size());
  }

 private:
  const KeptRows& rows_;
  size_t mostPerClass_;
  Rows inClass_;
  size_t size_ = 0;
  std::vector<std::optional<Kept>> why_;
};

/// The rows in rising order of `key`.
template <typename Key>
Rows sortedBy(const Rows& rows, const Key& key) {
  std::vector<std::pair<decltype(key(0)), uint32_t>> keyed;
  keyed.reserve(rows.size());
  for (const size_t row : rows) keyed.emplace_back(key(row), row);
  std::ranges::sort(keyed);
  Rows sorted(rows.size());
  for (size_t i = 0; i < sorted.size(); ++i) sorted[i] = keyed[i].second;
  return sorted;
}

/// Those of the candidates whose labels a few trees doubt, and that no weightier copy overrules.
Rows doubted(const KeptRows& rows, Rows candidates, const TrainingRows& sample) {
  Booster booster(sample);
  const BoostedTrees& trees = booster.trees();
  for (size_t i = 0; i < kTreesToJudgeBy && !trees.chains.empty(); ++i) booster.addTree(0);
  std::erase_if(candidates, [&](size_t row) {
    const RowNote& note = rows.notes[row];
    if (trees.chains.empty()) return note.why != Kept::exception;
    const std::vector<float> shares = trees.probabilities(rows.cells[row], 0);
    const size_t own = std::ranges::find(trees.labels, note.label) - trees.labels.begin();
    const float enough = note.why == Kept::exception ? kShareToEndException : kShareBeyondDoubt;
    if (own < shares.size() && shares[own] >= enough) return true;
    const Label said = trees.labels[std::ranges::max_element(shares) - shares.begin()];
    return std::ranges::any_of(rows.copiesOf(note.hash, said),
                               [&](const RowNote& copy) { return copy.weight > note.weight; });
  });
  return candidates;
}

}  // namespace

Thinned thin(const KeptRows& rows, size_t classes, size_t most, size_t mostPerClass) {
  const std::vector<RowNote>& notes = rows.notes;
  const float full = leastFullWeight(notes);
  Rows usual =
      rowsWhere(rows.size(), [&](size_t row) { return notes[row].why != Kept::exception; });
  if (usual.empty()) usual = rowsBetween(0, rows.size());
  const Rows byLot = sortedBy(usual, [&](size_t row) {
    return static_cast<float>(lotOf(notes[row].hash) / notes[row].weight);
  });
  Choice choice(rows, classes, mostPerClass);
  std::set<std::pair<Label, uint32_t>> entries;
  for (const Rows& some : {byLot, rowsBetween(0, rows.size())}) {
    for (const size_t row : some) {
      if (entries.insert({notes[row].label, notes[row].page}).second) choice.add(row, Kept::rare);
    }
  }
  Rows fair = byLot;
  std::erase_if(fair, [&](size_t row) { return notes[row].why != Kept::sample; });
  choice.fill(fair, Kept::rare, most, 10);

  const Rows judges = pick(byLot, rowsBetween(0, std::min(byLot.size(), kRowsToJudgeBy)));
  const std::vector<double> noneLost(classes);
  const TrainingRows sample = TrainingRows::of(KeptRows(rows.select(judges)), noneLost);
  Rows heavy = byLot;
  std::erase_if(heavy, [&](size_t row) { return notes[row].weight < full; });
  if (!heavy.empty()) {
    std::vector<uint32_t> labels;
    for (const size_t row : heavy) labels.push_back(notes[row].label);
    const std::vector<float> levels =
        commonnessOf(transposed(Matrix::gather(rows.cells, heavy)), labels, TableSpace(sample, {}));
    const Rows open = rowsWhere(heavy.size(), [&](size_t i) { return !choice.has(heavy[i]); });
    choice.fill(pick(heavy, sortedBy(open, [&](size_t i) { return levels[i]; })), Kept::rare, most,
                14);
  }

  const Rows newest =
      sortedBy(rowsWhere(rows.size(),
                         [&](size_t row) { return !choice.has(row) && notes[row].weight >= full; }),
               [&](size_t row) { return ~notes[row].time; });
  const Rows exceptions = doubted(rows, newest, sample);
  // The trees may be right where the whole vote is not, so the latest lesson stays in any case.
  choice.fill(pick(newest, rowsBetween(0, std::min(newest.size(), most / 32))), Kept::exception,
              most, 15);
  choice.fill(exceptions, Kept::exception, most, 16);
  // What the exceptions leave is filled, so that every full table is as large.
  choice.fill(fair, Kept::rare, most, 16);
  choice.fill(byLot, Kept::rare, most, 16);
  choice.fill(newest, Kept::exception, most, 16);
  choice.extendSamples(byLot);
  const Rows lost =
      rowsWhere(exceptions.size(), [&](size_t i) { return !choice.has(exceptions[i]); });
  return {choice.rows(), lost.size()};
}

}  // namespace atlas
