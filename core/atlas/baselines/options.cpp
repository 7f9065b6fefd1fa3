#include "atlas/baselines/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "atlas/baselines/methods.hpp"
#include "atlas/error.hpp"

namespace atlas {
namespace {

constexpr double kLargest = 1e9;

/// Those of the neuron that any method takes, and then the methods' own.
std::vector<OptionInfo> allOptionInfos() {
  std::vector<OptionInfo> infos;
  for (const NeuronOption& option : neuronOptions()) {
    const auto takes = [&](const Method& method) { return lists(method.options, option.name); };
    if (std::ranges::none_of(methods(), takes)) continue;
    const std::array<std::string, 4> byType{"on|off", "N", "X", option.rules.words};
    infos.push_back({option.name, byType[static_cast<size_t>(option.type)], option.help});
  }
  infos.insert(
      infos.end(),
      {
          {"pages", kPageChoices,
           "Worlds are found, given in training, or known in tests too; or share a single page; or "
           "each has a neuron, merged at the end"},
          {"exhaustive", "on|off", "Score every page and class, with no shortcut"},
          {"buffer", "N", "Images in the replay buffer"},
          {"replay-batch", "N", "Images in one draw from the buffer"},
          {"rate", "X", "Learning rate"},
          {"alpha", "X", "Weight of the extra loss or penalty"},
          {"beta", "X", "Weight of the replayed labels"},
          {"shrinkage", "X", "Added to each variance, as a share of their mean"},
      });
  return infos;
}

}  // namespace

std::span<const OptionInfo> methodOptionInfos() {
  static const std::vector<OptionInfo> kInfos = allOptionInfos();
  return kInfos;
}

void MethodOptions::set(const std::string& name, const std::string& value) {
  const std::span infos = methodOptionInfos();
  const auto info = std::ranges::find(infos, name, &OptionInfo::name);
  if (info == infos.end()) fail("unknown option '", name, "'; expected one of ", namesOf(infos));
  const bool whole = info->values == "N";
  if (whole || info->values == "X") {
    char* end = nullptr;
    const double number = std::strtod(value.c_str(), &end);
    const bool inRange = number >= 0 && number <= kLargest;
    if (value.empty() || *end != '\0' || !inRange || (whole && number != std::floor(number))) {
      fail(name, " is '", value, "'; expected a ", whole ? "whole " : "", "number from 0 to 1e9");
    }
  } else if (!lists(info->values, value)) {
    fail(name, " is '", value, "'; expected ", info->values);
  }
  values_[name] = value;
}

size_t MethodOptions::count(const std::string& name, size_t fallback, size_t least) const {
  if (!values_.contains(name)) return fallback;
  const auto value = static_cast<size_t>(std::strtod(values_.at(name).c_str(), nullptr));
  if (value < least) fail(name, " is ", value, "; expected at least ", least);
  return value;
}

float MethodOptions::number(const std::string& name, float fallback) const {
  return values_.contains(name) ? std::strtof(values_.at(name).c_str(), nullptr) : fallback;
}

std::string MethodOptions::word(const std::string& name, const std::string& fallback) const {
  return values_.contains(name) ? values_.at(name) : fallback;
}

}  // namespace atlas
