#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "atlas/streams/runner.hpp"

namespace atlas::cli {

struct Report {
  std::string benchmark;
  std::string method;
  bool validation = false;
  size_t batch = 0;
  uint64_t firstSeed = 0;
  /// One for each seed.
  std::vector<Run> runs;

  void printForPeople() const;
  void printAsJson() const;
  /// One line for each seed.
  void printAsCsv() const;
};

}  // namespace atlas::cli
