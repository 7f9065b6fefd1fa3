#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "atlas/files/model_file.hpp"
#include "atlas/neuron/labels.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "scorecard.hpp"

namespace atlas::cli {
namespace {

// A matrix grows with the square of the labels. Each class's own mistakes are always given.
constexpr size_t kMostLabelsInTable = 30;
constexpr size_t kMostLabelsInJson = 1000;

struct EvalOptions {
  std::string model;
  std::string data;
  std::string png;
  FeedOptions read;
  bool exhaustive = false;
  bool json = false;
};

struct Tally {
  uint64_t count = 0;
  uint64_t correct = 0;
  std::map<std::string, uint64_t> answers;

  void add(const std::string& truth, const std::string& answer) {
    ++count;
    correct += answer == truth ? 1 : 0;
    if (!answer.empty()) ++answers[answer];
  }
  uint64_t times(const std::string& answer) const {
    return answers.contains(answer) ? answers.at(answer) : 0;
  }
  double accuracy() const { return static_cast<double>(correct) / static_cast<double>(count); }
};

struct Confusion {
  Tally all;
  std::map<std::string, Tally> classes;  ///< By the true label.
  std::vector<std::string> blanks;

  /// All that are true of a row or given as an answer.
  std::vector<std::string> labels() const {
    std::set<std::string> seen;
    for (const auto& each : classes) seen.insert(each.first);
    for (const auto& each : all.answers) seen.insert(each.first);
    return sortedLabels({seen.begin(), seen.end()});
  }
};

Confusion confusionOf(const Neuron& neuron, Feed& feed, Scorecard& card) {
  Progress progress("scoring");
  Confusion confusion;
  Labels spellings;
  for (const std::string& label : neuron.labels()) spellings.append(label);
  for (std::vector<Datum> batch; !(batch = feed.next(rowsAtOnce(neuron))).empty();) {
    const Matrix inputs = inputsOf(batch);
    const auto answers = inputs.rows() > 0 ? neuron.predictTop(inputs, 0) : std::vector<Answer>();
    const Answer* next = answers.data();
    for (const Datum& example : batch) {
      const Label truth = spellings.add(example.label);
      const std::string& label = spellings.texts()[truth];
      card.add(label, example.blank() ? nullptr : next);
      const std::string answer = example.blank() ? "" : neuron.labels()[next++->label];
      if (example.blank())
        confusion.blanks.push_back(example.place() + ": " +
                                   (feed.embedder() != nullptr ? example.flaw : "blank"));
      confusion.all.add(label, answer);
      confusion.classes[label].add(label, answer);
    }
    progress.reach(feed.share());
  }
  return confusion;
}

void printConfusionAsJson(const Confusion& confusion, const Scorecard& card) {
  const std::map<std::string, ClassScore> scores = card.classes();
  const std::vector<std::string> labels = confusion.labels();
  Json classes = Json::array();
  Json matrix = Json::array();
  for (const std::string& label : labels) {
    Tally tally = confusion.classes.contains(label) ? confusion.classes.at(label) : Tally();
    if (labels.size() <= kMostLabelsInJson) {
      Json& row = matrix.emplace_back();
      for (const std::string& answer : labels) row.push_back(tally.times(answer));
    }
    if (tally.count == 0) continue;
    tally.answers.erase(label);
    classes.push_back({{"label", label},
                       {"accuracy", tally.accuracy()},
                       {"count", tally.count},
                       {"correct", tally.correct},
                       {"precision", scores.at(label).precision()},
                       {"recall", scores.at(label).recall()},
                       {"f1", scores.at(label).f1()},
                       {"mistakes", tally.answers}});
  }
  Json all{{"accuracy", confusion.all.accuracy()},
           {"count", confusion.all.count},
           {"correct", confusion.all.correct},
           {"blank", confusion.blanks.size()},
           {"classes", classes},
           {"labels", labels},
           {"confusion", matrix.empty() ? Json() : matrix}};
  all.update(card.json());
  printJson(all);
}

std::string commonestMistake(const std::string& label, Tally tally) {
  tally.answers.erase(label);
  if (tally.answers.empty()) return "-";
  const auto& [answer, times] =
      *std::ranges::max_element(tally.answers, {}, [](const auto& each) { return each.second; });
  return answer + " (" + std::to_string(times) + ")";
}

void printConfusion(const Confusion& confusion, const Scorecard& card) {
  const std::map<std::string, ClassScore> scores = card.classes();
  const auto outOf = [](const Tally& tally) {
    return std::to_string(tally.correct) + " of " + std::to_string(tally.count);
  };
  printTable({{"Accuracy", percent(confusion.all.accuracy())}, {"Correct", outOf(confusion.all)}});
  for (const Table& table : {card.facts(), card.coverageTable()}) {
    std::cout << '\n';
    printTable(table);
  }
  const std::vector<std::string> labels = confusion.labels();
  const bool small = labels.size() <= kMostLabelsInTable;
  Table classes{{"Label", "Accuracy", "Correct", "Most taken for", "Precision", "F1"}};
  Table matrix{labels};
  matrix[0].insert(matrix[0].begin(), "");
  for (const std::string& label : labels) {
    if (!confusion.classes.contains(label)) continue;
    const Tally& tally = confusion.classes.at(label);
    classes.push_back({label, percent(tally.accuracy()), outOf(tally),
                       commonestMistake(label, tally), percent(scores.at(label).precision()),
                       percent(scores.at(label).f1())});
    if (!small) continue;
    auto& row = matrix.emplace_back(1, label);
    for (const std::string& answer : labels) row.push_back(std::to_string(tally.times(answer)));
  }
  std::cout << '\n';
  printTable(classes);
  if (!small) return;
  std::cout << "\nConfusion matrix: a row for each true label, a column for each answer\n";
  printTable(matrix);
}

void eval(const EvalOptions& options) {
  Neuron neuron = loadNeuron(options.model);
  neuron.setExhaustive(options.exhaustive);
  if (!options.png.empty()) checkPngOutput(options.png);
  Scorecard card(neuron);
  Feed feed(options.data, forAsking(options.read, neuron));
  const Confusion confusion = about(options.model, [&] { return confusionOf(neuron, feed, card); });
  if (!options.png.empty()) replaceFile(options.png, encodePng(pictureOf(card)));
  printNote(feed.note());
  for (const std::string& blank : confusion.blanks) printNote(blank + ", so wrong");
  std::set<std::string> strangers;
  for (const auto& each : confusion.classes) strangers.insert(each.first);
  for (const std::string& label : neuron.labels()) strangers.erase(label);
  if (!strangers.empty()) {
    printNote(options.data + ": " + counted(strangers.size(), "label") +
              " that the neuron has not learned, such as \"" + *strangers.begin() + '"');
  }
  (options.json ? printConfusionAsJson : printConfusion)(confusion, card);
}

}  // namespace

void addEval(CLI::App& app) {
  const auto options = std::make_shared<EvalOptions>();
  CLI::App& command = *app.add_subcommand("eval", "Measure a neuron's accuracy, class by class");
  command.footer("Example: atlas eval digits.atlas t10k-images-idx3-ubyte.gz");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command
      .add_option("DATA", options->data,
                  "An IDX, CSV or NPY file, or a folder of pictures or sounds")
      ->required();
  command.add_option("--labels", options->read.labels, "Its label file, if not beside it");
  command.add_flag("--exhaustive", options->exhaustive, "Score every page and class");
  command.add_option("--png", options->png, "Draw precision against coverage, and the confusions");
  command.add_flag("--json", options->json, "Print JSON");
  addThreadsOption(command);
  addReadOptions(command, options->read);
  command.callback([options] { eval(*options); });
}

}  // namespace atlas::cli
