// A self-test with no test set: what a caller gives, and gets back.
#pragma once

#include <string>
#include <string_view>

#include "atlas/math/rows.hpp"
#include "atlas/review/scores.hpp"

namespace atlas {

struct ReviewOptions {
  /// Empty, or one for each row. Rows with the same text never test each other, like the frames of
  /// one recording. An empty text is no group.
  std::span<const std::string> groups{};
  /// Rows whose labels are known to be right. They are tested, but are never suspects.
  Rows confirmed{};
  /// Rows that are learned and never tested, such as altered copies. Give each its original's
  /// group.
  Rows untested{};
};

struct Review {
  static constexpr std::string_view kCaution =
      "Each row was tested on the other rows. Real traffic may differ from them, and then it will "
      "be answered less well.";

  struct Class : ClassScore {
    std::string label;
  };
  /// Two classes that are taken for each other.
  struct Pair {
    std::string label;
    std::string other;
    uint64_t confused = 0;  ///< In either direction.
    uint64_t count = 0;     ///< The tested rows of both.
  };
  /// A row that looks mislabelled.
  struct Suspect {
    size_t row = 0;
    Rows copies;  ///< Later rows that are the same, with the same label.
    std::string label;
    std::string answer;
    float probability = 0;  ///< Of the answer.
    float labelProbability = 0;
  };

  /// Of the tested rows. If every row comes n times, each counts once.
  uint64_t count = 0;
  uint64_t correct = 0;
  /// Rows that are empty or have no label, and those of a class whose rows cannot test each other.
  uint64_t untested = 0;
  std::pair<double, double> interval{0, 1};  ///< Of the accuracy, at 95%.
  /// In the order of their first rows. One that cannot be tested has a `count` of 0.
  std::vector<Class> classes;
  std::vector<Pair> confused;     ///< The largest share first.
  std::vector<Suspect> suspects;  ///< The likeliest first.

  double accuracy() const { return shareOf(correct, count); }
};

}  // namespace atlas
