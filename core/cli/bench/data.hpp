// A benchmark's files: reading them, and writing a stream out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "atlas/streams/benchmarks.hpp"

namespace atlas::cli {

struct PublicData {
  std::string_view name;
  std::string_view address;
  float highestReplayRate = 1;
  /// 10 or 100 for CIFAR, and 0 for the IDX sets.
  size_t cifarClasses = 0;
};

/// A name such as "permuted-mnist", taken apart.
struct Benchmark {
  const StreamKind* kind;
  const PublicData* data;
};

Benchmark findBenchmark(const std::string& name);
/// How the names are formed, for help and errors.
std::string benchmarkNames();

/// With `validation`, the test files are not opened.
Data readPublic(const PublicData& data, const std::filesystem::path& folder, bool validation);

/// Writes each task's training and test images as IDX files, in the stream's order.
void exportStream(const Stream& stream, const std::filesystem::path& folder);

}  // namespace atlas::cli
