#pragma once

#include <variant>

#include "atlas/readers/array.hpp"
#include "atlas/readers/records.hpp"

namespace atlas {

/// Labels in a file of their own: IDX, NPY (numbers, text or one-hot rows), or a line for each.
class LabelFile {
 public:
  /// Or else it `holdsWeights`, which may be fractions.
  explicit LabelFile(const std::filesystem::path& path, bool holdsWeights = false);

  /// If a header gives it.
  std::optional<uint64_t> count() const;
  /// Nothing at the end, and an empty text for a missing label.
  std::optional<std::string> next();

 private:
  std::optional<std::string> nextLine(Records& lines);

  std::filesystem::path path_;
  std::variant<ArrayFile, Records> file_;
  bool holdsWeights_;
  std::vector<std::string> firstLabels_;
  bool started_ = false;
};

/// The label file that goes with this one by its name: "labels-idx1" for "images-idx3", "y" for
/// "X", and so on. Throws if there is none.
std::filesystem::path labelsBeside(const std::filesystem::path& data);

}  // namespace atlas
