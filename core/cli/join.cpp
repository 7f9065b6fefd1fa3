#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "model_output.hpp"

namespace atlas::cli {
namespace {

struct JoinOptions {
  std::string model;
  std::string out;
  std::string label;
  std::string into;
};

void joinLabels(const JoinOptions& options) {
  const ModelOutput out(options.out);
  Neuron neuron = loadNeuron(options.model);
  about(options.model, [&] { neuron.joinLabels(options.label, options.into); });
  out.save(neuron);
}

}  // namespace

void addJoin(CLI::App& app) {
  const auto options = std::make_shared<JoinOptions>();
  CLI::App& command = *app.add_subcommand("join", "Make two labels one");
  command.footer("Example: atlas join pets.atlas --label kitten --into cat --out pets.atlas");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command.add_option("--label", options->label, "The label that goes")->required();
  command.add_option("--into", options->into, "The label that gets its examples")->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  command.callback([options] { joinLabels(*options); });
}

}  // namespace atlas::cli
