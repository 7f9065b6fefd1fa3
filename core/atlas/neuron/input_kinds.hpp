#pragma once

#include <span>
#include <string_view>

#include "atlas/input/encoder.hpp"
#include "atlas/neuron/factory.hpp"

namespace atlas {

/// What a neuron's rows can be.
struct InputKind {
  /// Pixels run from 0 to 1, numbers are any finite ones, and cells may be gaps or categories too.
  /// Items, such as sentences, reach the neuron as the rows of its embedder.
  enum class Values : uint8_t { pixels, numbers, cells, items };

  std::string_view name;
  std::string_view called;  ///< For people, as in "learned as a table".
  Values values;
  /// Those options that not every kind has, as "one|other".
  std::string_view options;
  Polymorphic<Encoder> (*encoder)(const Settings&);
  /// Changes a preset's parts and sizes to the defaults for such rows.
  void (*adapt)(Settings&) = [](Settings&) {};
  Polymorphic<Model> (*model)(const Settings&, size_t width) = builtInModel;

  /// What a file's or an array's numbers are taken for.
  Origin origin() const {
    return {values == Values::pixels ? Origin::Kind::pixels : Origin::Kind::numbers};
  }
};

std::span<const InputKind> inputKinds();
/// Throws if there is none of that name.
const InputKind& inputKind(std::string_view name);

inline Polymorphic<Encoder> encoderFor(const Settings& settings) {
  return inputKind(settings.input).encoder(settings);
}

inline bool takesCells(std::string_view input) {
  return inputKind(input).values == InputKind::Values::cells;
}

inline bool takesItems(std::string_view input) {
  return inputKind(input).values == InputKind::Values::items;
}

/// Whether such a neuron may have another value of this option than its default.
bool applies(std::string_view option, const Settings& settings);
/// Throws, and names the kinds of input to which it does apply.
[[noreturn]] void refuseOption(std::string_view option, const Settings& settings);

}  // namespace atlas
