#pragma once

#include <functional>

#include "atlas/input/batch.hpp"
#include "atlas/model/answer.hpp"
#include "atlas/model/evidence.hpp"

namespace atlas {

/// In place of the length of a ranking: every class, unsorted.
constexpr size_t kInLabelOrder = SIZE_MAX;

/// Encoded rows to answer.
struct Query {
  ConstView rows;
  bool exhaustive = false;  ///< Take no shortcut.
  bool precise = false;     ///< Pages may be skipped, but nothing may be guessed or rounded.
  bool occasional = false;  ///< Too rare to be worth a cache of its own.
  /// Less is unfamiliar. No shortcut may decide on which side of it an answer falls.
  float leastFamiliarity = 0;

  bool mayGuess() const { return !exhaustive && !precise; }
};

using TakeAnswer = std::function<void(size_t row, Answer)>;

/// Answers for one state of a `Model`. It is made at the first question after a change, so its
/// constructor is the place to derive what all answers share. Several threads may use it at once.
class Predictor {
 public:
  virtual ~Predictor() = default;

  /// How many rows it likes in one query.
  virtual size_t rowsPerPass() const = 0;
  /// Each ranking has the `top` best classes. `Answer::familiar` is left to the caller.
  virtual void answer(const Query& query, size_t top, const TakeAnswer& take) const = 0;
  /// The best labels alone.
  virtual void classify(const Query& query, std::span<size_t> labels) const {
    answer(query, 0, [&](size_t row, const Answer& own) { labels[row] = own.label; });
  }
  /// One for each class, with nothing guessed.
  virtual std::vector<float> probabilities(ConstRow row) const {
    std::vector<float> all;
    answer({.rows = asConstView(row), .precise = true}, kInLabelOrder,
           [&](size_t, const Answer& own) {
             for (const RankedClass& each : own.ranking) all.push_back(each.probability);
           });
    return all;
  }
  /// For a query of one row. Its rows are left encoded, and its columns in order, without names.
  virtual Explanation explain(const Query& query, Label label) const = 0;
  virtual std::vector<Term> terms() const = 0;
  /// How much each column of a table matters over all. They sum to 1. Empty for other rows.
  virtual std::vector<double> importances() const { return {}; }
};

}  // namespace atlas
