#pragma once

#include "atlas/following/change_watch.hpp"
#include "atlas/following/experts.hpp"
#include "atlas/following/meanings.hpp"
#include "atlas/step.hpp"

namespace atlas {

/// All that a neuron has only with the option `follow`. docs/follow.md tells how it works.
///
/// A row joins the recent rows at once, and waits there until the open page learns it. Pages learn
/// many rows at a time, since it is costly to derive scorers from a page that has changed.
struct Follower {
  static constexpr size_t kRowsInReview = 128;

  Follower(size_t width, bool table) : experts(width, table) {}

  const RecentRows& recent() const { return experts.recent(); }
  Batch waitingRows() const { return recent().batch(0, waiting); }
  /// Of the labels that the pages lack, those that do not wait either belong to an old meaning.
  void muteAbsentLabels(Opinion& pages) const;
  /// Its familiarity is the share of the latest rows that the pages got right, and its threshold
  /// the share that would be a change.
  Step status() const;

  /// Whether the silent meanings should be heard, though no test has raised an alarm.
  bool reviewIsDue() const;
  /// The newest rows that wait, and may belong to another meaning.
  size_t doubtfulRows() const;

  /// `comesBack` if only silent pages have its label.
  void add(ConstRow row, const RecentRows::Note& note, const Opinion& pages, bool comesBack);
  /// Other pages speak now.
  void turnPages();
  /// Label i becomes `labels[i]`, or its rows go.
  void relabel(std::span<const std::optional<Label>> labels);
  /// The same for one of that many labels.
  void replace(Label label, std::optional<Label> with, size_t labels);
  /// Keeps that many of the newest rows, which must include those that wait.
  void keepOnly(size_t rows, size_t labels);
  /// A table has gained columns, which are gaps in the recent rows.
  void widen(size_t width, size_t labels);

  void write(Writer& out, const Atlas& atlas) const;
  void read(Reader& in, const Atlas& atlas);

  Experts experts;
  ChangeWatch watch;
  Meanings meanings;
  size_t waiting = 0;      ///< The newest recent rows, which are on no page yet.
  uint64_t sinceTurn = 0;  ///< Rows since other pages last began to speak.
  /// Rows since a label came back from a silent meaning, until their review. Otherwise 0.
  size_t sinceComeback = 0;
};

}  // namespace atlas
