#include "../model_output.hpp"
#include "../progress.hpp"
#include "atlas/files/files.hpp"
#include "atlas/locks/training.hpp"
#include "locks.hpp"

namespace atlas::cli {
namespace {

struct LocksTrainOptions {
  std::string picture;
  std::string segmentation;
  std::string out;
  std::string hierarchy;
  std::string vote = "projection";
  std::optional<Box> crop;
  // Their defaults depend on the embedder.
  std::optional<size_t> side;
  std::optional<size_t> rounds;
  std::optional<size_t> steps;
  locks::Settings settings;
  locks::Schedule schedule;
};

void trainMachine(LocksTrainOptions options) {
  const locks::Settings usual = locks::Settings::usualFor(options.settings.embedder);
  options.settings.side = options.side.value_or(usual.side);
  options.settings.rounds = options.rounds.value_or(usual.rounds);
  options.schedule.steps = options.steps.value_or(locks::Schedule::usualFor(usual).steps);
  options.settings.wholeVote = options.vote == "whole";
  options.settings.check();
  options.schedule.check(options.settings);
  checkReplaceable(options.out, "a locks model",
                   [](std::span<const uint8_t> start) { return holds(start, kLocksFile); });
  locks::Hierarchy hierarchy =
      options.hierarchy.empty() ? locks::Hierarchy::faces() : readHierarchy(options.hierarchy);
  locks::Scene scene = readScene(options.picture, options.crop, options.settings.side);
  readLabels(scene, options.segmentation, hierarchy);
  locks::Training training = about(options.segmentation, [&] {
    return locks::Training(std::move(scene), std::move(hierarchy), options.settings,
                           options.schedule);
  });
  PatchNetwork(options.settings).serve(training);
  for (Progress progress("Training", training.steps()); training.stepsDone() < training.steps();
       progress.advance(1)) {
    training.step();
  }
  removeDeadDrafts(options.out);
  replaceFile(options.out, training.machine().save());
}

}  // namespace

void addLocksTrain(CLI::App& app) {
  const auto options = std::make_shared<LocksTrainOptions>();
  locks::Settings& settings = options->settings;
  locks::Schedule& schedule = options->schedule;
  CLI::App& command = *app.add_subcommand("train", "Learn a hierarchy from one picture");
  command.footer(
      "Example: atlas locks train face.png face_seg.png --embedder dinov2 --out face.atlas");
  command.add_option("IMAGE", options->picture, "A PNG, JPEG or WebP picture")->required();
  command.add_option("SEGMENTATION", options->segmentation, "A PNG with an id for each pixel")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  addCropOption(command, options->crop);
  command.add_option("--hierarchy", options->hierarchy,
                     "A JSON file of classes, in place of the face's");
  command.add_option("--embedder", settings.embedder,
                     "dinov2: a pretrained network of 88 MB, far better on photographs");
  command.add_option("--seed", settings.seed, "Of the weights and the augmentation")
      ->check(CLI::NonNegativeNumber.description(""));
  command.add_option("--side", options->side, "Pixels along a parse: 32, or 96 with an embedder");
  command.add_option("--steps", options->steps, "Steps of training: 2400, or 80 with an embedder")
      ->check(CLI::Range(1, 100'000));
  command.add_option("--agree-every", schedule.agreeEvery, "Run agreement at every Nth step")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_option("--rounds", options->rounds, "Rounds of agreement: 2, or 4 with an embedder");
  command.add_option("--neighbours", settings.neighbours, "How many a pixel attends to in the end")
      ->capture_default_str();
  command.add_option("--vote", options->vote, "What a part adds to its whole")
      ->check(CLI::IsMember({"projection", "whole"}))
      ->capture_default_str();
  command.add_flag("!--upright", settings.quarterTurns, "Neither learn nor look at quarter-turns");
  command.add_flag("!--no-augment", schedule.augment, "Learn the picture just as it is");
  command.add_flag("--spoil", schedule.spoil, "Also learn it under noise and partly covered");
  command.callback([options] { trainMachine(*options); });
}

}  // namespace atlas::cli
