// Running the core from Python: without the GIL, until Ctrl-C, and never across a fork.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <optional>

namespace atlas::python {

namespace nb = nanobind;

/// `work` must not touch Python's objects. Whatever may fill one of a neuron's caches has to go
/// through here, since the thread that is filling it may be waiting for the GIL.
void runReleased(const std::function<void()>& work);

template <typename Work>
auto released(const Work& work) {
  std::optional<decltype(work())> result;
  runReleased([&] { result.emplace(work()); });
  return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access): or else it threw.
}

/// Call once, when the module is imported.
void prepareCalls();

}  // namespace atlas::python
