// Every method by its name, with the settings published for it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "atlas/baselines/options.hpp"
#include "atlas/streams/benchmarks.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

struct Problem {
  size_t inputSize = 0;
  size_t classes = 0;
  Family family = Family::permuted;
  uint64_t seed = 0;
  /// Caps the replay methods' published rates, on data for which they are too high.
  float highestReplayRate = 1;
};

struct Method {
  std::string_view name;
  /// The options that apply to it, as "one|other".
  std::string_view options;
  std::unique_ptr<Learner> (*create)(const Problem&, const MethodOptions&);

  /// Fails on an option that does not apply.
  void check(const MethodOptions& given) const;
  size_t defaultBatch(Family family) const;
  /// Whether it is to be given all tasks at once.
  bool joint() const { return name == "joint"; }
};

std::span<const Method> methods();
/// Fails on an unknown name.
const Method& findMethod(std::string_view name);

}  // namespace atlas
