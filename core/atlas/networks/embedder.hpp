#pragma once

#include <memory>

#include "atlas/embedders/recipe.hpp"
#include "atlas/embedders/sound/listener.hpp"
#include "atlas/embedders/tokenizer.hpp"
#include "atlas/networks/onnx_network.hpp"
#include "atlas/neuron/neuron.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas {

/// A pretrained network with its preparation. Any number of threads may use one at once.
class Embedder {
 public:
  /// By name or by a user's folder, or with an empty name the default. It is opened once for the
  /// process, and downloaded if need be. Throws if it is for another `input` than this one.
  static const Embedder& open(const std::string& name, std::string_view input);
  static const Embedder& of(const Neuron& neuron) {
    return open(neuron.settings().embedder, neuron.settings().input);
  }
  /// The default for a first lesson with these texts, by their language.
  static const Embedder& forTexts(std::span<const std::string> texts);
  /// The kind of input of one of ours or of a folder. Empty for any other name, which is a tag.
  static std::string inputOf(const std::string& name);

  explicit Embedder(const std::string& name);

  const Recipe& recipe() const { return recipe_; }
  /// A row for each, as input/embedded_rows.hpp explains them.
  Matrix embed(std::span<const std::string> texts) const;
  Matrix embed(const PictureView& picture) const;
  /// Of items that are prepared already, as a sound is by its `Clip`.
  Matrix rowsOf(Embedding embedding) const;

 private:
  Recipe recipe_;
  std::unique_ptr<const Tokenizer> tokenizer_;
  std::unique_ptr<const OnnxNetwork> network_;
};

/// Gives each of these classes of a neuron for text its name as an example, in place of any earlier
/// name. Call it after a lesson or a renaming. A label that is new starts a class.
void teachNames(Neuron& neuron, std::span<const std::string> labels);

/// Those that a neuron for audio finds in what the listener has been given since the last call.
std::vector<SoundEvent> eventsHeard(Listener& listener, const Neuron& neuron);

}  // namespace atlas
