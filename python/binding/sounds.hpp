#pragma once

#include <nanobind/nanobind.h>

namespace atlas::python {

void bindSounds(nanobind::module_& module);

}  // namespace atlas::python
