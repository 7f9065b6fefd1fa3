#pragma once

#include <unistd.h>

#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>

#include "atlas/files/model_file.hpp"

/// Reading the data takes more memory for a moment than keeping it does.
inline void forgetPeak() { std::ofstream("/proc/self/clear_refs") << 5; }

/// The most memory held since then. Only Linux tells, so elsewhere this is NaN.
inline double peakBytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> word) return std::stod(word) * 1024;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

/// Saves the neuron, and gives its file's size and the peak so far, less the benchmark's own data.
inline nlohmann::json memoryOf(const atlas::Neuron& neuron, double dataBytes) {
  const std::filesystem::path scratch =
      std::filesystem::temp_directory_path() / ("workload-" + std::to_string(getpid()) + ".atlas");
  atlas::saveNeuron(neuron, scratch);
  const uintmax_t bytes = std::filesystem::file_size(scratch);
  std::filesystem::remove(scratch);
  return {{"bytes", bytes}, {"savingPeakBytes", peakBytes() - dataBytes}};
}
