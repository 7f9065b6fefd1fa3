#pragma once

#include <span>
#include <string_view>

#include "atlas/input/encoder.hpp"
#include "atlas/neuron/factory.hpp"

namespace atlas {

/// What a neuron's rows can be.
struct InputKind {
  std::string_view name;
  Polymorphic<Encoder> (*encoder)(const Settings&);
  /// Changes a preset's parts and sizes to suit such rows.
  void (*adapt)(Settings&) = [](Settings&) {};
  Polymorphic<Model> (*model)(const Settings&, size_t width) = builtInModel;
};

std::span<const InputKind> inputKinds();
/// Throws if there is none of that name.
const InputKind& inputKind(std::string_view name);

inline Polymorphic<Encoder> encoderFor(const Settings& settings) {
  return inputKind(settings.input).encoder(settings);
}

}  // namespace atlas
