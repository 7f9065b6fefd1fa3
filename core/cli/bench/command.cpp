#include <CLI/CLI.hpp>
#include <memory>
#include <utility>

#include "atlas/baselines/methods.hpp"
#include "atlas/error.hpp"
#include "cli/bench/custom.hpp"
#include "cli/bench/data.hpp"
#include "cli/bench/feature_cache.hpp"
#include "cli/bench/report.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"

namespace atlas::cli {
namespace {

struct Arguments {
  std::string benchmark;
  std::string method;
  std::string data;
  std::vector<std::string> training;
  std::vector<std::string> tests;
  std::string tuning = "permuted";
  std::string exportTo;
  std::string input;
  std::string cache;
  size_t seeds = 1;
  bool validation = false;
  bool testSet = false;
  bool json = false;
  bool csv = false;
  MethodOptions methodOptions;
  // A `worlds` or `batch` of 0 stands for the benchmark's own.
  StreamOptions stream{.worlds = 0};
  RunOptions run;
};

/// A benchmark with its data read, which makes the stream of any seed.
struct Experiment {
  Family family;
  std::function<Stream(StreamOptions)> stream;
  bool validation;
  float highestReplayRate = 1;
  bool patches = false;
  Options rows{};
};

Experiment prepare(const Arguments& arguments, const CLI::App& command) {
  const auto refuse = [&](const char* option, const char* expected) {
    if (command.count(option) == 0) return;
    fail(option, " does not apply to ", arguments.benchmark, "; expected ", expected);
  };
  if (arguments.benchmark == "custom") {
    for (const char* option : {"--data", "--worlds"}) refuse(option, "--train and --test");
    refuse("--cache", "a CIFAR benchmark");
    const std::span kinds = streamKinds();
    const std::string& input = arguments.input;
    const CustomData data =
        readCustom(arguments.training, arguments.tests, arguments.validation, input);
    if (data.rows.input && input.empty() && arguments.method == "atlas-plus") {
      printNote(arguments.training.front() + ": taken as " + *data.rows.input);
    }
    return {.family = std::ranges::find(kinds, arguments.tuning, &StreamKind::name)->family,
            .stream = [tasks = data.tasks](
                          const StreamOptions& options) { return customStream(tasks, options); },
            .validation = arguments.validation,
            .rows = data.rows};
  }
  const Benchmark benchmark = findBenchmark(arguments.benchmark);
  for (const char* option : {"--train", "--test", "--tuning"}) refuse(option, "custom");
  const size_t cifar = benchmark.data->cifarClasses;
  if (cifar == 0) refuse("--cache", "a CIFAR benchmark");
  // The article reports CIFAR on validation data.
  const bool validation = arguments.validation || (cifar > 0 && !arguments.testSet);
  return {benchmark.kind->family,
          [kind = benchmark.kind, worlds = cifar == 100 ? 10 : benchmark.kind->defaultWorlds,
           data = readPublic(*benchmark.data, arguments.data, validation)](StreamOptions options) {
            if (options.worlds == 0) options.worlds = worlds;
            return kind->make(data, options);
          },
          validation, benchmark.data->highestReplayRate,
          cifar > 0 && (arguments.input.empty() || arguments.input == "photographs")};
}

/// For one run, and so one layer.
FeatureSource featureSource(const std::string& folder) {
  if (folder.empty()) return &PatchLayer::features;
  return [folder, cache = std::shared_ptr<FeatureCache>()](const PatchLayer& layer,
                                                           ConstView images) mutable {
    if (!cache) cache = std::make_shared<FeatureCache>(folder, layer);
    return cache->features(layer, images);
  };
}

Report measure(const Arguments& arguments, const Method& method, const Experiment& experiment) {
  RunOptions options = arguments.run;
  if (options.batch == 0) options.batch = method.defaultBatch(experiment.family);
  Report report{arguments.benchmark, arguments.method,      experiment.validation,
                options.batch,       arguments.stream.seed, {}};
  constexpr size_t kSteps = 10000;
  Progress progress(arguments.method + " on " + arguments.benchmark, arguments.seeds * kSteps);
  size_t shown = 0;
  options.progress = [&](double done) {
    const size_t steps = report.runs.size() * kSteps + static_cast<size_t>(done * kSteps);
    progress.advance(steps - std::exchange(shown, steps));
  };
  for (StreamOptions seeded = arguments.stream; report.runs.size() < arguments.seeds;
       ++seeded.seed) {
    Stream stream = experiment.stream(seeded);
    if (method.joint()) stream = joined(std::move(stream), seeded.seed);
    const Problem problem{stream.inputSize(), stream.classes.size(),        experiment.family,
                          seeded.seed,        experiment.highestReplayRate, experiment.patches,
                          experiment.rows};
    const auto learner =
        method.createFor(problem, arguments.methodOptions, featureSource(arguments.cache));
    report.runs.push_back(run(stream, *learner, options));
  }
  return report;
}

void bench(Arguments arguments, const CLI::App& command) {
  // Any method can see CIFAR in these two ways. Otherwise the input is the method's own option.
  const bool cifar =
      arguments.benchmark != "custom" && findBenchmark(arguments.benchmark).data->cifarClasses > 0;
  if (!arguments.input.empty() && !(cifar && lists("pixels|photographs", arguments.input))) {
    arguments.methodOptions.set("input", arguments.input);
  }
  if (!arguments.exportTo.empty()) {
    exportStream(prepare(arguments, command).stream(arguments.stream), arguments.exportTo);
    return;
  }
  if (arguments.method.empty()) fail("--method is missing; expected one of ", namesOf(methods()));
  const Method& method = findMethod(arguments.method);
  method.check(arguments.methodOptions);
  if (method.joint() && arguments.run.matrixSample + arguments.run.curveSample > 0) {
    fail("--matrix and --curve do not apply to joint, which learns all tasks at once");
  }
  if (arguments.run.shortcutSample > 0 && !lists(method.options, "exhaustive")) {
    fail("--check-shortcuts does not apply to ", method.name, "; expected a neuron or lookup");
  }
  const Report report = measure(arguments, method, prepare(arguments, command));
  if (arguments.json) {
    report.printAsJson();
  } else if (arguments.csv) {
    report.printAsCsv();
  } else {
    report.printForPeople();
  }
}

CLI::Option* addCount(CLI::App& command, const char* name, size_t& value, const char* help,
                      int least = 1, int most = 1'000'000) {
  return command.add_option(name, value, help)->check(CLI::Range(least, most))->option_text("N");
}

void addStreamOptions(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group("Stream");
  command.add_option("--data", arguments.data, "Folder of the data set's files");
  command.add_option("--train", arguments.training, "For custom: each task's training file");
  command.add_option("--test", arguments.tests, "For custom: each task's test file");
  command.add_option("--tuning", arguments.tuning, "For custom: whose default settings to use")
      ->check(CLI::IsMember({"permuted", "rotated", "split"}));
  addCount(command, "--worlds", arguments.stream.worlds, "Worlds in the stream", 1, 1000);
  addCount(command, "--per-class", arguments.stream.perClass,
           "Most training images of a class in a world");
  addCount(command, "--batch", arguments.run.batch, "Images learned at a time");
  command.add_flag("--in-order{false}", arguments.stream.shuffle, "Do not shuffle within a task");
  command.add_flag("--validation", arguments.validation,
                   "Test on the last sixth of the training data, or tenth of CIFAR's");
  command.add_flag("--test-set", arguments.testSet, "Test on the test set, also on CIFAR")
      ->excludes("--validation");
  command.add_option("--cache", arguments.cache,
                     "Keep the article's patch features in this folder, for the next method");
  command.add_option("--first-seed", arguments.stream.seed, "The first seed (0)")
      ->check(CLI::Range(0, 1'000'000'000))
      ->option_text("N");
  addCount(command, "--seeds", arguments.seeds, "Runs, with one seed after another (1)");
}

void addMethodOptions(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group("Method");
  command.add_option("--method", arguments.method, namesOf(methods()));
  for (const OptionInfo& info : methodOptionInfos()) {
    const std::string name(info.name);
    const std::string help(info.help);
    const auto set = [&arguments, name](const std::string& value) {
      arguments.methodOptions.set(name, value);
    };
    if (name == "input") {
      command.add_option("--input", arguments.input, help)->option_text(info.syntax());
    } else if (name == "exhaustive") {
      command.add_flag_callback("--exhaustive", [set] { set("on"); }, help);
    } else {
      command.add_option_function<std::string>("--" + name, set, help)->option_text(info.syntax());
    }
  }
  addThreadsOption(command);
}

void addOutputOptions(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group("Output");
  const auto addSample = [&](const char* name, size_t& sample, const char* usual,
                             const char* help) {
    addCount(command, name, sample, help)
        ->expected(0, 1)
        ->default_str(usual)
        ->option_text(std::string("[N=") + usual + "]");
  };
  addSample("--matrix", arguments.run.matrixSample, "1000",
            "Accuracy on each task after each task, on N test images of each");
  addSample("--curve", arguments.run.curveSample, "5000",
            "Accuracy on the tasks so far after each task, on N test images in all");
  addSample("--check-shortcuts", arguments.run.shortcutSample, "10000",
            "Count the answers that exhaustive scoring changes, on N test images in all");
  addCount(command, "--trace", arguments.run.tracePoints,
           "Times in each task that the vote's weights are noted (1)", 0);
  CLI::Option* json = command.add_flag("--json", arguments.json, "Print JSON");
  command.add_flag("--csv", arguments.csv, "Print one line of CSV for each seed")->excludes(json);
  command
      .add_option("--export", arguments.exportTo, "Write the stream to this folder, as IDX files")
      ->excludes("--method", "--seeds");
}

}  // namespace

void addBench(CLI::App& app) {
  const auto arguments = std::make_shared<Arguments>();
  arguments->run.batch = 0;
  CLI::App& command = *app.add_subcommand("bench", "Measure a method on a stream of tasks");
  command.add_option("benchmark", arguments->benchmark, benchmarkNames())->required();
  addStreamOptions(command, *arguments);
  addMethodOptions(command, *arguments);
  addOutputOptions(command, *arguments);
  command.callback([arguments, &command] { bench(*arguments, command); });
}

}  // namespace atlas::cli
