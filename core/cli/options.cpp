// What several subcommands share.
#include <algorithm>
#include <thread>

#include "atlas/files/files.hpp"
#include "atlas/math/threads.hpp"
#include "commands.hpp"

namespace atlas::cli {

void addThreadsOption(CLI::App& command) {
  // A step has about ten tasks, one per class, so more threads than this mostly wait.
  constexpr unsigned kMostByDefault = 8;
  // A forced callback would also run for every other subcommand, and undo the user's choice.
  const unsigned usual = std::clamp(std::thread::hardware_concurrency(), 1U, kMostByDefault);
  setThreads(usual);
  command
      .add_option_function<size_t>("--threads", setThreads, "Threads to use; results are the same")
      ->check(CLI::Range(1, 256))
      ->default_str(std::to_string(usual));
}

CLI::Option* addNeuronOption(CLI::App& command, const NeuronOption& option, Options& options) {
  const std::string flag = "--" + option.spelled('-');
  const std::string help(option.help);
  const auto give = [&](const std::string& text) {
    try {
      option.give(options, option.parse(text));
    } catch (const Error& error) {
      throw CLI::ValidationError(std::string("--") + error.what());
    }
  };
  if (option.type == NeuronOption::Type::flag) {
    return command.add_flag_function(flag, [give](int64_t on) { give(textOf(on > 0)); }, help);
  }
  return command.add_option_function<std::string>(flag, give, help)->option_text(option.syntax());
}

void addReadOptions(CLI::App& command, FeedOptions& options) {
  const auto setUnits = [&options](const std::string& name) {
    options.units = name == "0-1" ? Units::toOne : name == "0-255" ? Units::to255 : Units::asIs;
  };
  for (CLI::Option* option : {
           command.add_flag("--digit", options.digit,
                            "Prepare each picture as one handwritten digit"),
           command.add_option("--label-column", options.labelColumn,
                              "A name, a number from 0, first or last"),
           command
               .add_option("--text-column", options.textColumns,
                           "The column of sentences. Several are joined")
               ->allow_extra_args(false),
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
           command
               .add_option_function<std::string>("--values", setUnits,
                                                 "The scale of pixels, or as-is")
               ->check(CLI::IsMember({"0-1", "0-255", "as-is"})),
           command.add_flag_callback(
               "--decimal-comma", [&options] { options.decimals = Convention::commaOrDayFirst; },
               "Read 1,234 as 1.234, and 1.234 as 1234"),
           command.add_flag_callback(
               "--decimal-point", [&options] { options.decimals = Convention::pointOrMonthFirst; },
               "Read 1.234 as it is, and 1,234 as 1234"),
       }) {
    option->group("Reading data");
  }
}

void changeFreeOptions(Neuron& neuron, const Options& options) {
  if (options.familiarShare) neuron.setFamiliarShare(*options.familiarShare);
  if (options.classWeight) neuron.setClassWeight(*options.classWeight);
  if (options.precision) neuron.setPrecision(*options.precision);
}

void checkPngOutput(const std::string& file) {
  checkReplaceable(file, "a PNG picture", [](std::span<const uint8_t> start) {
    return std::string(start.begin(), start.end()).starts_with("\x89PNG");
  });
}

FeedOptions fitted(FeedOptions options, const Neuron& neuron) {
  const Settings& settings = neuron.settings();
  options.columns = neuron.columns();
  options.input = settings.input;
  options.table = takesCells(settings.input);
  options.inputSize = settings.inputSize;
  options.items = takesItems(settings.input) ? settings.input : "";
  options.embedder = settings.embedder;
  options.knownText = settings.textColumns;
  options.origin = settings.origin;
  // JavaScript and C++ see no files, and so note no origin. Their "pixels" may be any numbers.
  const Origin usual = inputKind(settings.input).origin();
  if (settings.origin.kind == Origin::Kind::unknown && usual.kind != Origin::Kind::pixels)
    options.origin = usual;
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
