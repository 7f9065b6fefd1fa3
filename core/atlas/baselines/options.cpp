#include "atlas/baselines/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "atlas/error.hpp"

namespace atlas {
namespace {

constexpr double kLargest = 1e9;

constexpr auto kInfos = std::to_array<OptionInfo>({
    {"input", "pixels|drawings|features|embeddings", "What the rows are"},
    {"landmarks", "N", "Landmarks, or centroids, per class and page"},
    {"directions", "N", "Directions per chart, or of LDA's covariance"},
    {"vote", "calibrated|hand-set", "How the vote gets its weights"},
    {"forks", "batches|windows", "Decide on forks per batch, or per window of fixed size"},
    {"space", "code|chart", "Keep landmarks in the random code, or on their chart"},
    {"root", "on|off", "Take the root of the pixels, and scale images to unit length"},
    {"deskew", "on|off", "Straighten the slant of each image"},
    {"hull", "N", "Landmarks in the local hull, or 0 for none"},
    {"shared", "on|off", "Add a covariance shared by all classes (on with patches)"},
    {"prototypes", "N", "Prototypes in the patch layer of plus"},
    {"pages", "found|given|known|single|merged",
     "Worlds are found, given in training, or known in tests too; or share a single page; or "
     "each has a neuron, merged at the end"},
    {"scoring", "shortcuts|exhaustive", "Skip hopeless pages and classes, or score them all"},
    {"buffer", "N", "Images in the replay buffer"},
    {"replay-batch", "N", "Images in one draw from the buffer"},
    {"rate", "X", "Learning rate"},
    {"alpha", "X", "Weight of the extra loss or penalty"},
    {"beta", "X", "Weight of the replayed labels"},
    {"shrinkage", "X", "Added to each variance, as a share of their mean"},
});

}  // namespace

std::span<const OptionInfo> methodOptionInfos() { return kInfos; }

bool lists(std::string_view list, std::string_view word) {
  while (!list.empty()) {
    const size_t end = std::min(list.find('|'), list.size());
    if (list.substr(0, end) == word) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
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
