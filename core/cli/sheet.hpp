#pragma once

#include "atlas/input/prototype_map.hpp"
#include "atlas/memory/chart.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/readers/decode.hpp"

namespace atlas::cli {

/// A line of tiles for each chart: its mean, then its strongest directions, red above 0 and blue
/// below. A wider gap parts two pages. Features fill a square tile line by line.
Picture sheetOf(const std::vector<std::vector<const Chart*>>& pages, const Neuron& neuron);
Picture sheetOf(const PrototypeMap& map);

}  // namespace atlas::cli
