// The `atlas` command, for the script that pip installs.
#pragma once

#include <nanobind/nanobind.h>

namespace atlas::python {

void bindCommand(nanobind::module_& module);

}  // namespace atlas::python
