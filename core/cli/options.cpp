// What several subcommands share.
#include <algorithm>
#include <thread>

#include "atlas/math/threads.hpp"
#include "commands.hpp"

namespace atlas::cli {

void addThreadsOption(CLI::App& command) {
  // A step has about ten tasks, one per class, so more threads than this mostly wait.
  constexpr unsigned kMostByDefault = 8;
  command
      .add_option_function<size_t>("--threads", setThreads, "Threads to use; results are the same")
      ->check(CLI::Range(1, 256))
      ->default_val(std::clamp(std::thread::hardware_concurrency(), 1U, kMostByDefault))
      ->force_callback();
}

void addFamiliarShareOption(CLI::App& command, std::optional<float>& share) {
  command.add_option("--familiar-share", share, "The share of known inputs to count as familiar")
      ->check(CLI::Range(1e-6, 1.0).description(""));
}

void addReadOptions(CLI::App& command, FeedOptions& options) {
  const auto setUnits = [&options](const std::string& name) {
    options.units = name == "0-1" ? Units::toOne : name == "0-255" ? Units::to255 : Units::features;
  };
  for (CLI::Option* option : {
           command.add_flag("--digit", options.digit,
                            "Prepare each picture as one handwritten digit"),
           command.add_option("--label-column", options.labelColumn,
                              "A name, a number from 0, first or last"),
           command.add_option("--ignore-column", options.ignoredColumns, "A column to leave out")
               ->allow_extra_args(false),
           command
               .add_option("--category-column", options.categoryColumns,
                           "A column whose numbers are categories")
               ->allow_extra_args(false),
           command.add_flag_callback(
               "--header", [&options] { options.header = true; },
               "The first row names the columns"),
           command.add_flag_callback(
               "--no-header", [&options] { options.header = false; },
               "The first row is an example"),
           command.add_option_function<std::string>("--values", setUnits, "What a table holds")
               ->check(CLI::IsMember({"0-1", "0-255", "features"})),
           command.add_flag("--decimal-comma", options.decimalComma, "Read 1,234 as 1.234"),
       }) {
    option->group("Reading data");
  }
}

FeedOptions fitted(FeedOptions options, const Neuron& neuron) {
  const Settings& settings = neuron.settings();
  options.columns = neuron.columns();
  options.table = settings.isTable();
  options.inputSize = settings.inputSize;
  options.origin = settings.origin;
  if (settings.input == "embeddings" || settings.isTable()) options.expect(settings.input);
  options.digit |= settings.origin.kind == Origin::Kind::digits;
  return options;
}

FeedOptions forAsking(const FeedOptions& options, const Neuron& neuron) {
  FeedOptions asking = fitted(options, neuron);
  asking.bufferBytes = 32'000'000;
  return asking;
}

size_t rowsAtOnce(const Neuron& neuron) {
  return std::clamp<size_t>(4'000'000 / (neuron.settings().inputSize + 16 * neuron.labels().size()),
                            16, 1440);
}

}  // namespace atlas::cli
