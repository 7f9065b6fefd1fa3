#pragma once

#include "atlas/networks/model_cache.hpp"

namespace atlas::cli {

/// The whole command, once in a process. Returns its exit code, and has printed any error.
int run(int argc, char** argv);

/// With curl, and a progress bar.
void downloadWithBar(const std::string& address, const HubFile& file, const ByteSink& sink);

}  // namespace atlas::cli
