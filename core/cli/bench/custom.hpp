#pragma once

#include <string>
#include <vector>

#include "atlas/neuron/options.hpp"
#include "atlas/streams/benchmarks.hpp"

namespace atlas::cli {

/// A stream from a user's files.
struct CustomData {
  std::vector<Data> tasks;
  /// What `atlas train` would make of the first file. Nothing is set for pixels.
  Options rows;
};

/// One task for each training file. `input` is the kind of input, or empty if it was not given.
CustomData readCustom(const std::vector<std::string>& training,
                      const std::vector<std::string>& tests, bool validation,
                      const std::string& input);

}  // namespace atlas::cli
