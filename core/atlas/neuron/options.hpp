#pragma once

#include <optional>
#include <string>

#include "atlas/neuron/settings.hpp"

namespace atlas {

/// What a user asks of a new neuron, in the command, a benchmark or a binding. What is left unset
/// comes from the preset and the kind of input.
struct Options {
  size_t inputSize = 0;
  std::optional<std::string> input{};   ///< "pixels" unless there are `features`.
  std::optional<std::string> preset{};  ///< "plus", "paper" or "lookup".
  std::optional<uint64_t> seed{};
  std::optional<uint64_t> budget{};
  std::optional<size_t> landmarks{};
  std::optional<size_t> directions{};
  std::optional<size_t> hull{};
  std::optional<size_t> prototypes{};
  std::optional<std::string> vote{};   ///< "calibrated" or "hand-set".
  std::optional<std::string> forks{};  ///< "batches" or "windows".
  std::optional<std::string> space{};  ///< "code" or "chart".
  std::optional<bool> root{};
  std::optional<bool> deskew{};
  std::optional<bool> shared{};
  std::optional<bool> follow{};
  std::optional<float> familiarShare{};
  std::optional<std::string> embedder{};
  /// Some typical rows, if they are general features. Their columns may get standardised.
  std::optional<ColumnSurvey> features{};
  Origin origin{};

  /// Calls visit(name, option) for each option that is a number, a word or a flag, so that a
  /// binding need not list them.
  template <typename Visit>
  void forEach(const Visit& visit) {
    visit("input", input);
    visit("preset", preset);
    visit("seed", seed);
    visit("budget", budget);
    visit("landmarks", landmarks);
    visit("directions", directions);
    visit("hull", hull);
    visit("prototypes", prototypes);
    visit("vote", vote);
    visit("forks", forks);
    visit("space", space);
    visit("root", root);
    visit("deskew", deskew);
    visit("shared", shared);
    visit("follow", follow);
    visit("familiarShare", familiarShare);
    visit("embedder", embedder);
  }
};

/// Throws if an option is out of range, or two do not go together.
Settings settingsFrom(const Options& options);

}  // namespace atlas
