// What a neuron holds, for the command, the benchmarks and every binding to show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

struct ClassSummary {
  std::string label;
  uint64_t examples = 0;
  size_t landmarks = 0;
  size_t directions = 0;
};

struct PageSummary {
  std::vector<ClassSummary> classes;
  uint64_t examples = 0;
  size_t floats = 0;
};

struct TermWeight {
  std::string_view name;
  float weight = 0;
};

struct Summary {
  std::vector<PageSummary> pages;
  /// Always landmark, chart, hull and shared, with 0 for those that do not vote, and then any
  /// others.
  std::vector<TermWeight> weights;
};

}  // namespace atlas
