#include <iostream>
#include <optional>

#include "atlas/math/random.hpp"
#include "atlas/readers/idx.hpp"
#include "commands.hpp"
#include "model_file.hpp"
#include "progress.hpp"

namespace atlas::cli {
namespace {

struct TrainOptions {
  std::vector<std::string> data;
  std::vector<std::string> labels;
  std::string out;
  std::string from;
  std::string preset = "plus";
  bool presetGiven = false;
  std::optional<size_t> landmarks;
  std::optional<size_t> directions;
  bool handSet = false;
  bool deskew = false;
  uint64_t budget = 0;
  size_t batch = 128;
  uint64_t seed = 0;
  bool inOrder = false;
  bool newPage = false;
  std::optional<size_t> page;
  int bits = 32;
};

Neuron newNeuron(const TrainOptions& options, size_t inputSize) {
  Settings settings = Settings::preset(options.preset, inputSize);
  settings.seed = options.seed;
  settings.landmarks = options.landmarks.value_or(settings.landmarks);
  settings.directions = options.directions.value_or(settings.directions);
  settings.vote = options.handSet ? VoteRule::handSet : VoteRule::calibrated;
  settings.deskew = options.deskew;
  settings.budget = options.budget;
  return Neuron(settings);
}

void learnStage(Neuron& neuron, const Dataset& data, const std::string& name,
                const TrainOptions& options) {
  // The order depends on the seed alone, so two stages give the same neuron in one run or two.
  const Rows order = options.inOrder ? rowsBetween(0, data.size())
                                     : Random(options.seed, 1).permutation(data.size());
  const std::optional<size_t> page = options.newPage ? neuron.pages() : options.page;
  Progress progress(std::filesystem::path(name).filename().string(), data.size());
  bool full = false;
  for (size_t first = 0; first < order.size(); first += options.batch) {
    const auto rows =
        std::span(order).subspan(first, std::min(options.batch, order.size() - first));
    const Matrix images = data.images(rows);
    const std::vector<std::string> labels = data.labelTexts(rows);
    full |= (page ? neuron.learn(images, labels, *page) : neuron.learn(images, labels)).full;
    progress.advance(rows.size());
  }
  full |= neuron.flush().full;
  if (full)
    std::cerr << name << ": the budget had no room for a new page, so an old one learned this\n";
}

void train(const TrainOptions& options) {
  if (!options.labels.empty() && options.labels.size() != options.data.size()) {
    fail("--labels must be given once for each DATA, or not at all");
  }
  checkWritable(options.out);
  std::optional<Neuron> neuron;
  if (!options.from.empty()) neuron = loadNeuron(options.from);
  if (neuron && options.presetGiven && neuron->settings().presetName() != options.preset) {
    fail(options.from, ": its preset is ", neuron->settings().presetName(), ", not ",
         options.preset);
  }
  for (size_t stage = 0; stage < options.data.size(); ++stage) {
    const std::string& name = options.data[stage];
    const Dataset data = readIdx(name, options.labels.empty() ? "" : options.labels[stage]);
    about(name, [&] {
      if (!neuron) neuron = newNeuron(options, data.inputSize());
      learnStage(*neuron, data, name, options);
    });
  }
  if (!neuron) return;
  saveNeuron(*neuron, options.out, encodingOf(options.bits));
  std::cout << options.out << ": " << neuron->labels().size() << " labels, " << neuron->pages()
            << (neuron->pages() == 1 ? " page, " : " pages, ") << neuron->floats() << " floats\n";
}

}  // namespace

void addTrain(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App& command = *app.add_subcommand("train", "Learn data in one pass, and save the neuron");
  command.footer("Example: atlas train train-images-idx3-ubyte.gz --out digits.atlas");
  command.add_option("DATA", options->data, "IDX image files, each one stage of the stream")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  command.add_option("--labels", options->labels, "The label file of each DATA, if not beside it")
      ->allow_extra_args(false);
  CLI::Option* from = command.add_option("--from", options->from, "Go on from this neuron");
  command.add_option("--batch", options->batch, "Images a step")
      ->check(CLI::Range(1, 1 << 30))
      ->capture_default_str();
  command.add_option("--seed", options->seed, "Of the shuffle and the random code")
      ->check(CLI::NonNegativeNumber);
  command.add_flag("--in-order", options->inOrder, "Do not shuffle");
  CLI::Option* page =
      command.add_option("--page", options->page, "Learn on this page, counted from 0")
          ->check(CLI::NonNegativeNumber);
  command.add_flag("--new-page", options->newPage, "Learn each DATA on a new page")->excludes(page);
  command.add_option("--bits", options->bits, "Bits a number in the file")
      ->check(CLI::IsMember({32, 16, 8}))
      ->capture_default_str();
  addThreadsOption(command);

  CLI::Option* preset = command.add_option("--preset", options->preset)
                            ->check(CLI::IsMember({"paper", "plus"}))
                            ->capture_default_str();
  preset->group("A new neuron");
  for (CLI::Option* option : {
           command.add_option("--landmarks", options->landmarks, "Per class and page")
               ->check(CLI::PositiveNumber),
           command.add_option("--directions", options->directions, "Per chart")
               ->check(CLI::NonNegativeNumber),
           command.add_option("--budget", options->budget, "The most floats to store")
               ->check(CLI::PositiveNumber),
           command.add_flag("--hand-set", options->handSet, "Do not calibrate the vote"),
           command.add_flag("--deskew", options->deskew, "Straighten the slant of square images"),
       }) {
    option->group("A new neuron")->excludes(from);
  }
  command.callback([options, preset] {
    options->presetGiven = preset->count() > 0;
    train(*options);
  });
}

}  // namespace atlas::cli
