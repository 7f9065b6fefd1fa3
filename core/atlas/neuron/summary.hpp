// What a neuron holds, for the command, the benchmarks and every binding to show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace atlas {

struct ClassSummary {
  std::string label;
  uint64_t learned = 0;  ///< Examples.
  size_t waiting = 0;  ///< Examples that wait. They count for the open page, though they may move.
  size_t landmarks = 0;
  size_t directions = 0;
};

struct PageSummary {
  std::vector<ClassSummary> classes;
  uint64_t learned = 0;
  size_t floats = 0;
  bool silent = false;  ///< With `follow`: it holds a stored concept, and has no part in answers.
};

struct TermWeight {
  std::string_view name;
  float weight = 0;
};

struct Summary {
  /// Examples held for a patch layer have a page here, before the neuron has one.
  std::vector<PageSummary> pages;
  /// Always landmark, chart, hull and shared, with 0 for those that do not vote, and then any
  /// others.
  std::vector<TermWeight> weights;
};

}  // namespace atlas
