#include <iostream>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "model_file.hpp"
#include "output.hpp"

namespace atlas::cli {
namespace {

struct InspectOptions {
  std::string model;
  bool json = false;
};

/// Shorter texts first, which puts numbers in their order.
std::vector<std::string> sorted(std::vector<std::string> labels) {
  std::ranges::sort(labels, {}, [](const std::string& text) {
    const bool number = text.find_first_not_of("0123456789") == std::string::npos;
    return std::pair(number ? text.size() : SIZE_MAX, std::string_view(text));
  });
  return labels;
}

std::vector<std::string> labelsOn(const Neuron& neuron, size_t page) {
  std::vector<std::string> labels;
  for (const Entry& entry : neuron.page(page).entries())
    labels.push_back(neuron.labels()[entry.label()]);
  return sorted(labels);
}

std::string joined(const std::vector<std::string>& labels) {
  std::string text;
  for (const std::string& label : labels) text += (text.empty() ? "" : ", ") + label;
  return text;
}

void printAsJson(const Neuron& neuron, uintmax_t bytes) {
  const Settings& settings = neuron.settings();
  Json pages = Json::array();
  for (size_t i = 0; i < neuron.pages(); ++i) {
    pages.push_back({{"labels", labelsOn(neuron, i)},
                     {"examples", neuron.page(i).examples()},
                     {"floats", neuron.page(i).floats()}});
  }
  const Parts weights = neuron.weights();
  printJson({{"pages", neuron.pages()},
             {"floats", neuron.floats()},
             {"bytes", bytes},
             {"labels", sorted(neuron.labels())},
             {"preset", settings.presetName()},
             {"inputSize", settings.inputSize},
             {"landmarks", settings.landmarks},
             {"directions", settings.directions},
             {"deskew", settings.deskew},
             {"seed", settings.seed},
             {"budget", settings.budget},
             {"waiting", neuron.waiting()},
             {"weights",
              {{"landmark", weights.landmark}, {"chart", weights.chart}, {"hull", weights.hull}}},
             {"contents", pages}});
}

void printForPeople(const Neuron& neuron, uintmax_t bytes) {
  using std::to_string;
  const Settings& settings = neuron.settings();
  printTable({{"Preset", std::string(settings.presetName())},
              {"Input", to_string(settings.inputSize) +
                            (settings.deskew ? " pixels, deskewed" : " numbers")},
              {"Per class", to_string(settings.landmarks) + " landmarks, " +
                                to_string(settings.directions) + " directions"},
              {"Labels", joined(sorted(neuron.labels()))},
              {"Pages", to_string(neuron.pages())},
              {"Waiting", to_string(neuron.waiting()) + " examples"},
              {"Floats", to_string(neuron.floats()) +
                             (settings.budget > 0 ? " of " + to_string(settings.budget) : "")},
              {"Bytes", to_string(bytes)}});
  Table pages{{"Page", "Examples", "Floats", "Labels"}};
  for (size_t i = 0; i < neuron.pages(); ++i) {
    pages.push_back({to_string(i), to_string(neuron.page(i).examples()),
                     to_string(neuron.page(i).floats()), joined(labelsOn(neuron, i))});
  }
  std::cout << '\n';
  printTable(pages);
}

}  // namespace

void addInspect(CLI::App& app) {
  const auto options = std::make_shared<InspectOptions>();
  CLI::App& command = *app.add_subcommand("inspect", "Show what a neuron holds");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] {
    const Neuron neuron = loadNeuron(options->model);
    (options->json ? printAsJson : printForPeople)(neuron,
                                                   std::filesystem::file_size(options->model));
  });
}

}  // namespace atlas::cli
