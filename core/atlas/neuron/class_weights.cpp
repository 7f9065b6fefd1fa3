#include "atlas/neuron/class_weights.hpp"

#include <cstdlib>

#include "atlas/error.hpp"
#include "atlas/input/cell_text.hpp"
#include "atlas/limits.hpp"
#include "atlas/model/model.hpp"

namespace atlas {

ClassWeights::ClassWeights(std::string_view text) : balanced_(text == "balanced") {
  if (balanced_ || text.empty()) return;
  std::string pair;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') {
      add(pair);
      pair.clear();
    } else {
      pair += text[text[i] == '\\' && i + 1 < text.size() ? ++i : i];
    }
  }
  add(pair);
}

void ClassWeights::add(const std::string& pair) {
  const size_t sign = pair.rfind('=');
  if (sign == std::string::npos) {
    fail("class weights must be \"balanced\" or a weight for each label, as in \"spam=5,ham=1\", ",
         "not \"", pair, "\"");
  }
  const std::string label = pair.substr(0, sign);
  const std::string number = pair.substr(sign + 1);
  char* stop = nullptr;
  const double weight = std::strtod(number.c_str(), &stop);
  const bool inRange = weight >= 0 && weight <= kLargestWeight;
  if (number.empty() || *stop != '\0' || !inRange) {
    fail("the weight of the class \"", label, "\" must be from 0 to 1000000, not \"", number, "\"");
  }
  if (!byLabel_.emplace(canonicalText(label), weight).second)
    fail("the class \"", label, "\" has two weights");
}

std::vector<double> ClassWeights::of(const Model& model,
                                     const std::vector<std::string>& labels) const {
  // Stands for 0, so that probabilities can still add up to 1 if every class has that.
  constexpr double kLeastWeight = 1e-30;
  std::vector<double> weights = balanced_ ? model.priors() : std::vector<double>(labels.size(), 1);
  for (size_t label = 0; label < labels.size(); ++label) {
    if (balanced_) weights[label] = 1 / weights[label];
    const auto given = byLabel_.find(canonicalText(labels[label]));
    if (given != byLabel_.end()) weights[label] = std::max(given->second, kLeastWeight);
  }
  return weights;
}

}  // namespace atlas
