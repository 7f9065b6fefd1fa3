#pragma once

#include <optional>
#include <string>
#include <vector>

#include "atlas/neuron/options.hpp"
#include "commands.hpp"
#include "test_first.hpp"

namespace atlas::cli {

/// The heading of the options that shape a new neuron.
constexpr const char* kNewNeuronGroup = "A new neuron";

struct TrainOptions {
  std::vector<std::string> data;
  std::vector<std::string> labels;
  std::vector<std::string> weights;
  std::string out;
  std::string from;
  std::string like;
  Options neuron;
  size_t batch = 128;
  bool inOrder = false;
  bool newPage = false;
  std::optional<size_t> page;
  int bits = 32;
  size_t buffer = FeedOptions().bufferBytes / 1'000'000;
  uint64_t skip = 0;
  FeedOptions read;
  TestFirstOptions testFirst;
};

/// Learns each stage and saves the neuron. After Ctrl-C it saves what it has, and prints `command`
/// as it must be given to go on.
void train(const TrainOptions& options, const CLI::App& command);

class WholeData;
/// Reads all DATA in order, as `train` would, and returns the neuron that would learn it.
Neuron readWhole(TrainOptions options, WholeData& data, std::vector<std::string>& notes);

}  // namespace atlas::cli
