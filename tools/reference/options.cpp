// Prints the core's table of options as Markdown, with each option's default for each kind of
// input.
#include "atlas/neuron/options.hpp"

#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

#include "atlas/names.hpp"
#include "atlas/neuron/input_kinds.hpp"

namespace {

using atlas::NeuronOption;
using Type = atlas::OptionInfo::Type;

std::string valuesOf(const NeuronOption& option) {
  const auto& [least, most, aboveLeast, words] = option.limits;
  if (option.type == Type::flag) return "on or off";
  if (option.type == Type::text) {
    std::string listed;
    for (const std::string& word : atlas::wordsOf(words)) {
      listed += (listed.empty() ? "`" : ", `") + word + "`";
    }
    return listed.empty() ? "text" : listed;
  }
  return atlas::messageOf(option.type == Type::count ? "a whole number " : "a number ",
                          aboveLeast ? "above " : "from ", least,
                          most == UINT64_MAX ? "" : atlas::messageOf(" up to ", most));
}

/// Each default with the kinds of input that have it, among those to which the option applies.
std::vector<std::pair<std::string, std::vector<atlas::InputKind>>> defaultsOf(
    const NeuronOption& option) {
  std::vector<std::pair<std::string, std::vector<atlas::InputKind>>> defaults;
  for (const atlas::InputKind& kind : atlas::inputKinds()) {
    constexpr size_t kColourPicture = size_t{32} * 32 * 3;
    atlas::Settings settings = atlas::Settings::plus(kColourPicture);
    settings.useInput(kind.name);
    if (!atlas::applies(option.name, settings)) continue;
    const std::string text = atlas::textOf(option.read(settings));
    const std::string value = text.empty() ? "none" : "`" + text + "`";
    auto found = std::ranges::find_if(defaults, [&](const auto& d) { return d.first == value; });
    if (found == defaults.end()) found = defaults.insert(found, {value, {}});
    found->second.push_back(kind);
  }
  return defaults;
}

void print(const NeuronOption& option) {
  std::cout << "\n## " << option.name << "\n\n" << option.help << ".\n\n";
  std::cout << "- In Python `" << option.spelled('_') << "`, and in the command `--"
            << option.spelled('-') << "`.\n";
  std::cout << "- Values: " << valuesOf(option) << ".\n";
  if (option.name == "input") return;
  for (const auto& [value, kinds] : defaultsOf(option)) {
    const bool all = kinds.size() == atlas::inputKinds().size();
    std::cout << "- Default: " << value << ", for "
              << (all ? "every kind of input" : atlas::namesOf(kinds)) << ".\n";
  }
  if (option.use == NeuronOption::Use::free) std::cout << "- Merged neurons may differ in it.\n";
}

}  // namespace

int main() try {
  for (const NeuronOption& option : atlas::neuronOptions()) {
    if (option.use != NeuronOption::Use::experiment) print(option);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
