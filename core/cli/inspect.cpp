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

/// For each column, how much it matters. That is 0 for one that is no input.
std::vector<double> importancesOf(const Neuron& neuron) {
  std::vector<double> all(neuron.columns().all.size());
  if (!takesCells(neuron.settings().input) || neuron.labels().empty()) return all;
  const Rows places = neuron.columns().inputs();
  for (size_t i = 0; const ColumnScore& each : neuron.importances()) all[places[i++]] = each.score;
  return all;
}

Json columnsAsJson(const Neuron& neuron) {
  const std::vector<double> importances = importancesOf(neuron);
  Json all = Json::array();
  for (const TableColumn& column : neuron.columns().all) {
    all.push_back({{"name", column.name},
                   {"kind", column.kind()},
                   {"categories", column.categoryNames()},
                   {"importance", importances[all.size()]}});
  }
  return all;
}

void printColumns(const Neuron& neuron) {
  constexpr size_t kMostShown = 8;
  const std::vector<double> importances = importancesOf(neuron);
  Table table{{"Column", "Kind", "Importance", "Categories"}};
  for (const TableColumn& column : neuron.columns().all) {
    std::vector<std::string> names = column.categoryNames();
    if (names.size() > kMostShown) {
      names.resize(kMostShown);
      names.emplace_back("…");
    }
    const size_t place = table.size() - 1;
    const bool input = column.role == TableColumn::Role::input;
    table.push_back(
        {column.name.empty() ? std::to_string(place) : column.name, std::string(column.kind()),
         input ? std::to_string(std::lround(100 * importances[place])) + "%" : "", joined(names)});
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
  Json all{{"pages", neuron.pages()},
           {"floats", neuron.floats()},
           {"bytes", bytes},
           {"labels", sortedLabels(neuron.labels())},
           {"inputSize", settings.inputSize}};
  for (const NeuronOption& option : neuronOptions()) {
    if (option.use == NeuronOption::Use::experiment) continue;
    Json& field = all[std::string(option.name)];
    std::visit([&](const auto& value) { field = value; }, option.read(settings));
    if (field.is_number_float()) field = std::round(field.get<double>() * 1e6) / 1e6;
  }
  if (const std::optional<float> limit = neuron.sureLimit()) all["sureLimit"] = *limit;
  all.update({{"digit", settings.origin.kind == Origin::Kind::digits},
              {"columns", columnsAsJson(neuron)},
              {"standardised", !settings.columns.empty()},
              {"waiting", neuron.waiting()},
              {"weights", weights},
              {"contents", pages}});
  printJson(all);
}

void printForPeople(const Neuron& neuron, uintmax_t bytes) {
  using std::to_string;
  const Settings& settings = neuron.settings();
  Table facts;
  for (const NeuronOption& option : neuronOptions()) {
    const std::string value = textOf(option.read(settings));
    const bool unset = value.empty() || value == "off" || value == "0";
    if (unset || option.use == NeuronOption::Use::experiment) continue;
    std::string name = option.spelled(' ');
    name[0] = static_cast<char>(std::toupper(name[0]));
    if (applies(option.name, settings)) facts.push_back({name, value});
  }
  if (const std::optional<float> limit = neuron.sureLimit(); settings.precision > 0)
    facts.push_back({"Sure", limit ? "from a probability of " + percent(*limit) : "never, so far"});
  const char* prepared = settings.origin.kind == Origin::Kind::digits ? ", prepared as digits" : "";
  facts.insert(
      facts.end(),
      {{"A row", counted(settings.inputSize, takesCells(settings.input) ? "column" : "number") +
                     prepared + (settings.columns.empty() ? "" : ", standardised")},
       {"Labels", joined(sortedLabels(neuron.labels()))},
       {"Pages", to_string(neuron.pages())},
       {"Waiting", to_string(neuron.waiting()) + " examples"},
       {"Floats", to_string(neuron.floats())},
       {"Bytes", to_string(bytes)}});
  printTable(facts);
  Table pages{{"Page", "Examples", "Floats", "Labels"}};
  for (size_t i = 0; const PageSummary& page : neuron.summary().pages) {
    pages.push_back({to_string(i++) + (page.silent ? " (silent)" : ""), to_string(page.learned),
                     to_string(page.floats), joined(labelsOn(page))});
  }
  std::cout << '\n';
  printTable(pages);
  if (takesCells(settings.input)) printColumns(neuron);
}

void drawCharts(const Neuron& neuron, const InspectOptions& options) {
  if (std::error_code ignored; std::filesystem::equivalent(options.png, options.model, ignored)) {
    throw FileError(options.png, "is the neuron itself: give --png another name");
  }
  checkPngOutput(options.png);
  const Picture sheet = about(options.model, [&] {
    if (!neuron.settings().charts) fail("the neuron has no charts to draw");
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
