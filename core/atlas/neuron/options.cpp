#include "atlas/neuron/options.hpp"

#include "atlas/error.hpp"
#include "atlas/neuron/input_kinds.hpp"

namespace atlas {
namespace {

constexpr size_t kLookupLandmarks = 128;

template <typename T>
void take(T& part, const std::optional<T>& option) {
  if (option) part = *option;
}

/// For an enumeration of two values, named in their order.
template <typename Enum>
void take(Enum& part, const char* name, const std::optional<std::string>& word, const char* first,
          const char* second) {
  if (!word) return;
  if (word != first && word != second) {
    fail(name, " must be ", first, " or ", second, ", not \"", *word, "\"");
  }
  part = static_cast<Enum>(word == second);
}

}  // namespace

Settings settingsFrom(const Options& options) {
  Settings settings = options.preset == "lookup"
                          ? Settings::lookup(options.inputSize, kLookupLandmarks)
                          : Settings::preset(options.preset.value_or("plus"), options.inputSize);
  settings.origin = options.origin;
  if (options.input) settings.useInput(*options.input);
  if (options.features) settings.useFeatures(*options.features);

  take(settings.vote, "vote", options.vote, "calibrated", "hand-set");
  take(settings.forks, "forks", options.forks, "batches", "windows");
  take(settings.space, "space", options.space, "code", "chart");
  if (settings.space == LandmarkSpace::code) settings.hull = 0;
  take(settings.seed, options.seed);
  take(settings.budget, options.budget);
  take(settings.landmarks, options.landmarks);
  take(settings.directions, options.directions);
  take(settings.hull, options.hull);
  take(settings.layer.prototypes, options.prototypes);
  take(settings.root, options.root);
  take(settings.deskew, options.deskew);
  take(settings.shared, options.shared);
  take(settings.follow, options.follow);
  take(settings.familiarShare, options.familiarShare);
  take(settings.embedder, options.embedder);
  settings.check();
  return settings;
}

}  // namespace atlas
