// Noticing that the pages have begun to answer wrongly.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "atlas/input/batch.hpp"

namespace atlas {

/// CUSUM tests of a raised error rate against the usual one. One is on all answers. Each label has
/// another, on the answers that name it, since two classes among many hardly move the whole.
class ChangeDetector {
 public:
  static constexpr size_t kLongestStreak = 255;

  struct Alarm {
    size_t rows;                 ///< Since the change.
    std::optional<Label> label;  ///< Set if it is one label's test.
  };

  /// How many of the latest rows may belong to another concept.
  size_t streak() const;
  /// Whether a change is likely, though there is no alarm yet.
  bool suspicious() const;
  /// Whether it knows the usual error rate. Until then it raises no alarm on all answers.
  bool settled() const;
  /// The least error rate that counts as a change.
  float changedRate() const;

  /// Call for every row. `predicted` is empty if the pages cannot be blamed for it.
  std::optional<Alarm> observe(std::optional<Label> predicted, Label truth, float influence);
  /// The label's alarm was false.
  void falseAlarm(Label label) { byLabel_[label].endStreak(); }

  void write(Writer& out) const;
  void read(Reader& in, size_t labels);

 private:
  struct Tally {
    float rows = 0;
    float errors = 0;
  };
  struct Test {
    Tally usual;
    /// The rows since `evidence` was last 0. They count as usual only once it is again.
    Tally streak;
    uint64_t start = 0;  ///< The clock before them.
    float evidence = 0;  ///< The log-likelihood ratio.

    void observe(bool wrong, float influence, float usualRate, float changedRate, uint64_t clock);
    void endStreak();
  };

  float usualRate() const;
  bool observeLabel(Label predicted, bool wrong, float influence);

  uint64_t clock_ = 0;
  Test whole_;
  uint32_t alarmedRows_ = 0;
  std::vector<Test> byLabel_;
};

}  // namespace atlas
