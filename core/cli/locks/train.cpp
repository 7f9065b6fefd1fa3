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
  locks::Settings settings;
  locks::Schedule schedule;
};

void trainMachine(LocksTrainOptions options) {
  options.settings.wholeVote = options.vote == "whole";
  options.settings.check();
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
  command.footer("Example: atlas locks train face.png face_seg.png --out face.atlas");
  command.add_option("IMAGE", options->picture, "A PNG, JPEG or WebP picture")->required();
  command.add_option("SEGMENTATION", options->segmentation, "A PNG with an id for each pixel")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  addCropOption(command, options->crop);
  command.add_option("--hierarchy", options->hierarchy,
                     "A JSON file of classes, in place of the face's");
  command.add_option("--seed", settings.seed, "Of the weights and the augmentation")
      ->check(CLI::NonNegativeNumber.description(""));
  command.add_option("--side", settings.side, "Pixels along what the machine sees")
      ->capture_default_str();
  command.add_option("--steps", schedule.steps, "Pictures to learn from")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_option("--agree-every", schedule.agreeEvery, "Run agreement at every Nth step")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_option("--rounds", settings.rounds, "Rounds of agreement for each pair of levels")
      ->capture_default_str();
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
