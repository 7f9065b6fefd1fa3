#include <iostream>
#include <nlohmann/json.hpp>

#include "atlas/files/model_file.hpp"
#include "kept_columns.hpp"
#include "training.hpp"
#include "whole_data.hpp"

namespace atlas::cli {
namespace {

struct PickCommand {
  std::string model;
  std::string data;
  TrainOptions train;
  size_t count = 10;
  bool json = false;
  bool csv = false;
};

/// Returns the neuron that is to pick: a new one, unless there is one that knows its columns.
Neuron readPile(const PickCommand& command, WholeData& pile, std::vector<std::string>& notes) {
  TrainOptions options = command.train;
  options.data = {command.data};
  options.read.labelled = false;
  options.read.keepsEmptyRows = true;
  if (command.model.empty()) return readWhole(options, pile, notes);
  Neuron neuron = loadNeuron(command.model);
  about(command.model, [&] { checkMadeWith(neuron.settings(), options.neuron); });
  if (neuron.settings().inputSize == 0) {
    options.neuron.input = neuron.settings().input;
    return readWhole(options, pile, notes);
  }
  Feed feed(command.data, forAsking(options.read, neuron));
  pile.add(command.data, feed, options.read);
  notes.push_back(feed.note());
  return neuron;
}

void runPick(PickCommand command) {
  if (command.data.empty()) std::swap(command.model, command.data);
  const FeedOptions& read = command.train.read;
  WholeData pile;
  std::vector<std::string> notes;
  const Neuron neuron = readPile(command, pile, notes);
  const Rows picked =
      about(command.data, [&] { return neuron.pickToLabel(pile.inputs(), command.count); });
  for (const std::string& note : notes) printNote(note);
  if (picked.size() < command.count)
    printNote(command.data + ": has only " + counted(picked.size(), "distinct row"));
  if (command.json) {
    Json all = Json::array();
    for (const size_t row : picked) all.push_back(pile.placeAsJson(row, read));
    return printJson(all);
  }
  if (command.csv) std::cout << keptHeader(read) << "file,row\n";
  for (const size_t row : picked)
    std::cout << (command.csv ? pile.placeAsCsv(row) : printable(pile.placeInWords(row, read)))
              << '\n';
}

}  // namespace

void addPick(CLI::App& app) {
  const auto options = std::make_shared<PickCommand>();
  CLI::App& command = *app.add_subcommand("pick", "Choose the rows that are most worth labelling");
  command.footer(
      "Examples:\n"
      "atlas pick pile.csv --count 50 --keep-column id\n"
      "atlas pick desk.atlas pile.csv --count 50 --json");
  command.add_option("MODEL", options->model, "An .atlas file. Leave it out while there is none")
      ->required();
  command.add_option("DATA", options->data, "Rows, pictures or sounds, which need no labels");
  command.add_option("--count", options->count, "How many")
      ->check(CLI::Range(size_t{1}, SIZE_MAX / 2).description(""))
      ->capture_default_str();
  CLI::Option* json = command.add_flag("--json", options->json, "Print JSON");
  command.add_flag("--csv", options->csv, "Print CSV")->excludes(json);
  addKeepColumnOption(command, options->train.read);
  addThreadsOption(command);
  addReadOptions(command, options->train.read);
  for (const char* name : {"input", "embedder"})
    addNeuronOption(command, neuronOption(name), options->train.neuron)->group(kNewNeuronGroup);
  command.callback([options] { runPick(*options); });
}

}  // namespace atlas::cli
