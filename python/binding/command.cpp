#include "command.hpp"

#include <nanobind/stl/vector.h>

#include <clocale>

#include "cli/run.hpp"

namespace atlas::python {

void bindCommand(nanobind::module_& module) {
  module.def("run_command", [](const std::vector<nanobind::bytes>& given) {
    std::vector<std::string> words;
    words.reserve(given.size());
    std::vector<char*> arguments;
    arguments.reserve(given.size());
    for (const nanobind::bytes& word : given)
      arguments.push_back(words.emplace_back(word.c_str()).data());
    // Python has set the user's locale, which changes what counts as a letter.
    std::setlocale(LC_CTYPE, "C");
    const nanobind::gil_scoped_release release;
    return cli::run(static_cast<int>(arguments.size()), arguments.data());
  });
}

}  // namespace atlas::python
