#include <nlohmann/json.hpp>

#include "atlas/readers/idx.hpp"
#include "commands.hpp"
#include "model_file.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace atlas::cli {
namespace {

constexpr size_t kRowsAtOnce = 1440;

struct EvalOptions {
  std::string model;
  std::string data;
  std::string labels;
  bool exhaustive = false;
  bool json = false;
};

size_t countCorrect(const Neuron& neuron, const Dataset& data) {
  Progress progress("scoring", data.size());
  size_t correct = 0;
  for (size_t first = 0; first < data.size(); first += kRowsAtOnce) {
    const Rows rows = rowsBetween(first, std::min(data.size(), first + kRowsAtOnce));
    correct += neuron.countCorrect(data.images(rows), data.labelTexts(rows));
    progress.advance(rows.size());
  }
  return correct;
}

void eval(const EvalOptions& options) {
  Neuron neuron = loadNeuron(options.model);
  neuron.setExhaustive(options.exhaustive);
  const Dataset data = readIdx(options.data, options.labels);
  const size_t correct = about(options.data, [&] { return countCorrect(neuron, data); });
  const double accuracy = static_cast<double>(correct) / static_cast<double>(data.size());
  if (options.json)
    return printJson({{"accuracy", accuracy}, {"count", data.size()}, {"correct", correct}});
  printTable({{"Accuracy", percent(accuracy)},
              {"Correct", std::to_string(correct) + " of " + std::to_string(data.size())}});
}

}  // namespace

void addEval(CLI::App& app) {
  const auto options = std::make_shared<EvalOptions>();
  CLI::App& command = *app.add_subcommand("eval", "Measure a neuron's accuracy");
  command.footer("Example: atlas eval digits.atlas t10k-images-idx3-ubyte.gz");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command.add_option("DATA", options->data, "An IDX image file")->required();
  command.add_option("--labels", options->labels, "Its label file, if not beside it");
  command.add_flag("--exhaustive", options->exhaustive, "Score every page and class");
  command.add_flag("--json", options->json, "Print JSON");
  addThreadsOption(command);
  command.callback([options] { eval(*options); });
}

}  // namespace atlas::cli
