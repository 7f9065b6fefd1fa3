#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "model_output.hpp"
#include "output.hpp"
#include "sheet.hpp"

namespace atlas::cli {
namespace {

struct InspectOptions {
  std::string model;
  std::string png;
  std::optional<size_t> page;
  bool json = false;
};

std::vector<std::string> labelsOn(const PageSummary& page) {
  std::vector<std::string> labels;
  labels.reserve(page.classes.size());
  for (const ClassSummary& each : page.classes) {
    if (each.learned > 0) labels.push_back(each.label);
  }
  return sortedLabels(labels);
}

std::string joined(const std::vector<std::string>& labels) {
  std::string text;
  for (const std::string& label : labels) text += (text.empty() ? "" : ", ") + label;
  return text;
}

std::string kindOfInput(const Settings& settings) {
  constexpr std::array kKinds{"numbers", "pixels", "digit pixels", "features"};
  return kKinds[static_cast<size_t>(settings.origin.kind)];
}

Json columnsAsJson(const TableColumns& columns) {
  Json all = Json::array();
  for (const TableColumn& column : columns.all) {
    all.push_back(
        {{"name", column.name}, {"kind", column.kind()}, {"categories", column.categoryNames()}});
  }
  return all;
}

void printColumns(const TableColumns& columns) {
  constexpr size_t kMostShown = 8;
  Table table{{"Column", "Kind", "Categories"}};
  for (const TableColumn& column : columns.all) {
    std::vector<std::string> names = column.categoryNames();
    if (names.size() > kMostShown) {
      names.resize(kMostShown);
      names.emplace_back("…");
    }
    table.push_back({column.name.empty() ? std::to_string(table.size() - 1) : column.name,
                     std::string(column.kind()), joined(names)});
  }
  std::cout << '\n';
  printTable(table);
}

void printAsJson(const Neuron& neuron, uintmax_t bytes) {
  const Settings& settings = neuron.settings();
  const Summary summary = neuron.summary();
  Json pages = Json::array();
  for (const PageSummary& page : std::span(summary.pages).first(neuron.pages())) {
    pages.push_back({{"labels", labelsOn(page)},
                     {"examples", page.learned},
                     {"floats", page.floats},
                     {"silent", page.silent}});
  }
  Json weights;
  for (const auto& [term, weight] : summary.weights) weights[term] = weight;
  printJson({{"pages", neuron.pages()},
             {"floats", neuron.floats()},
             {"bytes", bytes},
             {"labels", sortedLabels(neuron.labels())},
             {"preset", settings.presetName()},
             {"input", settings.input},
             {"inputSize", settings.inputSize},
             {"inputKind", kindOfInput(settings)},
             {"columns", columnsAsJson(neuron.columns())},
             {"standardised", !settings.columns.empty()},
             {"landmarks", settings.landmarks},
             {"directions", settings.directions},
             {"deskew", settings.deskew},
             {"prototypes", settings.layer.prototypes},
             {"shared", settings.shared},
             {"follow", settings.follow},
             {"embedder", settings.embedder},
             {"familiarShare", std::round(settings.familiarShare * 1e6) / 1e6},
             {"seed", settings.seed},
             {"budget", settings.budget},
             {"waiting", neuron.waiting()},
             {"weights", weights},
             {"contents", pages}});
}

void printForPeople(const Neuron& neuron, uintmax_t bytes) {
  using std::to_string;
  const Settings& settings = neuron.settings();
  printTable(
      {{"Preset", std::string(settings.presetName())},
       {"Input", to_string(settings.inputSize) + " " +
                     (settings.isTable() ? "columns of a table" : kindOfInput(settings)) +
                     (settings.embedder.empty() ? "" : ", from " + settings.embedder) +
                     (settings.deskew ? ", deskewed" : "") +
                     (settings.columns.empty() ? "" : ", standardised") +
                     (settings.layer.none() ? ""
                                            : ", through " + to_string(settings.layer.prototypes) +
                                                  " patch prototypes")},
       {"Per class", to_string(settings.landmarks) + " landmarks, " +
                         to_string(settings.directions) + " directions" +
                         (settings.shared ? ", and a covariance shared by all" : "")},
       {"Labels", joined(sortedLabels(neuron.labels()))},
       {"Pages", to_string(neuron.pages())},
       {"Waiting", to_string(neuron.waiting()) + " examples"},
       {"Floats", to_string(neuron.floats()) +
                      (settings.budget > 0 ? " of " + to_string(settings.budget) : "")},
       {"Bytes", to_string(bytes)}});
  Table pages{{"Page", "Examples", "Floats", "Labels"}};
  for (size_t i = 0; const PageSummary& page : neuron.summary().pages) {
    pages.push_back({to_string(i++) + (page.silent ? " (silent)" : ""), to_string(page.learned),
                     to_string(page.floats), joined(labelsOn(page))});
  }
  std::cout << '\n';
  printTable(pages);
  if (settings.isTable()) printColumns(neuron.columns());
}

void drawCharts(const Neuron& neuron, const InspectOptions& options) {
  if (std::error_code ignored; std::filesystem::equivalent(options.png, options.model, ignored)) {
    throw FileError(options.png, "is the neuron itself: give --png another name");
  }
  checkReplaceable(options.png, "a PNG picture", [](std::span<const uint8_t> start) {
    return std::string(start.begin(), start.end()).starts_with("\x89PNG");
  });
  const Picture sheet = about(options.model, [&] {
    if (neuron.settings().isTable()) fail("a table has no charts to draw");
    // Charts of patch features are no pictures.
    if (neuron.layer() != nullptr) return sheetOf(mapOf(neuron.layer()->prototypes()));
    const Summary summary = neuron.summary();
    std::vector<std::vector<const Chart*>> pages;
    for (const size_t page : options.page ? Rows{*options.page} : rowsBetween(0, neuron.pages())) {
      if (page >= neuron.pages())
        fail("there is no page ", page, ": the neuron has ", neuron.pages());
      auto& charts = pages.emplace_back();
      for (const std::string& label : labelsOn(summary.pages[page])) {
        if (const Chart* chart = neuron.entry(page, label).chart()) charts.push_back(chart);
      }
    }
    return sheetOf(pages, neuron);
  });
  replaceFile(options.png, encodePng(sheet));
}

void inspect(const InspectOptions& options) {
  const Neuron neuron = loadNeuron(options.model);
  if (!options.png.empty()) drawCharts(neuron, options);
  (options.json ? printAsJson : printForPeople)(neuron, std::filesystem::file_size(options.model));
}

}  // namespace

void addInspect(CLI::App& app) {
  const auto options = std::make_shared<InspectOptions>();
  CLI::App& command = *app.add_subcommand("inspect", "Show what a neuron holds");
  command.footer("Example: atlas inspect digits.atlas --png charts.png");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  CLI::Option* png =
      command.add_option("--png", options->png,
                         "Draw each chart's mean and directions, or the patch layer's prototypes");
  command.add_option("--page", options->page, "Draw this page alone, counted from 0")
      ->check(CLI::NonNegativeNumber)
      ->needs(png);
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { inspect(*options); });
}

}  // namespace atlas::cli
