#include "progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace atlas::cli {
namespace {

using namespace std::chrono_literals;

constexpr const char* kClearLine = "\r\033[K";
constexpr size_t kBarWidth = 24;

std::string duration(double seconds) {
  if (seconds < 100) return std::to_string(std::lround(seconds)) + " s";
  return std::to_string(std::lround(seconds / 60)) + " min";
}

}  // namespace

Progress::Progress(std::string title, uint64_t total)
    : title_(std::move(title)), total_(total), terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (terminal_ && shown_ != start_) std::cerr << kClearLine;
}

void Progress::advance(uint64_t count) {
  done_ = std::min(done_ + count, total_);
  const Clock::time_point now = Clock::now();
  if (done_ == 0 || now - shown_ < (terminal_ ? 100ms : 10s)) return;
  shown_ = now;
  const double share = static_cast<double>(done_) / static_cast<double>(total_);
  const double left = std::chrono::duration<double>(now - start_).count() * (1 / share - 1);
  std::string line = title_ + ' ';
  if (terminal_) {
    const auto filled = static_cast<size_t>(share * kBarWidth);
    line = kClearLine + line + '[' + std::string(filled, '#') +
           std::string(kBarWidth - filled, '-') + "] ";
  }
  line += std::to_string(static_cast<int>(100 * share)) + "%, " + duration(left) + " left";
  std::cerr << line << (terminal_ ? "" : "\n");
}

}  // namespace atlas::cli
