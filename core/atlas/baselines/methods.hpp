// Every method by its name, with the settings published for it.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "atlas/baselines/featured.hpp"
#include "atlas/baselines/options.hpp"
#include "atlas/neuron/options.hpp"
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
  /// Whether the images are colour photographs, to be seen through a patch layer.
  bool patches = false;
  /// What the rows are, if not pixels: their `input`, and a `sample`.
  Options rows{};
};

struct Method {
  std::string_view name;
  /// The options that apply to it, as "one|other".
  std::string_view options;
  std::unique_ptr<Learner> (*create)(const Problem&, const MethodOptions&);

  /// As `create`, but behind the article's patch layer if the problem asks for patches. `plus`
  /// has a layer of its own.
  std::unique_ptr<Learner> createFor(Problem problem, const MethodOptions& given,
                                     const FeatureSource& source) const;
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
