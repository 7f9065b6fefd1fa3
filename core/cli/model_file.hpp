#pragma once

#include <filesystem>

#include "atlas/neuron/neuron.hpp"

namespace atlas::cli {

/// Runs `action`, and puts the file's name in front of any `Error` it throws.
template <typename Action>
auto about(const std::filesystem::path& file, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail(file.string(), ": ", error.what());
  }
}

Neuron loadNeuron(const std::filesystem::path& file);
/// Throws now if `saveNeuron` surely would later, so that no training is wasted.
void checkWritable(const std::filesystem::path& file);
/// Replaces the file in one step, so that an old model survives a failure.
void saveNeuron(const Neuron& neuron, const std::filesystem::path& file,
                Encoding encoding = Encoding::exact);

}  // namespace atlas::cli
