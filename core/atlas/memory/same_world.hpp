#pragma once

#include "atlas/memory/atlas.hpp"

namespace atlas {

/// Whether two pages of charts look like samples of one world: they share at least half the labels
/// of one of them, and those classes differ hardly more than chance allows.
bool showSameWorld(const ChartPage& one, const ChartPage& other);

}  // namespace atlas
