#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace atlas::cli {

/// A bar with the time left, on standard error. In a log rather than a terminal, a long job
/// prints a plain line now and then, and a short one nothing.
class Progress {
 public:
  Progress(std::string title, uint64_t total = 1);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(uint64_t count);
  /// From 0 to 1.
  void reach(double share);

 private:
  using Clock = std::chrono::steady_clock;

  std::string title_;
  uint64_t total_;
  uint64_t done_ = 0;
  bool terminal_;
  size_t width_ = 0;  ///< Of the line on the terminal.
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace atlas::cli
