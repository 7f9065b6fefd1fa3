#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

class Model;

/// The option `classWeight`: "balanced", or weights by label, as in "spam=5,unsure=0.5". A label
/// that it leaves out weighs 1. A backslash goes before a comma or a backslash in a label.
class ClassWeights {
 public:
  /// Throws unless the text is one of those.
  explicit ClassWeights(std::string_view text);

  /// For each of the model's classes, which have these labels. All are above 0.
  std::vector<double> of(const Model& model, const std::vector<std::string>& labels) const;

 private:
  void add(const std::string& pair);

  bool balanced_;
  std::map<std::string, double> byLabel_;
};

}  // namespace atlas
