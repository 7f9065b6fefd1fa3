// `predict --events`.
#pragma once

#include <span>
#include <string>

#include "atlas/neuron/neuron.hpp"

namespace atlas::cli {

enum class EventFormat : uint8_t { table, csv, json };

/// Prints each event in these files or pipes as soon as it is heard, until their ends or Ctrl-C.
void printEvents(const Neuron& neuron, std::span<const std::string> files, EventFormat format);

}  // namespace atlas::cli
