// A review as Python's own values.
#pragma once

#include <nanobind/nanobind.h>

#include "atlas/review/review.hpp"

namespace atlas::python {

/// Its lists hold tuples, in the order of the fields in _review.py.
nanobind::dict dictOf(const Review& review);

}  // namespace atlas::python
