#pragma once

#include "atlas/drift/change_detector.hpp"
#include "atlas/drift/experts.hpp"
#include "atlas/step.hpp"

namespace atlas {

/// What is known of the latest rows, whichever concept they belong to.
struct RecentStream {
  static constexpr size_t kRowsInReview = 128;

  RecentStream(size_t width, ColumnUnits units) : experts(width, units) {}

  const RecentRows& recent() const { return experts.recent(); }
  /// Of the labels that the pages lack, those that do not wait either belong to a stored concept.
  void zeroAbsentLabels(Opinion& pages) const;
  /// Its familiarity is the share of the latest rows that the pages got right, and its threshold
  /// the share that would be a change.
  Step status() const;

  /// Whether the stored concepts should be tested, though no test has raised an alarm.
  bool reviewIsDue() const;
  /// The newest rows that wait, and may belong to another concept.
  size_t doubtfulRows() const;

  /// `comesBack` if only stored concepts have its label.
  void add(ConstRow row, const RecentRows::Note& note, const Opinion& pages, bool comesBack);
  /// Another concept is active now.
  void conceptChanged();
  void relabel(Relabeling labels);
  /// Takes these examples' weights off the recent rows that have them. None may wait.
  void unlearn(const Batch& batch, size_t labels);
  /// Keeps that many of the newest rows, which must include those that wait.
  void keepOnly(size_t rows, size_t labels);
  /// A table has gained columns, which are gaps in the recent rows.
  void widen(size_t width, size_t labels);

  void write(Writer& out) const;
  void read(Reader& in, size_t labels, size_t pages);

  Experts experts;
  ChangeDetector detector;
  size_t waiting = 0;        ///< The newest recent rows, which are on no page yet.
  uint64_t sinceSwitch = 0;  ///< Rows since the active concept last changed.
  /// Rows since a label came back from a stored concept, until their review. Otherwise 0.
  size_t sinceComeback = 0;
};

}  // namespace atlas
