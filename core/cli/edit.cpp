// merge, forget and join: each opens a neuron, changes it, and saves it.
#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "model_output.hpp"

namespace atlas::cli {
namespace {

struct EditOptions {
  std::vector<std::string> models;
  std::string out;
  std::optional<size_t> page;
  std::string label;
  std::string into;
  std::optional<std::string> examples;
  FeedOptions read;
};

void forgetFrom(Neuron& neuron, const EditOptions& options) {
  if (options.page) return neuron.forgetPage(*options.page);
  if (!options.examples) return neuron.forgetLabel(options.label);
  about(*options.examples, [&] {
    Feed feed(*options.examples, fitted(options.read, neuron));
    const std::vector<Datum> examples = feed.next(SIZE_MAX);
    const std::vector<std::string> labels = labelsOf(examples);
    if (labels.empty()) fail("has no example to take back");
    neuron.unlearn(inputsOf(examples), labels, weightsOf(examples));
  });
}

/// It merges all the models that it is given, and then calls `edit`.
CLI::App& addEdit(CLI::App& app, const char* name, const char* help,
                  const std::shared_ptr<EditOptions>& options,
                  const std::function<void(Neuron&)>& edit) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  command.callback([options, edit] {
    const ModelOutput out(options->out);
    Neuron neuron = loadNeuron(options->models.front());
    for (const std::string& model : std::span(options->models).subspan(1)) {
      const Neuron next = loadNeuron(model);
      about(model, [&] { neuron.merge(next); });
    }
    about(options->models.front(), [&] { edit(neuron); });
    out.save(neuron);
  });
  return command;
}

}  // namespace

void addEdits(CLI::App& app) {
  const auto given = std::make_shared<EditOptions>();
  const auto one = [given](const std::string& model) { given->models = {model}; };

  CLI::App& merge =
      addEdit(app, "merge", "Put the pages of several neurons into one", given, [](Neuron&) {});
  merge.footer("Example: atlas merge digits.atlas letters.atlas --out both.atlas");
  merge.add_option("MODEL", given->models, ".atlas files made with the same settings")->required();

  CLI::App& forget = addEdit(app, "forget", "Take a page, a label or examples out of a neuron",
                             given, [given](Neuron& neuron) { forgetFrom(neuron, *given); });
  forget.footer(
      "Examples:\n"
      "atlas forget both.atlas --page 1 --out digits.atlas\n"
      "atlas forget topics.atlas --examples mistakes.csv --out topics.atlas");
  forget.add_option_function<std::string>("MODEL", one, "An .atlas file")->required();
  CLI::App& what = *forget.add_option_group("What to forget");
  what.add_option("--page", given->page, "A page, counted from 0")->check(CLI::NonNegativeNumber);
  what.add_option("--label", given->label, "A label, on every page");
  CLI::Option* examples =
      what.add_option("--examples", given->examples, "Rows that it learned, with their labels");
  what.require_option(1);
  forget.add_option("--labels", given->read.labels, "Their label file, if not beside them")
      ->needs(examples);
  forget.add_option("--weights", given->read.weights, "A file of the weights that they had")
      ->needs(examples);
  addReadOptions(forget, given->read);

  CLI::App& join = addEdit(app, "join", "Make two labels one", given, [given](Neuron& neuron) {
    neuron.joinLabels(given->label, given->into);
  });
  join.footer("Example: atlas join pets.atlas --label kitten --into cat --out pets.atlas");
  join.add_option_function<std::string>("MODEL", one, "An .atlas file")->required();
  join.add_option("--label", given->label, "The label that goes")->required();
  join.add_option("--into", given->into, "The label that gets its examples")->required();
}

}  // namespace atlas::cli
