// Stopping at Ctrl-C, and saying how to go on.
#pragma once

#include <string>
#include <vector>

namespace atlas::cli {

/// From now on Ctrl-C, a request to terminate and a closed terminal are only noted, and end
/// any pipe that is being read.
void catchInterrupts();
/// The signal that came, or 0.
int interruption();
/// Throws an `Error` if one came.
void checkInterruption();

/// As the user called it.
std::string& programName();
/// The words, quoted for a POSIX shell.
std::string shellLine(const std::vector<std::string>& words);

}  // namespace atlas::cli
