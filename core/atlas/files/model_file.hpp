#pragma once

#include "atlas/files/files.hpp"
#include "atlas/neuron/neuron.hpp"

namespace atlas {

constexpr uint64_t kMostModelMegabytes = 16'000;

Neuron loadNeuron(const std::filesystem::path& file);
/// Replaces the file in one step, so that an old model survives a failure.
void saveNeuron(const Neuron& neuron, const std::filesystem::path& file,
                Encoding encoding = Encoding::exact);
/// Throws if `saveNeuron` would refuse the file: it replaces nothing but a neuron.
void checkTakesNeuron(const std::filesystem::path& file);

}  // namespace atlas
