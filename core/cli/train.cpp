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
      .add_option("DATA", options->data,
                  "IDX, CSV, NPY or CIFAR files, or folders of pictures or sounds: each one stage")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write");
  command.add_option("--labels", options->labels, "The label file of each DATA, if not beside it")
      ->allow_extra_args(false);
  command
      .add_option("--weights", options->weights,
                  "For each DATA, a file of how many examples each row counts as")
      ->allow_extra_args(false);
  CLI::Option* from = command.add_option("--from", options->from, "Go on from this neuron");
  command.add_option("--batch", options->batch, "Rows a step")
      ->check(CLI::Range(1, 1 << 30))
      ->capture_default_str();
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

  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == NeuronOption::Use::experiment) continue;
    CLI::Option* added = addNeuronOption(command, option, options->neuron);
    if (option.use == NeuronOption::Use::fixed) added->group(kNewNeuronGroup);
  }
  CLI::Option* like =
      command.add_option("--like", options->like, "With this neuron's settings and patch layer");
  like->group(kNewNeuronGroup)->excludes(from);
  for (CLI::Option* option : {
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
