#include <iostream>
#include <nlohmann/json.hpp>

#include "kept_columns.hpp"
#include "training.hpp"
#include "whole_data.hpp"

namespace atlas::cli {
namespace {

struct ReviewCommand {
  TrainOptions train;
  std::string groupColumn;
  bool json = false;
};

void printReviewAsJson(const Review& review, const WholeData& data, const FeedOptions& read) {
  Json all{{"accuracy", review.count > 0 ? Json(review.accuracy()) : Json()},
           {"interval", review.interval},
           {"count", review.count},
           {"correct", review.correct},
           {"untested", review.untested},
           {"classes", Json::array()},
           {"confused", Json::array()},
           {"suspects", Json::array()},
           {"caution", Review::kCaution}};
  for (const Review::Class& each : review.classes) {
    all["classes"].push_back({{"label", each.label},
                              {"count", each.count},
                              {"correct", each.correct},
                              {"precision", each.answered > 0 ? Json(each.precision()) : Json()},
                              {"recall", each.count > 0 ? Json(each.recall()) : Json()}});
  }
  for (const auto& [label, other, confused, count] : review.confused) {
    all["confused"].push_back(
        {{"labels", Json::array({label, other})}, {"confused", confused}, {"count", count}});
  }
  for (const Review::Suspect& each : review.suspects) {
    Json suspect = data.placeAsJson(each.row, read);
    suspect.update({{"label", each.label},
                    {"answer", each.answer},
                    {"probability", each.probability},
                    {"labelProbability", each.labelProbability},
                    {"copies", Json::array()}});
    for (const size_t row : each.copies) suspect["copies"].push_back(data.placeAsJson(row, read));
    all["suspects"].push_back(suspect);
  }
  printJson(all);
}

/// With its first lines alone, and none if it has only its heading.
void printStartOf(Table table) {
  constexpr size_t kMostLines = 20;
  const size_t lines = table.size() - 1;
  if (lines == 0) return;
  table.resize(std::min(lines, kMostLines) + 1);
  std::cout << '\n';
  printTable(table);
  if (lines > kMostLines) std::cout << "and " << lines - kMostLines << " more: --json has all\n";
}

void printReview(const Review& review, const WholeData& data, const FeedOptions& read) {
  const auto outOf = [](uint64_t part, uint64_t whole) { return messageOf(part, " of ", whole); };
  Table facts;
  if (review.count > 0) {
    facts = {
        {"Accuracy", percent(review.accuracy()) + ", likely from " +
                         percent(review.interval.first) + " to " + percent(review.interval.second)},
        {"Correct", outOf(review.correct, review.count)}};
  }
  if (review.untested > 0) {
    facts.push_back(
        {"Not tested", counted(review.untested, "row") +
                           ": a test needs two classes, and an unlike row of the same one"});
  }
  printTable(facts);
  std::cout << Review::kCaution << "\n\n";
  Table classes{{"Label", "Precision", "Recall", "Correct"}};
  for (const Review::Class& each : review.classes) {
    classes.push_back({each.label, each.answered > 0 ? percent(each.precision()) : "-",
                       each.count > 0 ? percent(each.recall()) : "-",
                       each.count > 0 ? outOf(each.correct, each.count) : "not tested"});
  }
  printTable(classes);
  Table pairs{{"Taken for each other", "", "Rows"}};
  for (const auto& [label, other, confused, count] : review.confused)
    pairs.push_back({label, other, outOf(confused, count)});
  printStartOf(pairs);
  Table suspects{{"May be mislabelled", "Label", "Looks like", "Probability"}};
  for (const Review::Suspect& each : review.suspects) {
    suspects.push_back(
        {data.placeInWords(each.row, read), each.label, each.answer, percent(each.probability)});
  }
  printStartOf(suspects);
}

void runReview(ReviewCommand command) {
  FeedOptions& read = command.train.read;
  const bool grouped = !command.groupColumn.empty();
  if (grouped) {
    read.keptColumns.push_back(command.groupColumn);
    read.ignoredColumns.push_back(command.groupColumn);
  }
  WholeData data;
  std::vector<std::string> notes;
  const Neuron neuron = readWhole(command.train, data, notes);
  std::vector<std::string> groups;
  for (size_t row = 0; grouped && row < data.labels().size(); ++row)
    groups.push_back(data.kept(row).back());
  const Review review = about(command.train.data.front(), [&] {
    return neuron.review(data.inputs(), data.labels(), {.groups = groups});
  });
  for (const std::string& note : notes) printNote(note);
  (command.json ? printReviewAsJson : printReview)(review, data, read);
}

}  // namespace

void addReview(CLI::App& app) {
  const auto options = std::make_shared<ReviewCommand>();
  TrainOptions& train = options->train;
  CLI::App& command =
      *app.add_subcommand("review", "Test data on itself, and find rows that look mislabelled");
  command.footer("Example: atlas review tickets.csv --keep-column id");
  command.add_option("DATA", train.data, "As for train")->required();
  command.add_option("--labels", train.labels, "The label file of each DATA, if not beside it")
      ->allow_extra_args(false);
  command.add_option("--group-column", options->groupColumn,
                     "Rows that agree in this column never test each other. It is not learned");
  addKeepColumnOption(command, train.read);
  command.add_option("--like", train.like, "With this neuron's settings and patch layer");
  command.add_flag("--json", options->json, "Print JSON");
  addThreadsOption(command);
  addReadOptions(command, train.read);
  for (const NeuronOption& option : neuronOptions()) {
    const bool idle = option.name == "precision" || option.name == "familiarShare";
    if (option.use != NeuronOption::Use::experiment && !idle)
      addNeuronOption(command, option, train.neuron)->group(kNewNeuronGroup);
  }
  command.callback([options] { runReview(*options); });
}

}  // namespace atlas::cli
