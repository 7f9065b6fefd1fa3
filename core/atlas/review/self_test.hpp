// Cross-validation in which no row is tested by a learner that has seen it, or nearly seen it.
#pragma once

#include <functional>

#include "atlas/input/encoder.hpp"
#include "atlas/model/answer.hpp"
#include "atlas/review/copies.hpp"
#include "atlas/review/review.hpp"

namespace atlas {

/// What is tested. Rows are given by their numbers among the inputs.
class Examinee {
 public:
  /// An answer without its ranking, and the probability of the row's own label.
  struct Reply {
    Answer answer;
    float labelProbability = 0;
  };

  virtual ~Examinee() = default;

  /// Forgets all that it has learned here.
  virtual void restart() = 0;
  /// Each row stands for `counts` copies of it.
  virtual void learn(const Rows& rows, ConstRow counts) = 0;
  /// `Answer::label` indexes `SelfTest::labels()`. Empty if it cannot answer yet.
  virtual std::vector<Reply> answer(const Rows& rows) = 0;
};

class SelfTest {
 public:
  /// A distinct row with one label.
  struct Example {
    Rows rows;  ///< It and its copies.
    Label label = 0;
    uint32_t count = 1;
    bool testable = true;
    std::optional<Examinee::Reply> reply{};
  };
  struct Data {
    const Encoder& encoder;
    bool cells;  ///< Whether the rows are a table's.
    ConstView inputs;
    std::span<const std::string> labels;
    bool inOrder = false;  ///< They are a stream, so each row is tested on those before it.
  };

  /// `known` are the labels that the examinee has already. Throws if an option names no row.
  SelfTest(const Data& data, const ReviewOptions& options, std::vector<std::string> known = {});

  /// Gives the examples their replies. It stops when `enough` have one.
  void run(Examinee& examinee, size_t enough = SIZE_MAX);

  /// The known ones, and then those of the rows.
  const std::vector<std::string>& labels() const { return labels_; }
  /// In an order that does not depend on the rows', unless they are a stream.
  const std::vector<Example>& examples() const { return examples_; }
  const Groups& groups() const { return groups_; }
  /// One for each example.
  const Matrix& points() const { return points_; }
  /// Rows that are empty or have no label, counted as the examples are.
  uint64_t leftOut() const { return leftOut_; }

 private:
  std::vector<uint64_t> collectExamples(const Data& data);
  void group(const Data& data, const ReviewOptions& options, std::span<const uint64_t> hashes);
  Rows assignFolds(size_t folds) const;
  void runFolds(Examinee& examinee, size_t enough);
  void runInOrder(Examinee& examinee, size_t enough);
  void teach(Examinee& examinee, const Rows& examples) const;
  void ask(Examinee& examinee, const Rows& examples);
  Rows firstRowsOf(const Rows& examples) const;

  std::vector<std::string> labels_;
  size_t known_;
  bool inOrder_;
  std::vector<Example> examples_;
  Matrix points_;
  Groups groups_{0};
  uint64_t leftOut_ = 0;
};

/// Of a test that has been run. With `byMeans`, a suspect's distance from the mean of its class
/// counts too.
Review reviewOf(const SelfTest& test, const ReviewOptions& options, bool byMeans);

}  // namespace atlas
