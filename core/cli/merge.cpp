#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "model_output.hpp"

namespace atlas::cli {
namespace {

struct MergeOptions {
  std::vector<std::string> models;
  std::string out;
};

void merge(const MergeOptions& options) {
  const ModelOutput out(options.out);
  Neuron all = loadNeuron(options.models.front());
  for (const std::string& name : std::span(options.models).subspan(1)) {
    const Neuron next = loadNeuron(name);
    about(name, [&] { all.merge(next); });
  }
  out.save(all);
}

}  // namespace

void addMerge(CLI::App& app) {
  const auto options = std::make_shared<MergeOptions>();
  CLI::App& command = *app.add_subcommand("merge", "Put the pages of several neurons into one");
  command.footer("Example: atlas merge digits.atlas letters.atlas --out both.atlas");
  command.add_option("MODEL", options->models, ".atlas files made with the same settings")
      ->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  command.callback([options] { merge(*options); });
}

}  // namespace atlas::cli
