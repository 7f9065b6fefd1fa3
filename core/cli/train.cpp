#include "atlas/names.hpp"
#include "atlas/neuron/input_kinds.hpp"
#include "training.hpp"

namespace atlas::cli {

void addTrain(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App& command = *app.add_subcommand("train", "Learn data in one pass, and save the neuron");
  command.footer(
      "Examples:\n"
      "atlas train train-images-idx3-ubyte.gz --out digits.atlas\n"
      "atlas train pets/ --out pets.atlas\n"
      "atlas train scans/ --digit --from digits.atlas --out more.atlas\n"
      "atlas train flowers.csv --label-column species --out flowers.atlas\n"
      "atlas train readings.csv --follow --test-first\n"
      "atlas train embeddings.npy --labels y.npy --out topics.atlas");
  command
      .add_option(
          "DATA", options->data,
          "IDX, CSV, NPY or CIFAR files, or folders of pictures: each one stage of the stream")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write");
  command.add_option("--labels", options->labels, "The label file of each DATA, if not beside it")
      ->allow_extra_args(false);
  command
      .add_option("--weights", options->weights,
                  "For each DATA, a file of how many examples each row counts as")
      ->allow_extra_args(false);
  addFamiliarShareOption(command, options->familiarShare);
  CLI::Option* from = command.add_option("--from", options->from, "Go on from this neuron");
  command.add_option("--batch", options->batch, "Rows a step")
      ->check(CLI::Range(1, 1 << 30))
      ->capture_default_str();
  command.add_option("--seed", options->seed, "Of the shuffle and the random code")
      ->check(CLI::NonNegativeNumber);
  command.add_flag("--in-order", options->inOrder, "Do not shuffle");
  command.add_option("--buffer", options->buffer, "Megabytes of rows to shuffle at a time")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  command.add_option("--skip", options->skip, "Rows of the first DATA that --from has learned")
      ->check(CLI::NonNegativeNumber)
      ->needs(from);
  CLI::Option* page =
      command.add_option("--page", options->page, "Learn on this page, counted from 0")
          ->check(CLI::NonNegativeNumber);
  command.add_flag("--new-page", options->newPage, "Learn each DATA on a new page")->excludes(page);
  command.add_option("--bits", options->bits, "Bits a number in the file")
      ->check(CLI::IsMember({32, 16, 8}))
      ->capture_default_str();
  addTestFirstOptions(command, options->testFirst);
  addThreadsOption(command);
  addReadOptions(command, options->read);

  CLI::Option* preset = command.add_option("--preset", options->neuron.preset)
                            ->check(CLI::IsMember({"paper", "plus"}))
                            ->default_str("plus");
  CLI::Option* like =
      command.add_option("--like", options->like, "With this neuron's settings and patch layer");
  preset->group(kNewNeuronGroup);
  command.add_flag("--follow", options->neuron.follow, "Answer by what labels mean now")
      ->group(kNewNeuronGroup)
      ->excludes(like);
  command.add_option("--embedder", options->neuron.embedder, "Names the model that made the rows")
      ->group(kNewNeuronGroup)
      ->excludes(like);
  like->group(kNewNeuronGroup)->excludes(from, preset);
  for (CLI::Option* option : {
           command.add_option("--input", options->neuron.input,
                              "What the rows are: " + namesOf(inputKinds())),
           command.add_option("--landmarks", options->neuron.landmarks, "Per class and page")
               ->check(CLI::PositiveNumber),
           command.add_option("--directions", options->neuron.directions, "Per chart")
               ->check(CLI::NonNegativeNumber),
           command.add_option("--budget", options->neuron.budget, "The most floats to store")
               ->check(CLI::PositiveNumber),
           command.add_flag_callback(
               "--hand-set", [options] { options->neuron.vote = "hand-set"; },
               "Do not calibrate the vote"),
           command.add_flag("--deskew", options->neuron.deskew,
                            "Straighten the slant of square images"),
           command
               .add_option("--features", options->features,
                           "What it sees (patches of colour pictures)")
               ->check(CLI::IsMember({"pixels", "patches"})),
           command.add_option("--prototypes", options->neuron.prototypes, "In the patch layer")
               ->check(CLI::PositiveNumber),
           command.add_flag("--shared", options->neuron.shared,
                            "Add a covariance shared by all classes"),
           command
               .add_option("--side", options->read.side,
                           "Pixels along a picture's side (28; in colour 32)")
               ->check(CLI::Range(2, 512)),
           command
               .add_option("--channels", options->read.channels, "Pictures in grey or in colour")
               ->check(CLI::IsMember({1, 3})),
       }) {
    option->group(kNewNeuronGroup)->excludes(from, like);
  }
  command.callback([options, &command] {
    if (options->out.empty() && !options->testFirst.on) throw CLI::RequiredError("--out");
    train(*options, command);
  });
}

}  // namespace atlas::cli
