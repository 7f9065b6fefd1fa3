#pragma once

#include "calls.hpp"

namespace atlas::python {

void bindEmbedders(nb::module_& module);

}  // namespace atlas::python
