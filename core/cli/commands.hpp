#pragma once

#include <CLI/CLI.hpp>

namespace atlas::cli {

// Each adds one subcommand, whose callback does the work and throws on bad input.
void addTrain(CLI::App& app);
void addEval(CLI::App& app);
void addInspect(CLI::App& app);
void addMerge(CLI::App& app);
void addForget(CLI::App& app);
void addBench(CLI::App& app);

/// `--threads`, which takes effect as it is parsed.
void addThreadsOption(CLI::App& command);

}  // namespace atlas::cli
