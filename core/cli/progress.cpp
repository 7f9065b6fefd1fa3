#include "progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "output.hpp"

namespace atlas::cli {
namespace {

using namespace std::chrono_literals;

constexpr size_t kBarWidth = 24;

std::string duration(double seconds) {
  if (seconds < 100) return std::to_string(std::lround(seconds)) + " s";
  return std::to_string(std::lround(seconds / 60)) + " min";
}

}  // namespace

Progress::Progress(std::string title, uint64_t total)
    : title_(std::move(title)), total_(total), terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (width_ > 0) std::cerr << '\r' + std::string(width_, ' ') + '\r';
}

void Progress::advance(uint64_t count) {
  done_ = std::min(done_ + count, total_);
  reach(static_cast<double>(done_) / static_cast<double>(total_));
}

void Progress::reach(double share) {
  const Clock::time_point now = Clock::now();
  if (!(share > 0) || now - shown_ < (terminal_ ? 100ms : 10s)) return;
  shown_ = now;
  share = std::min(share, 1.0);
  const double left = std::chrono::duration<double>(now - start_).count() * (1 / share - 1);
  const std::string figures =
      std::to_string(static_cast<int>(100 * share)) + "%, " + duration(left) + " left";
  if (!terminal_) return printNote(title_ + ' ' + figures);
  const auto filled = static_cast<size_t>(share * kBarWidth);
  std::string line = printable(title_) + " [" + std::string(filled, '#') +
                     std::string(kBarWidth - filled, '-') + "] " + figures;
  // Spaces wipe the last line, so that no terminal needs to know a control code.
  width_ = std::max(width_, line.size());
  line.resize(width_, ' ');
  std::cerr << '\r' + line;
}

}  // namespace atlas::cli
