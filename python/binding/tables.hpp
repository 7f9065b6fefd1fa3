// Python's columns as a `Table`.
#pragma once

#include <nanobind/nanobind.h>

namespace atlas::python {

void bindTable(nanobind::module_& module);

}  // namespace atlas::python
