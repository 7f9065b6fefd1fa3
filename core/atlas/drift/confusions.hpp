#pragma once

#include <vector>

#include "atlas/drift/recent_rows.hpp"

namespace atlas {

/// What the pages said of the latest rows, against their labels.
class Confusions {
 public:
  /// What would make the pages right again, without learning every class anew.
  struct Repair {
    std::vector<Label> renamed;  ///< Label i becomes `renamed[i]`.
    std::vector<Label> dropped;  ///< By their new names: classes that are still mostly wrong.
    bool changes = false;
    /// The answers that the dropped classes did not give, and the errors among them.
    size_t rows = 0;
    size_t errors = 0;

    std::vector<std::optional<Label>> relabeling() const;
  };

  /// Of the `count` newest rows, those that the pages could have known.
  Confusions(const RecentRows& recent, size_t count);

  /// Only these of its rows.
  Confusions select(const Rows& rows) const;

  size_t size() const { return ages_.size(); }
  size_t errors() const { return errorsOf(predicted_); }
  /// Of other answers to the same rows.
  size_t errorsOf(std::span<const Label> answers) const;
  /// Whether those are better than chance would explain: McNemar's test.
  bool clearlyBeatenBy(std::span<const Label> answers) const;
  Matrix rowsIn(const RecentRows& recent) const;
  /// Those of the labels that hardly any row had or was taken for. The rows say nothing against
  /// them.
  std::vector<Label> untested(std::span<const Label> labels) const;
  /// Those of these labels that were right at least as often as wrong, as answers.
  std::vector<Label> upheld(std::span<const Label> labels) const;
  /// Swaps pairs of labels for as long as a swap mends several errors.
  Repair repair(size_t classes) const;

 private:
  /// The pairs of an answer and another label that occur often enough to be worth a swap.
  std::vector<std::pair<Label, Label>> repeated(std::span<const Label> answers) const;
  bool mostlyWrong(Label answer, std::span<const Label> answers) const;

  Rows ages_;
  std::vector<Label> predicted_;
  std::vector<Label> labels_;
};

}  // namespace atlas
