#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "atlas/files/model_file.hpp"
#include "atlas/pictures/digit.hpp"
#include "commands.hpp"
#include "events.hpp"
#include "kept_columns.hpp"
#include "output.hpp"

namespace atlas::cli {
namespace {

struct PredictOptions {
  std::string model;
  std::vector<std::string> files;
  FeedOptions read;
  size_t top = 0;
  Options neuron;
  bool explain = false;
  bool events = false;
  bool json = false;
  bool csv = false;
};

struct Prediction {
  std::string file;
  std::optional<uint64_t> row;  ///< None for a picture or a sound.
  std::string label;            ///< Empty for a blank one.
  double probability = 0;
  double familiarity = 0;
  bool familiar = false;
  /// With `--top`, the best labels and their probabilities.
  std::vector<std::pair<std::string, double>> ranking{};
  /// With `--explain`, the runner-up and what each column says.
  std::string rival{};
  std::vector<ColumnScore> columns{};
  bool sure = false;
  std::vector<std::string> kept{};
  std::string flaw{};
};

/// A float's further digits are noise.
double sixDecimals(double value) { return std::round(value * 1e6) / 1e6; }

/// The columns that say most for the answer, or with a `sign` of -1 against it: "mass +2.1, sex
/// +0.4".
std::string strongest(std::vector<ColumnScore> columns, float sign) {
  constexpr size_t kMostShown = 3;
  constexpr float kLeastShown = 0.05F;
  if (sign < 0) std::ranges::reverse(columns);
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << std::showpos;
  for (size_t i = 0; i < std::min(columns.size(), kMostShown); ++i) {
    if (sign * columns[i].score < kLeastShown) break;
    text << (i > 0 ? ", " : "") << columns[i].name << ' ' << columns[i].score;
  }
  return text.str();
}

/// Prints some thousands of predictions at a time, so that a file of any size streams through.
class Report {
 public:
  /// `top` is how many labels each prediction has in its ranking.
  Report(const PredictOptions& options, size_t top, const Settings& settings)
      : options_(options),
        top_(top),
        saysSure_(settings.precision > 0),
        saysFlaws_(takesItems(settings.input)) {}

  void add(Prediction prediction) {
    if (held_.size() == kMostHeld) printHeld();
    held_.push_back(std::move(prediction));
  }

  /// Prints what it holds, in whole lines, for a reader who waits for it.
  void catchUp() {
    printHeld();
    if (options_.json) std::cout << '\n';
    lineEnded_ = true;
    if (!std::cout.flush()) fail("the output could not be written");
  }

  void finish() {
    printHeld();
    if (options_.json) std::cout << "]\n";
  }

 private:
  static constexpr size_t kMostHeld = 10'000;

  void printHeld() {
    options_.json ? printAsJson() : options_.csv ? printAsCsv() : printAsTable();
    held_.clear();
    started_ = true;
  }

  void printAsJson() {
    for (const Prediction& each : held_) {
      Json object{{"file", each.file}};
      if (each.row) object["row"] = *each.row;
      object.update(each.label.empty() ? Json{{"label", nullptr}, {"blank", true}}
                                       : Json{{"label", each.label},
                                              {"probability", each.probability},
                                              {"familiarity", each.familiarity},
                                              {"familiar", each.familiar}});
      if (saysSure_) object["sure"] = each.sure;
      if (saysFlaws_ && !each.flaw.empty()) object["flaw"] = each.flaw;
      addKept(object, each.kept, options_.read);
      for (const auto& [label, probability] : each.ranking) {
        object["ranking"].push_back({{"label", label}, {"probability", probability}});
      }
      if (options_.explain) object["rival"] = each.rival;
      for (const auto& [name, score] : each.columns) {
        object["columns"].push_back({{"name", name}, {"score", sixDecimals(score)}});
      }
      const char* comma = std::exchange(lineEnded_, false) ? "," : ",\n ";
      std::cout << (std::exchange(started_, true) ? comma : "[")
                << object.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
  }

  void printAsCsv() const {
    if (!started_) {
      std::cout << keptHeader(options_.read);
      std::cout << "file,row,label,probability,familiarity,familiar";
      if (saysSure_) std::cout << ",sure";
      for (size_t place = 2; place <= top_; ++place)
        std::cout << ",label" << place << ",probability" << place;
      std::cout << (options_.explain ? ",rival,for,against" : "")
                << (saysFlaws_ ? ",flaw\n" : "\n");
    }
    for (const Prediction& each : held_) {
      std::cout << keptAsCsv(each.kept);
      std::cout << csvCell(each.file) << ',' << (each.row ? std::to_string(*each.row) : "") << ',';
      const std::string end = (saysFlaws_ ? ',' + csvCell(each.flaw) : "") + '\n';
      if (each.label.empty()) {
        std::cout << std::string((saysSure_ ? 2 : 1) + 2 * std::max<size_t>(top_, 1), ',') << end;
        continue;
      }
      std::cout << csvCell(each.label) << ',' << each.probability << ',' << each.familiarity << ','
                << (each.familiar ? "true" : "false");
      if (saysSure_) std::cout << (each.sure ? ",true" : ",false");
      for (size_t place = 1; place < top_; ++place) {
        std::cout << ',' << csvCell(each.ranking[place].first) << ',' << each.ranking[place].second;
      }
      if (options_.explain) {
        std::cout << ',' << csvCell(each.rival) << ',' << csvCell(strongest(each.columns, 1)) << ','
                  << csvCell(strongest(each.columns, -1));
      }
      std::cout << end;
    }
  }

  void printAsTable() const {
    Table table{{"File", "Label", "Probability", "Familiarity"}};
    if (saysSure_) table[0].emplace_back("Sure");
    if (options_.explain) table[0].insert(table[0].end(), {"Rather than", "For", "Against"});
    if (started_) table.clear();
    for (const Prediction& each : held_) {
      const std::string place = each.file + (each.row ? " row " + std::to_string(*each.row) : "") +
                                keptInWords(each.kept, options_.read);
      if (each.label.empty()) {
        table.push_back({place, saysFlaws_ ? "(" + each.flaw + ")" : "(blank)"});
        continue;
      }
      table.push_back({place, each.label, percent(each.probability),
                       percent(each.familiarity) + (!each.flaw.empty() ? " (" + each.flaw + ")"
                                                    : each.familiar    ? ""
                                                                       : " (unfamiliar)")});
      if (saysSure_) table.back().emplace_back(each.sure ? "yes" : "no");
      if (options_.explain) {
        table.back().insert(table.back().end(),
                            {each.rival, strongest(each.columns, 1), strongest(each.columns, -1)});
      }
      for (size_t rank = 1; rank < top_; ++rank) {
        table.push_back({"", each.ranking[rank].first, percent(each.ranking[rank].second)});
      }
    }
    printTable(table);
  }

  const PredictOptions& options_;
  size_t top_;
  bool saysSure_;
  bool saysFlaws_;
  std::vector<Prediction> held_;
  bool started_ = false;
  bool lineEnded_ = false;
};

/// Without an answer.
Prediction placeOf(const std::string& file, const Datum& example) {
  const bool own = !example.file.empty();
  Prediction prediction{own ? example.file : file, own ? std::nullopt : std::optional(example.row),
                        ""};
  prediction.kept = example.kept;
  prediction.flaw = example.flaw;
  return prediction;
}

Prediction predictionOf(const Neuron& neuron, const std::string& file, const Datum& example,
                        const Answer& answer, size_t top, bool explain) {
  Prediction prediction = placeOf(file, example);
  prediction.label = neuron.labels()[answer.label];
  prediction.probability = sixDecimals(answer.probability);
  prediction.familiarity = sixDecimals(answer.familiarity);
  prediction.familiar = answer.familiar;
  prediction.sure = answer.sure;
  for (const RankedClass& each : std::span(answer.ranking).first(top)) {
    prediction.ranking.emplace_back(neuron.labels()[each.label], sixDecimals(each.probability));
  }
  if (explain) {
    Explanation why = neuron.explain(example.input, prediction.label);
    prediction.rival = neuron.labels()[why.rival];
    prediction.columns = std::move(why.columns);
  }
  return prediction;
}

/// False for an empty text, which is no fault.
bool noteBlankFile(const Datum& example, std::vector<std::string>& notes) {
  if (example.file.empty()) return false;
  notes.push_back("atlas: " + example.file + ": " + example.flaw);
  return true;
}

void predictEvents(const PredictOptions& options) {
  Neuron neuron = loadNeuron(options.model);
  changeFreeOptions(neuron, options.neuron);
  if (neuron.settings().input != "audio")
    fail(options.model, ": --events needs a neuron for audio, not for ", neuron.settings().input);
  using enum EventFormat;
  printEvents(neuron, options.files, options.json ? json : options.csv ? csv : table);
}

void predict(const PredictOptions& options) {
  Neuron neuron = loadNeuron(options.model);
  changeFreeOptions(neuron, options.neuron);
  if (options.explain && !takesCells(neuron.settings().input)) {
    fail(options.model, ": --explain needs a neuron for a table, not for ",
         neuron.settings().input);
  }
  FeedOptions read = forAsking(options.read, neuron);
  read.live = true;
  read.labelled = false;
  read.keepsEmptyRows = true;
  const size_t top = std::min(options.top, neuron.labels().size());
  const Unlikely unlikely = top > 1 ? Unlikely::measure : Unlikely::guess;
  Report report(options, top, neuron.settings());
  std::vector<std::string> notes;
  bool blanks = false;
  bool answered = false;
  bool strangePictures = false;
  for (const std::string& file : options.files) {
    Feed feed(file, read);
    for (std::vector<Datum> batch; !(batch = feed.next(rowsAtOnce(neuron))).empty();) {
      about(file, [&] { keptCells(batch.front(), read); });
      const Matrix inputs = inputsOf(batch);
      const std::vector<Answer> answers = about(options.model, [&] {
        return inputs.rows() > 0 ? neuron.predictTop(inputs, top, unlikely) : std::vector<Answer>();
      });
      auto answer = answers.begin();
      for (const Datum& example : batch) {
        if (example.blank()) {
          blanks |= noteBlankFile(example, notes);
          report.add(placeOf(file, example));
          continue;
        }
        answered = true;
        strangePictures |= !example.file.empty() && !answer->familiar;
        report.add(predictionOf(neuron, file, example, *answer++, top, options.explain));
      }
      if (feed.paused()) report.catchUp();
    }
    notes.push_back(feed.note());
  }
  if (strangePictures && !read.digit && read.inputSize == kDigitSide * kDigitSide) {
    notes.emplace_back("If these are pictures of handwritten digits, add --digit.");
  }
  if (neuron.settings().precision > 0 && !neuron.sureLimit())
    notes.emplace_back("No answer is sure until lessons with --precision have shown which are.");
  report.finish();
  for (const std::string& note : notes) printNote(note);
  // Among real photos some are always damaged, and their rows say so.
  if (blanks && !(answered && takesItems(neuron.settings().input))) throw CLI::RuntimeError(1);
}

}  // namespace

void addPredict(CLI::App& app) {
  const auto options = std::make_shared<PredictOptions>();
  CLI::App& command = *app.add_subcommand("predict", "Give each row, picture or sound its label");
  command.footer(
      "Examples:\n"
      "atlas predict digits.atlas photo.jpg scans/ --digit\n"
      "atlas predict flowers.atlas new.csv --csv > answers.csv\n"
      "arecord -f S16_LE -r 16000 | atlas predict commands.atlas - --events");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command
      .add_option("FILE", options->files,
                  "Pictures, sounds, folders of them, or IDX, CSV or NPY files")
      ->required();
  CLI::Option* json = command.add_flag("--json", options->json, "Print JSON");
  command.add_flag("--csv", options->csv, "Print CSV")->excludes(json);
  command.add_option("--top", options->top, "Also give the K likeliest labels")
      ->check(CLI::Range(size_t{1}, SIZE_MAX / 2).description(""))
      ->type_name("K");
  command.add_flag("--explain", options->explain, "Say which columns spoke for and against");
  command
      .add_flag("--events", options->events,
                "Report each known sound in a recording or a stream, as it is heard")
      ->excludes("--top", "--explain");
  addKeepColumnOption(command, options->read);
  for (const char* name : {"familiarShare", "classWeight", "precision"})
    addNeuronOption(command, neuronOption(name), options->neuron);
  addThreadsOption(command);
  addReadOptions(command, options->read);
  command.callback([options] { options->events ? predictEvents(*options) : predict(*options); });
}

}  // namespace atlas::cli
