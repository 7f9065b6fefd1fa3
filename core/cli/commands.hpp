#pragma once

#include <CLI/CLI.hpp>

#include "atlas/neuron/input_kinds.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/neuron/options.hpp"
#include "atlas/readers/feed.hpp"

namespace atlas::cli {

// Each adds its subcommands, whose callbacks do the work and throw on bad input.
void addTrain(CLI::App& app);
void addEval(CLI::App& app);
void addPredict(CLI::App& app);
void addReview(CLI::App& app);
void addPick(CLI::App& app);
void addInspect(CLI::App& app);
void addEdits(CLI::App& app);
void addBench(CLI::App& app);
void addLocks(CLI::App& app);
void addDownload(CLI::App& app);

/// `--threads`, which takes effect as it is parsed.
void addThreadsOption(CLI::App& command);
/// One from the table of options, whose checked value goes to `options`.
CLI::Option* addNeuronOption(CLI::App& command, const NeuronOption& option, Options& options);
/// Gives a neuron those of the options that may change after it is made.
void changeFreeOptions(Neuron& neuron, const Options& options);
/// The options that say how to read a file of data.
void addReadOptions(CLI::App& command, FeedOptions& options);
/// Those options, for the rows that go to this neuron.
FeedOptions fitted(FeedOptions options, const Neuron& neuron);
/// The same for a command that only asks: it looks ahead just far enough to tell the units.
FeedOptions forAsking(const FeedOptions& options, const Neuron& neuron);

/// Throws unless `--png` may write this file.
void checkPngOutput(const std::string& file);

/// How many rows `eval` and `predict` score in one call.
size_t rowsAtOnce(const Neuron& neuron);

}  // namespace atlas::cli
