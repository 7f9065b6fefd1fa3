// All that a program needs: docs/cpp.md shows how to start.
#pragma once

#include "atlas/files/model_file.hpp"  // loadNeuron, saveNeuron
#include "atlas/math/threads.hpp"      // setThreads
#include "atlas/neuron/neuron.hpp"     // Neuron, Settings, Answer
#include "atlas/neuron/options.hpp"    // Options, settingsFrom
#include "atlas/pictures/digit.hpp"    // digitFromStrokes, digitFromImage, rowFromImage
