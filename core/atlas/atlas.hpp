// All that a program needs: docs/cpp.md is the reference.
#pragma once

#include "atlas/features/digit.hpp"
#include "atlas/files/model_file.hpp"
#include "atlas/math/threads.hpp"
#include "atlas/neuron/neuron.hpp"
