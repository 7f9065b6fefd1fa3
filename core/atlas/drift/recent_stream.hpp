#pragma once

#include "atlas/drift/change_detector.hpp"
#include "atlas/drift/experts.hpp"
#include "atlas/drift/first_run.hpp"
#include "atlas/drift/lessons.hpp"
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
  /// The newest rows that wait, and may belong to another concept. The very newest may yet be
  /// repeated, and so is always one of them.
  size_t doubtfulRows() const;

  /// The label that this very row has been given, unless a change may have outdated that.
  std::optional<Label> lessonOn(ConstRow row) const;

  /// Tells the first run how well the recent rows know a row of it from its best rival.
  void testFirstRun(const Experts::Reading& reading, Label label);
  /// If the row is the newest again, with its label, it only adds to that one's weight.
  bool addIfRepeat(ConstRow row, Label label, float weight);
  /// `comesBack` if only stored concepts have its label.
  void add(ConstRow row, const RecentRows::Note& note, const Experts::Reading& reading,
           bool surprising, bool comesBack);
  /// Another concept is active now, to which that many of the newest rows belong. Corrections to
  /// the `upheld` labels stay, until their rows are taught otherwise.
  void conceptChanged(size_t rows, std::span<const Label> upheld = {});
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
  Lessons lessons;
  FirstRun firstRun;
  size_t waiting = 0;        ///< The newest recent rows, which are on no page yet.
  uint64_t sinceSwitch = 0;  ///< Rows since the active concept last changed.
  /// Rows since a label came back from a stored concept, until their review. Otherwise 0.
  size_t sinceComeback = 0;
};

}  // namespace atlas
