#include <optional>

#include "atlas/files/model_file.hpp"
#include "commands.hpp"
#include "model_output.hpp"

namespace atlas::cli {
namespace {

struct ForgetOptions {
  std::string model;
  std::string out;
  std::optional<size_t> page;
  std::string label;
};

void forget(const ForgetOptions& options) {
  const ModelOutput out(options.out);
  Neuron neuron = loadNeuron(options.model);
  about(options.model, [&] {
    options.page ? neuron.forgetPage(*options.page) : neuron.forgetLabel(options.label);
  });
  out.save(neuron);
}

}  // namespace

void addForget(CLI::App& app) {
  const auto options = std::make_shared<ForgetOptions>();
  CLI::App& command = *app.add_subcommand("forget", "Take a page or a label out of a neuron");
  command.footer("Example: atlas forget both.atlas --page 1 --out digits.atlas");
  command.add_option("MODEL", options->model, "An .atlas file")->required();
  command.add_option("-o,--out", options->out, "The .atlas file to write")->required();
  CLI::App& what = *command.add_option_group("What to forget");
  what.add_option("--page", options->page, "A page, counted from 0")->check(CLI::NonNegativeNumber);
  what.add_option("--label", options->label, "A label, on every page");
  what.require_option(1);
  command.callback([options] { forget(*options); });
}

}  // namespace atlas::cli
