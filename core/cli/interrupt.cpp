#include "interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <csignal>

#include "atlas/error.hpp"
#include "atlas/readers/raw_file.hpp"

namespace atlas::cli {
namespace {

std::atomic<int> caughtSignal = 0;

bool needsNoQuotes(unsigned char letter) {
  return std::isalnum(letter) != 0 ||
         std::string_view("-_./:,+").find(static_cast<char>(letter)) != std::string_view::npos;
}

}  // namespace

void catchInterrupts() {
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    caughtSignal = signal;
    stopPipes();
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, &action, &before);
    if (signal == SIGHUP && before.sa_handler == SIG_IGN)
      sigaction(signal, &before, nullptr);  // nohup
  }
}

int interruption() { return caughtSignal; }

void checkInterruption() {
  if (caughtSignal != 0) fail("interrupted");
}

std::string& programName() {
  static std::string name = "atlas";
  return name;
}

std::string shellLine(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, needsNoQuotes)) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char letter : word) line += letter == '\'' ? R"('\'')" : std::string(1, letter);
    line += '\'';
  }
  return line;
}

}  // namespace atlas::cli
