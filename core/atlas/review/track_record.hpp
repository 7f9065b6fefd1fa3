#pragma once

#include "atlas/model/answer.hpp"
#include "atlas/review/outcomes.hpp"

namespace atlas {

/// How a neuron's answers have turned out, and so which of them are sure. docs/algorithm.md has the
/// rules.
///
/// *Traffic* is the rows that it was asked about and then taught. A *rehearsal* is a test on a
/// file of examples. Real questions are harder than those, so a rehearsal makes only the plainest
/// answers sure, and only until the traffic can speak for itself.
class TrackRecord {
 public:
  /// Of each of the two.
  static constexpr size_t kMostOutcomes = 2048;

  /// What the user has asked for.
  struct Goal {
    float precision;
    uint64_t seed;
  };

  /// How the answer stands: it is sure if its route is `unasked`. Its truth is left to the caller.
  /// Checks are drawn by the row and the record alone, so that a lesson can tell that it was one.
  Outcome judge(ConstRow input, const Answer& answer, const Goal& goal) const;
  /// As the outcome of a row that would have been taught whatever its answer.
  static Outcome tested(ConstRow input, const Answer& answer);

  /// The least probability that may be sure, if any.
  std::optional<float> limit() const;
  bool empty() const { return traffic_.empty() && rehearsal_.empty(); }
  /// Whether the traffic has taken the place of any rehearsal.
  bool knowsTraffic(float precision) const;

  void addTraffic(std::span<const Outcome> outcomes, float precision);
  void addRehearsal(std::span<const Outcome> outcomes, float precision);
  /// Drops the outcomes that have a forgotten label, as their truth or their answer.
  void relabel(Relabeling labels);
  /// Drops the outcomes of these rows with these labels.
  void unlearn(ConstView inputs, std::span<const Label> labels);
  /// Neither record was made by the merged neuron, so both become its rehearsal.
  void merge(const TrackRecord& other);
  /// Whether one of those three has been called since the latest `refit`.
  bool edited() const { return edited_; }
  /// Sets the limits anew.
  void refit(float precision);

  void write(Writer& out) const;
  static TrackRecord read(Reader& in, size_t knownLabels);

 private:
  std::vector<Outcome> traffic_;
  std::vector<Outcome> rehearsal_;
  uint64_t lessons_ = 0;  ///< Of all traffic so far.
  bool edited_ = false;
  // As of the latest refit.
  float trafficRows_ = 0;
  float trafficLimit_ = kNeverSure;
  float rehearsalLimit_ = kNeverSure;
};

}  // namespace atlas
