#include "training.hpp"

#include <iostream>

#include "atlas/files/model_file.hpp"
#include "atlas/names.hpp"
#include "atlas/networks/embedder.hpp"
#include "atlas/readers/raw_file.hpp"
#include "interrupt.hpp"
#include "model_output.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "whole_data.hpp"

namespace atlas::cli {
namespace {

constexpr size_t kMostBlanksNamed = 10;

/// With those of blank examples, whose classes may start from their names.
std::vector<std::string> labelsThatCount(std::span<const Datum> examples) {
  std::vector<std::string> labels;
  for (const Datum& example : examples) {
    if (example.weight > 0) labels.push_back(example.label);
  }
  return labels;
}

Neuron newNeuron(const TrainOptions& options, const Feed& feed) {
  Options chosen = options.neuron;
  chosen.inputSize = feed.inputSize();
  const InputKind& kind = inputKind(chosen.input ? *chosen.input : feed.likelyInput());
  if (kind.values != InputKind::Values::pixels) {
    if (options.read.digit) fail("--digit does not apply to ", kind.called);
    if (feed.holdsPixels() && !chosen.input)
      fail("--values gives a scale of pixels, but this looks like ", kind.called, ": give --input");
  }
  chosen.input = kind.name;
  if (!feed.holdsPixels() && lists(kind.options, "sample")) chosen.sample = feed.survey().columns;
  if (feed.embedder() != nullptr) chosen.embedder = feed.embedder()->recipe().name;
  Settings settings = settingsFrom(chosen);
  settings.textColumns = feed.textColumns();
  settings.origin.kind = options.read.digit   ? Origin::Kind::digits
                         : feed.holdsPixels() ? Origin::Kind::pixels
                                              : Origin::Kind::numbers;
  Neuron neuron(settings);
  // A neuron for pixels or features is tied to a layout only by names, or by the user's word.
  const TableColumns columns = feed.columns();
  const bool told = !options.read.labelColumn.empty() || !options.read.ignoredColumns.empty();
  if (!takesCells(neuron.settings().input) && !columns.all.empty() && (columns.named() || told))
    neuron.addColumns(columns);
  return neuron;
}

/// Tells a table's neuron the names and categories that the reader has met so far.
void addColumnsOf(const Feed& feed, Neuron& neuron) {
  if (!takesCells(neuron.settings().input)) return;
  if (const TableColumns columns = feed.columns(); !columns.all.empty()) neuron.addColumns(columns);
}

void checkBeforeTraining(const TrainOptions& options) {
  for (const auto& [flag, files] :
       {std::pair("--labels", &options.labels), {"--weights", &options.weights}}) {
    if (!files->empty() && files->size() != options.data.size()) {
      fail(flag, " must be given once for each DATA, or not at all");
    }
  }
  for (const auto* names : {&options.data, &options.labels, &options.weights}) {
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

/// A neuron, and how many rows of the current stage it has learned.
struct Checkpoint {
  std::optional<Neuron> neuron;
  uint64_t rows = 0;
};

class Training {
 public:
  explicit Training(const TrainOptions& options) : options_(options), done_(options.skip) {
    if (!options.out.empty()) out_.emplace(options.out);
    if (options.testFirst.on) {
      testFirst_.emplace(options.testFirst,
                         [this] { out_->saveSoFar(*neuron_, encodingOf(options_.bits)); });
    }
    const std::string& model = options.like.empty() ? options.from : options.like;
    if (model.empty()) return;
    const Neuron loaded = loadNeuron(model);
    Options given = options.neuron;
    // A user's folder has its full name only once it is open.
    if (given.embedder && takesItems(loaded.settings().input) && !builtInRecipe(*given.embedder))
      given.embedder = Embedder::open(*given.embedder, loaded.settings().input).recipe().name;
    about(model, [&] { checkMadeWith(loaded.settings(), given); });
    neuron_ = options.like.empty() ? loaded : loaded.blank();
  }

  void run(const CLI::App& command) {
    catchInterrupts();
    try {
      for (; stage_ < options_.data.size(); ++stage_, done_ = 0) {
        about(name(), [this] { learnStage(); });
      }
    } catch (const Error& error) {
      if (interruption() != 0) stop(command);
      // A pipe's rows may never come again.
      const auto begun = std::span(options_.data).first(stage_ + (done_ > 0 ? 1 : 0));
      if (!out_ || !neuron_ || std::ranges::none_of(begun, isPipe)) throw;
      fail(error.what(), ". What was learned is saved in ",
           out_->saveBeside(*neuron_, ".partial", options_.from), ": go on --from it");
    }
    if (!neuron_) return;
    if (out_) out_->save(*neuron_, encodingOf(options_.bits));
    for (const std::string& note : notes_) printNote(note);
    if (testFirst_) testFirst_->printResult(*neuron_);
    if (!out_ || options_.testFirst.json) return;
    std::cout << options_.out << ": " << counted(neuron_->labels().size(), "label") << ", "
              << counted(neuron_->pages(), "page") << ", " << neuron_->floats() << " floats\n";
  }

  Neuron readAll(WholeData& data, std::vector<std::string>& notes) {
    for (; stage_ < options_.data.size(); ++stage_) {
      about(name(), [&] {
        Feed feed = openStage();
        Neuron& neuron = neuronFor(feed);
        data.add(name(), feed, options_.read);
        addColumnsOf(feed, neuron);
        notes.push_back(feed.note());
      });
    }
    return neuron_.value();  // NOLINT(bugprone-unchecked-optional-access): DATA is required.
  }

 private:
  const std::string& name() const { return options_.data[stage_]; }

  /// After Ctrl-C a file is left at once. A pipe's rows may never come again, so those already
  /// read are still learned. That leaves the order of an unbroken run, whose place is kept.
  void heedInterruption() {
    if (interruption() == 0) return;
    if (!isStoppedPipe(name())) checkInterruption();
    if (!unbroken_) unbroken_ = Checkpoint{neuron_, done_};
  }

  Feed openStage() {
    FeedOptions read = neuron_ ? fitted(options_.read, *neuron_) : options_.read;
    if (const std::optional<std::string>& input = options_.neuron.input; !neuron_) {
      read.table = !input || takesCells(*input);
      if (input) read.origin = inputKind(*input).origin();
      read.items = !input ? "auto" : takesItems(*input) ? *input : "";
      read.embedder = options_.neuron.embedder.value_or("");
    }
    read.learning = true;
    // The order depends on the seed alone, so two stages give the same neuron in one run or two.
    if (!options_.inOrder && !testFirst_) read.seed = options_.neuron.seed.value_or(0);
    if (!options_.labels.empty()) read.labels = options_.labels[stage_];
    if (!options_.weights.empty()) read.weights = options_.weights[stage_];
    read.bufferBytes = options_.buffer * 1'000'000;
    if (testFirst_) TestFirst::adapt(read);
    Progress progress("reading");
    return {name(), read, [&](double share) {
              heedInterruption();
              progress.reach(share);
            }};
  }

  void skipLearnedRows(Feed& feed) const {
    for (uint64_t left = done_; left > 0;) {
      checkInterruption();
      const size_t count = feed.next(std::min<uint64_t>(left, options_.batch)).size();
      if (count == 0) fail("has fewer rows than --skip ", done_);
      left -= count;
    }
  }

  Neuron& neuronFor(Feed& feed) {
    Neuron& neuron = neuron_ ? *neuron_ : neuron_.emplace(newNeuron(options_, feed));
    if (!takesCells(neuron.settings().input)) feed.expectNumbers();
    if (feed.embedder() != nullptr) neuron.setEmbedder(feed.embedder()->recipe().name);
    changeFreeOptions(neuron, options_.neuron);
    return neuron;
  }

  void learnStage() {
    Feed feed = openStage();
    heedInterruption();
    Neuron& neuron = neuronFor(feed);
    // Only a neuron that was there before can have been asked about these rows.
    const bool rehearsal = options_.from.empty() || options_.skip > 0;
    std::optional<size_t> page = options_.page;
    // A run that goes on from an earlier one has already opened its new page.
    if (options_.newPage)
      page = done_ > 0 && neuron.pages() > 0 ? neuron.pages() - 1 : Neuron::kNewPage;
    skipLearnedRows(feed);

    Progress progress("learning");
    Step step;
    size_t blanks = 0;
    for (std::vector<Datum> batch; !(batch = feed.next(options_.batch)).empty();) {
      heedInterruption();
      const Matrix inputs = inputsOf(batch);
      const std::vector<std::string> labels = labelsOf(batch);
      if (!labels.empty()) {
        const std::vector<float> weights = weightsOf(batch);
        addColumnsOf(feed, neuron);
        const LearnOptions how{.weights = weights,
                               .page = page,
                               .rehearsal = rehearsal && !testFirst_,
                               .parsed = true};
        step = step.then(testFirst_ ? testFirst_->learn(neuron, inputs, labels, how)
                                    : neuron.learnWith(inputs, labels, how));
        // A batch that weighs nothing has opened no page.
        if (page && std::ranges::max(weights) >= 1 / kLargestWeight) page = step.page;
      }
      teachNames(neuron, labelsThatCount(batch));
      blanks += noteBlanks(batch, feed, blanks);
      done_ += batch.size();
      if (!testFirst_) progress.reach(feed.share());
    }
    checkInterruption();
    checkBlanks(blanks, neuron);
    // A test goes on in the next file or run exactly as if there had been no break.
    noteStage(feed, neuron, testFirst_ ? step : step.then(neuron.pause()));
  }

  /// Returns how many there are. Only the first few of a stage are named.
  size_t noteBlanks(std::span<const Datum> batch, const Feed& feed, size_t before) {
    size_t count = 0;
    for (const Datum& example : batch) {
      if (!example.blank() || before + ++count > kMostBlanksNamed) continue;
      const bool text = example.file.empty();
      notes_.push_back((text ? name() + ", " : "") + example.place() + ": " +
                       (feed.embedder() != nullptr ? example.flaw : "blank") +
                       (text ? ", so only its label's name is learned" : ", so left out"));
    }
    return count;
  }

  void checkBlanks(size_t blanks, const Neuron& neuron) {
    const bool text = neuron.settings().input == "text";
    if (blanks == done_ && neuron.settings().input == "audio")
      fail("none of its sounds can be read");
    if (blanks == done_ && (!text || neuron.labels().empty()))
      fail(text ? "all its texts are empty" : "all its pictures are blank or cannot be read");
    if (blanks > kMostBlanksNamed)
      notes_.push_back(messageOf(name(), ": ", blanks - kMostBlanksNamed, " more like those"));
  }

  void noteStage(const Feed& feed, const Neuron& neuron, const Step& step) {
    notes_.push_back(feed.note());
    for (const std::string& note : step.notes) notes_.push_back(name() + ": " + note);
    const bool guessed =
        stage_ == 0 && options_.from.empty() && options_.like.empty() && !options_.neuron.input;
    if (guessed) {
      notes_.push_back(messageOf(
          name(), ": learned as ", inputKind(neuron.settings().input).called,
          feed.embedder() != nullptr ? ", by the embedder " + neuron.settings().embedder : "",
          "; --input chooses another kind"));
    }
    if (neuron.orderMatters() && !options_.inOrder && !testFirst_)
      notes_.push_back(name() + ": shuffled; if its rows are in order of time, give --in-order");
    if (!step.contradicted.empty() && !testFirst_)
      notes_.push_back(name() + ": " + contradictionNote(step));
    if (step.full) notes_.push_back(name() + ": no room for a new page, so an old one was reused");
    if (step.lostCorrections > 0) {
      notes_.push_back(name() + ": the budget had no room for " +
                       counted(step.lostCorrections, "row") + " that it may now answer wrongly");
    }
    if (step.discarded > 0) {
      notes_.push_back(name() + ": " + counted(step.discarded, "row") +
                       " not learned: the preset paper throws away batches that look unfamiliar");
    }
  }

  [[noreturn]] void stop(const CLI::App& command) const {
    if (!neuron_) {
      printNote("atlas: stopped before anything was learned");
      throw CLI::RuntimeError(128 + interruption());
    }
    if (testFirst_) testFirst_->printResult(*neuron_);
    if (!out_) throw CLI::RuntimeError(128 + interruption());
    std::string from = out_->saveBeside(*neuron_, ".partial", options_.from);
    const std::string news =
        "atlas: stopped after " + counted(done_, "row") + " of " + name() + ", and saved " + from;
    if (unbroken_ && unbroken_->rows < done_) {
      from =
          unbroken_->neuron ? out_->saveBeside(*unbroken_->neuron, ".resume", options_.from) : "";
      printNote(news + ". New rows can go on --from it. To finish these, pipe them all again to:");
      std::cerr << shellLine(resumption(command, from, unbroken_->rows)) << '\n';
    } else {
      printNote(news + ". To go on:");
      std::cerr << shellLine(resumption(command, from, done_)) << '\n';
    }
    throw CLI::RuntimeError(128 + interruption());
  }

  /// The command that gives the very neuron which this one would have. Without `from`, it starts
  /// anew.
  std::vector<std::string> resumption(const CLI::App& command, const std::string& from,
                                      uint64_t rows) const {
    std::vector<std::string> words{programName(), "train"};
    for (size_t stage = stage_; stage < options_.data.size(); ++stage) {
      words.push_back(options_.data[stage]);
      if (!options_.labels.empty()) words.insert(words.end(), {"--labels", options_.labels[stage]});
      if (!options_.weights.empty())
        words.insert(words.end(), {"--weights", options_.weights[stage]});
    }
    if (!from.empty()) words.insert(words.end(), {"--from", from, "--skip", std::to_string(rows)});
    for (const CLI::Option* option : command.get_options()) {
      const std::string flag = option->get_name();
      const bool changed = flag == "DATA" || flag == "--labels" || flag == "--weights" ||
                           flag == "--from" || flag == "--skip" ||
                           (option->get_group() == kNewNeuronGroup && !from.empty());
      if (changed || flag == "--threads") continue;
      for (const std::string& value : option->results()) {
        words.push_back(flag);
        if (option->get_expected_max() > 0) words.push_back(value);
      }
    }
    return words;
  }

  const TrainOptions& options_;
  std::optional<ModelOutput> out_;
  std::optional<TestFirst> testFirst_;
  std::optional<Neuron> neuron_;
  size_t stage_ = 0;
  uint64_t done_;  ///< Rows of this stage.
  std::optional<Checkpoint> unbroken_;
  /// Kept for the end, so that a failure prints its one line and no other.
  std::vector<std::string> notes_;
};

}  // namespace

void train(const TrainOptions& options, const CLI::App& command) {
  checkBeforeTraining(options);
  Training(options).run(command);
}

Neuron readWhole(TrainOptions options, WholeData& data, std::vector<std::string>& notes) {
  options.inOrder = true;
  checkBeforeTraining(options);
  return Training(options).readAll(data, notes);
}

}  // namespace atlas::cli
