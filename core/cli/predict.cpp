#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "atlas/files/model_file.hpp"
#include "atlas/pictures/digit.hpp"
#include "commands.hpp"
#include "output.hpp"

namespace atlas::cli {
namespace {

struct PredictOptions {
  std::string model;
  std::vector<std::string> files;
  FeedOptions read;
  size_t top = 0;
  std::optional<float> familiarShare;
  bool json = false;
  bool csv = false;
};

struct Prediction {
  std::string file;
  std::optional<uint64_t> row;  ///< None for a picture.
  std::string label;            ///< Empty for a blank one.
  double probability = 0;
  double familiarity = 0;
  bool familiar = false;
  /// With `--top`, the best labels and their probabilities.
  std::vector<std::pair<std::string, double>> ranking{};
};

/// Prints some thousands of predictions at a time, so that a file of any size streams through.
class Report {
 public:
  /// `top` is how many labels each prediction has in its ranking.
  Report(const PredictOptions& options, size_t top) : options_(options), top_(top) {}

  void add(Prediction prediction) {
    if (held_.size() == kMostHeld) printHeld();
    held_.push_back(std::move(prediction));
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
      for (const auto& [label, probability] : each.ranking) {
        object["ranking"].push_back({{"label", label}, {"probability", probability}});
      }
      std::cout << (std::exchange(started_, true) ? ",\n " : "[")
                << object.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
  }

  void printAsCsv() const {
    if (!started_) {
      std::cout << "file,row,label,probability,familiarity,familiar";
      for (size_t place = 2; place <= top_; ++place)
        std::cout << ",label" << place << ",probability" << place;
      std::cout << '\n';
    }
    for (const Prediction& each : held_) {
      std::cout << csvCell(each.file) << ',' << (each.row ? std::to_string(*each.row) : "") << ',';
      if (each.label.empty()) {
        std::cout << std::string(1 + 2 * std::max<size_t>(top_, 1), ',') << '\n';
        continue;
      }
      std::cout << csvCell(each.label) << ',' << each.probability << ',' << each.familiarity << ','
                << (each.familiar ? "true" : "false");
      for (size_t place = 1; place < top_; ++place) {
        std::cout << ',' << csvCell(each.ranking[place].first) << ',' << each.ranking[place].second;
      }
      std::cout << '\n';
    }
  }

  void printAsTable() const {
    Table table{{"File", "Label", "Probability", "Familiarity"}};
    for (const Prediction& each : held_) {
      const std::string place = each.file + (each.row ? " row " + std::to_string(*each.row) : "");
      if (each.label.empty()) {
        table.push_back({place, "(blank)"});
        continue;
      }
      table.push_back({place, each.label, percent(each.probability),
                       percent(each.familiarity) + (each.familiar ? "" : " (unfamiliar)")});
      for (size_t rank = 1; rank < top_; ++rank) {
        table.push_back({"", each.ranking[rank].first, percent(each.ranking[rank].second)});
      }
    }
    printTable(table);
  }

  const PredictOptions& options_;
  size_t top_;
  std::vector<Prediction> held_;
  bool started_ = false;
};

/// A float's further digits are noise.
double sixDecimals(double value) { return std::round(value * 1e6) / 1e6; }

Prediction predictionOf(const Neuron& neuron, const std::string& file, const Datum& example,
                        const Answer& answer, size_t top) {
  const bool picture = !example.picture.empty();
  Prediction prediction{
      picture ? example.picture : file, picture ? std::nullopt : std::optional(example.row),
      neuron.labels()[answer.label],    sixDecimals(answer.probability),
      sixDecimals(answer.familiarity),  answer.familiar};
  for (const RankedClass& each : std::span(answer.ranking).first(top)) {
    prediction.ranking.emplace_back(neuron.labels()[each.label], sixDecimals(each.probability));
  }
  return prediction;
}

void predict(const PredictOptions& options) {
  Neuron neuron = loadNeuron(options.model);
  if (options.familiarShare) neuron.setFamiliarShare(*options.familiarShare);
  FeedOptions read = forAsking(options.read, neuron.settings());
  read.labelled = false;
  const size_t top = std::min(options.top, neuron.labels().size());
  Report report(options, top);
  std::vector<std::string> notes;
  bool blanks = false;
  bool strangePictures = false;
  for (const std::string& file : options.files) {
    Feed feed(file, read);
    for (std::vector<Datum> batch; !(batch = feed.next(rowsAtOnce(neuron))).empty();) {
      const Matrix inputs = inputsOf(batch);
      const std::vector<Answer> answers = about(options.model, [&] {
        return inputs.rows() > 0 ? neuron.predict(inputs) : std::vector<Answer>();
      });
      auto answer = answers.begin();
      for (const Datum& example : batch) {
        if (example.blank()) {
          blanks = true;
          notes.push_back("atlas: " + example.picture + ": " + BlankPicture().what());
          report.add({example.picture, {}, {}});
          continue;
        }
        strangePictures |= !example.picture.empty() && !answer->familiar;
        report.add(predictionOf(neuron, file, example, *answer++, top));
      }
    }
    notes.push_back(feed.note());
  }
  if (strangePictures && !read.digit && read.inputSize == kDigitSide * kDigitSide) {
    notes.emplace_back("If these are pictures of handwritten digits, add --digit.");
  }
  report.finish();
  for (const std::string& note : notes) printNote(note);
  if (blanks) throw CLI::RuntimeError(1);
}

}  // namespace

void addPredict(CLI::App& app) {
  const auto options = std::make_shared<PredictOptions>();
  CLI::App& command = *app.add_subcommand("predict", "Give each picture or row its label");
  command.footer(
      "Examples:\n"
      "atlas predict pretrained.atlas photo.jpg scans/ --digit\n"
      "atlas predict flowers.atlas new.csv --csv > answers.csv");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command.add_option("FILE", options->files, "Pictures, folders of them, or IDX, CSV or NPY files")
      ->required();
  CLI::Option* json = command.add_flag("--json", options->json, "Print JSON");
  command.add_flag("--csv", options->csv, "Print CSV")->excludes(json);
  command.add_option("--top", options->top, "Also give the K likeliest labels")
      ->check(CLI::Range(size_t{1}, SIZE_MAX / 2).description(""))
      ->type_name("K");
  addFamiliarShareOption(command, options->familiarShare);
  addThreadsOption(command);
  addReadOptions(command, options->read);
  command.callback([options] { predict(*options); });
}

}  // namespace atlas::cli
