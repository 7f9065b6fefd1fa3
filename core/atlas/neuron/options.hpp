#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "atlas/neuron/settings.hpp"

namespace atlas {

/// What a user asks of a new neuron. What is left unset comes from the preset and the kind of
/// input. The table in options.cpp says what each means.
struct Options {
  size_t inputSize = 0;
  std::optional<std::string> input{};
  std::optional<std::string> preset{};  ///< Here it may also be "lookup", the baseline.
  std::optional<uint64_t> seed{};
  std::optional<uint64_t> budget{};
  std::optional<uint64_t> landmarks{};
  std::optional<uint64_t> directions{};
  std::optional<uint64_t> hull{};
  std::optional<uint64_t> prototypes{};
  std::optional<std::string> vote{};
  std::optional<std::string> forks{};
  std::optional<std::string> space{};
  std::optional<bool> root{};
  std::optional<bool> deskew{};
  std::optional<bool> shared{};
  std::optional<bool> samples{};
  std::optional<bool> follow{};
  std::optional<float> familiarShare{};
  std::optional<std::string> embedder{};
  std::optional<std::string> classWeight{};
  std::optional<float> precision{};
  /// For the input "features": some typical rows, by which unequal columns are standardised.
  std::optional<ColumnSurvey> sample{};
};

using OptionValue = std::variant<bool, uint64_t, float, std::string>;

/// The name of an option, and the values that it takes.
struct OptionInfo {
  /// In the order of `OptionValue`.
  enum class Type : uint8_t { flag, count, number, text };
  struct Limits {
    uint64_t least = 0;          ///< Of a count or a number.
    uint64_t most = UINT64_MAX;  ///< The same, or of the bytes of a text.
    bool aboveLeast = false;     ///< `least` itself is left out.
    std::string words{};         ///< All that a text may be, as "one|other". Empty for any.
  };

  std::string_view name;
  std::string_view help;
  Type type;
  Limits limits;

  /// With '_' for Python's "familiar_share", and with '-' for the command's "familiar-share".
  std::string spelled(char separator) const;
  /// Throws unless the value is within the limits. The message calls the option `spelling`.
  void check(const OptionValue& value, std::string_view spelling) const;
  /// The checked value of a command line's text. A flag is "on" or "off".
  OptionValue parse(const std::string& text) const;
  /// What `parse` takes, for a line of help.
  std::string syntax() const;
};

/// A row of the table of options, from which every interface takes its own.
struct NeuronOption : OptionInfo {
  enum class Use : uint8_t {
    fixed,       ///< Chosen once, for a new neuron.
    free,        ///< A later run may give another, and merged neurons may differ in it.
    experiment,  ///< Fixed, and offered only in C++ and the benchmarks.
  };

  Use use;
  std::function<std::optional<OptionValue>(const Options&)> given{};
  std::function<void(Options&, const OptionValue&)> give{};
  std::function<OptionValue(const Settings&)> read{};
  std::function<void(Settings&, const OptionValue&)> write{};
};

std::span<const NeuronOption> neuronOptions();
/// Throws if there is none of that name.
const NeuronOption& neuronOption(std::string_view name);
/// As `parse` takes it.
std::string textOf(const OptionValue& value);

/// Throws if an option is out of range, does not apply to the input, or clashes with another.
Settings settingsFrom(const Options& options);
/// With the given options written over them. Only each value by itself is checked.
Settings withOptions(Settings settings, const Options& options);
/// For a neuron that exists: throws if a fixed option is given, and is not what it was made with.
void checkMadeWith(const Settings& settings, const Options& options);
/// The settings of a neuron into which another has been merged. Throws unless the two can be.
Settings mergedSettings(const Settings& ours, const Settings& theirs);

}  // namespace atlas
