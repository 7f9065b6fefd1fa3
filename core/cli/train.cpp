#include <iostream>
#include <optional>

#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace atlas::cli {
namespace {

struct TrainOptions {
  std::vector<std::string> data;
  std::vector<std::string> labels;
  std::string out;
  std::string from;
  std::string like;
  std::string features;
  std::optional<size_t> prototypes;
  bool shared = false;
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
  size_t buffer = FeedOptions().bufferBytes / 1'000'000;
  uint64_t skip = 0;
  FeedOptions read;
};

Settings partsFor(const TrainOptions& options, const Feed& feed) {
  const bool suited =
      options.preset == "plus" && feed.colourPictures() && feed.inputSize() > kPatchSize;
  Settings settings = Settings::preset(options.preset, feed.inputSize());
  if (options.features.empty() ? suited : options.features == "patches") settings.usePatches();
  settings.layer.prototypes = options.prototypes.value_or(settings.layer.prototypes);
  settings.shared |= options.shared;
  return settings;
}

Neuron newNeuron(const TrainOptions& options, const Feed& feed) {
  Settings settings = partsFor(options, feed);
  settings.seed = options.seed;
  settings.landmarks = options.landmarks.value_or(settings.landmarks);
  settings.directions = options.directions.value_or(settings.directions);
  settings.vote = options.handSet ? VoteRule::handSet : VoteRule::calibrated;
  settings.deskew = options.deskew;
  settings.budget = options.budget;
  feed.prepare(settings);
  return Neuron(settings);
}

void checkBeforeTraining(const TrainOptions& options) {
  if (!options.labels.empty() && options.labels.size() != options.data.size()) {
    fail("--labels must be given once for each DATA, or not at all");
  }
  checkWritable(options.out);
  for (const auto* names : {&options.data, &options.labels}) {
    for (const std::string& name : *names) {
      std::error_code error;
      if (name != "-" && !exists(std::filesystem::status(name, error))) {
        throw FileError(name, error.value());
      }
      if (std::filesystem::equivalent(name, options.out, error)) {
        throw FileError(name, "is data to learn: give --out another name");
      }
    }
  }
}

class Training {
 public:
  explicit Training(const TrainOptions& options) : options_(options), done_(options.skip) {
    checkBeforeTraining(options);
    if (!options.like.empty()) neuron_.emplace(loadNeuron(options.like).blank());
    if (options.from.empty()) return;
    const std::string_view preset =
        neuron_.emplace(loadNeuron(options.from)).settings().presetName();
    if (options.presetGiven && preset != options.preset) {
      fail(options.from, ": its preset is ", preset, ", not ", options.preset);
    }
  }

  void run(const CLI::App& command) {
    catchInterrupts();
    try {
      for (; stage_ < options_.data.size(); ++stage_, done_ = 0) {
        about(name(), [this] { learnStage(); });
      }
    } catch (const Error&) {
      // A read from a pipe that the signal cut short throws too.
      if (interruption() == 0) throw;
      stop(command);
    }
    if (!neuron_) return;
    saveNeuron(*neuron_, options_.out, encodingOf(options_.bits));
    for (const std::string& note : notes_) printNote(note);
    std::cout << options_.out << ": " << counted(neuron_->labels().size(), "label") << ", "
              << counted(neuron_->pages(), "page") << ", " << neuron_->floats() << " floats\n";
  }

 private:
  const std::string& name() const { return options_.data[stage_]; }

  Feed openStage() const {
    FeedOptions read = neuron_ ? fitted(options_.read, neuron_->settings()) : options_.read;
    // The order depends on the seed alone, so two stages give the same neuron in one run or two.
    if (!options_.inOrder) read.seed = options_.seed;
    if (!options_.labels.empty()) read.labels = options_.labels[stage_];
    read.bufferBytes = options_.buffer * 1'000'000;
    Progress progress("reading");
    return {name(), read, [&](double share) {
              checkInterruption();
              progress.reach(share);
            }};
  }

  void learnStage() {
    Feed feed = openStage();
    checkInterruption();  // It may have ended a pipe's writer, and so cut the rows short.
    Neuron& neuron = neuron_ ? *neuron_ : neuron_.emplace(newNeuron(options_, feed));
    std::optional<size_t> page = options_.page;
    if (options_.newPage) page = neuron.pages() - (done_ > 0 && neuron.pages() > 0 ? 1 : 0);
    for (uint64_t left = done_; left > 0;) {
      checkInterruption();
      const size_t count = feed.next(std::min<uint64_t>(left, options_.batch)).size();
      if (count == 0) fail("has fewer rows than --skip ", done_);
      left -= count;
    }

    Progress progress("learning");
    bool full = false;
    size_t blanks = 0;
    for (std::vector<Datum> batch; !(batch = feed.next(options_.batch)).empty();) {
      checkInterruption();
      const Matrix inputs = inputsOf(batch);
      const std::vector<std::string> labels = labelsOf(batch);
      if (!labels.empty()) {
        full |= (page ? neuron.learn(inputs, labels, *page) : neuron.learn(inputs, labels)).full;
      }
      for (const Datum& example : batch) {
        if (example.blank()) notes_.push_back(example.picture + ": blank, so left out");
      }
      blanks += batch.size() - labels.size();
      done_ += batch.size();
      progress.reach(feed.share());
    }
    checkInterruption();
    if (blanks == done_) fail("all its pictures are blank");
    full |= neuron.flush().full;
    notes_.push_back(feed.note());
    if (stage_ == 0 && options_.from.empty() && options_.features.empty() &&
        neuron.layer() != nullptr) {
      notes_.push_back(name() + ": learned as photographs; for drawings, try --features pixels");
    }
    if (full) notes_.push_back(name() + ": no room for a new page, so an old one learned this");
  }

  [[noreturn]] void stop(const CLI::App& command) const {
    if (neuron_) {
      const std::string partial = options_.out + ".partial";
      saveNeuron(*neuron_, partial);
      printNote("atlas: stopped after " + counted(done_, "row") + " of " + name() + ", and saved " +
                partial + ". To go on:");
      std::cerr << shellLine(resumption(command, partial)) << '\n';
    } else {
      printNote("atlas: stopped before anything was learned");
    }
    throw CLI::RuntimeError(128 + interruption());
  }

  /// The command that gives the very neuron which this one would have.
  std::vector<std::string> resumption(const CLI::App& command, const std::string& partial) const {
    std::vector<std::string> words{programName(), "train"};
    for (size_t stage = stage_; stage < options_.data.size(); ++stage) {
      words.push_back(options_.data[stage]);
      if (!options_.labels.empty()) words.insert(words.end(), {"--labels", options_.labels[stage]});
    }
    words.insert(words.end(), {"--from", partial, "--skip", std::to_string(done_)});
    for (const CLI::Option* option : command.get_options()) {
      const std::string flag = option->get_name();
      const bool changed = flag == "DATA" || flag == "--labels" || flag == "--from" ||
                           flag == "--skip" || option->get_group() == "A new neuron";
      if (changed || flag == "--threads") continue;
      for (const std::string& value : option->results()) {
        words.push_back(flag);
        if (option->get_expected_max() > 0) words.push_back(value);
      }
    }
    return words;
  }

  const TrainOptions& options_;
  std::optional<Neuron> neuron_;
  size_t stage_ = 0;
  uint64_t done_;  ///< Rows of this stage.
  /// Kept for the end, so that a failure prints its one line and no other.
  std::vector<std::string> notes_;
};

}  // namespace

void addTrain(CLI::App& app) {
  const auto options = std::make_shared<TrainOptions>();
  CLI::App& command = *app.add_subcommand("train", "Learn data in one pass, and save the neuron");
  command.footer(
      "Examples:\n"
      "atlas train train-images-idx3-ubyte.gz --out digits.atlas\n"
      "atlas train pets/ --out pets.atlas\n"
      "atlas train scans/ --digit --from digits.atlas --out more.atlas\n"
      "atlas train flowers.csv --label-column species --out flowers.atlas\n"
      "atlas train embeddings.npy --labels y.npy --out topics.atlas");
  command
      .add_option(
          "DATA", options->data,
          "IDX, CSV, NPY or CIFAR files, or folders of pictures: each one stage of the stream")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  command.add_option("--labels", options->labels, "The label file of each DATA, if not beside it")
      ->allow_extra_args(false);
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
  addThreadsOption(command);
  addReadOptions(command, options->read);

  CLI::Option* preset = command.add_option("--preset", options->preset)
                            ->check(CLI::IsMember({"paper", "plus"}))
                            ->capture_default_str();
  CLI::Option* like =
      command.add_option("--like", options->like, "With this neuron's settings and patch layer");
  preset->group("A new neuron");
  like->group("A new neuron")->excludes(from, preset);
  for (CLI::Option* option : {
           command.add_option("--landmarks", options->landmarks, "Per class and page")
               ->check(CLI::PositiveNumber),
           command.add_option("--directions", options->directions, "Per chart")
               ->check(CLI::NonNegativeNumber),
           command.add_option("--budget", options->budget, "The most floats to store")
               ->check(CLI::PositiveNumber),
           command.add_flag("--hand-set", options->handSet, "Do not calibrate the vote"),
           command.add_flag("--deskew", options->deskew, "Straighten the slant of square images"),
           command
               .add_option("--features", options->features,
                           "What it sees (patches of colour pictures)")
               ->check(CLI::IsMember({"pixels", "patches"})),
           command.add_option("--prototypes", options->prototypes, "In the patch layer")
               ->check(CLI::PositiveNumber),
           command.add_flag("--shared", options->shared, "Add a covariance shared by all classes"),
           command
               .add_option("--side", options->read.side,
                           "Pixels along a picture's side (28; in colour 32)")
               ->check(CLI::Range(2, 512)),
           command
               .add_option("--channels", options->read.channels, "Pictures in grey or in colour")
               ->check(CLI::IsMember({1, 3})),
       }) {
    option->group("A new neuron")->excludes(from, like);
  }
  command.callback([options, preset, &command] {
    options->presetGiven = preset->count() > 0;
    Training(*options).run(command);
  });
}

}  // namespace atlas::cli
