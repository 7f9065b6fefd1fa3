#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "atlas/input/columns.hpp"
#include "atlas/input/origin.hpp"
#include "atlas/input/patch_layer.hpp"
#include "atlas/input/text_columns.hpp"
#include "atlas/limits.hpp"
#include "atlas/memory/entry_shape.hpp"

namespace atlas {

/// When worlds are told apart: at each batch as it comes, once per window of examples, or never.
enum class ForkRule : uint8_t { batches, windows, never };
enum class VoteRule : uint8_t { calibrated, handSet };

/// The parts that a neuron is made of, and their sizes. All but `familiarShare`, `classWeight`
/// and `precision` are fixed once it is made.
struct Settings {
  size_t inputSize = 0;  ///< A table may leave it at 0, for its first named rows to set.
  uint64_t seed = 0;
  size_t landmarks = 0;   ///< Per class and page.
  size_t directions = 0;  ///< Per chart.
  size_t hull = 0;        ///< Nearest landmarks whose affine hull is evidence, or 0.
  bool charts = true;     ///< Without them the neuron is a lookup table.
  bool deskew = false;    ///< Straighten square images.
  bool root = false;      ///< Take signed square roots, then scale each row to unit length.
  LandmarkSpace space = LandmarkSpace::code;
  ForkRule forks = ForkRule::batches;
  VoteRule vote = VoteRule::calibrated;
  uint64_t budget = 0;    ///< The most floats to store, or 0 for no limit.
  ColumnScale columns{};  ///< Applied before the rest of the input transform.
  Origin origin{};
  LayerShape layer{};   ///< For square colour images, in place of their pixels.
  bool shared = false;  ///< A covariance that all classes share is evidence too.
  /// Beside it, rows that let it forget and keep small worlds. This is not saved.
  bool samples = true;
  /// The share of known inputs that are to count as familiar.
  float familiarShare = 0.955F;
  std::string input = "pixels";     ///< What the rows are. Set it with `useInput`.
  std::string madeFrom = "custom";  ///< The name of the preset.
  /// Answer by what labels mean now, for a stream that drifts. `forks` then has no effect.
  bool follow = false;
  /// Labels are texts. This names the type that they stand for, as NumPy does ("int64", "bool"),
  /// so that a binding can give them back in it. Empty for text. The neuron never looks at it.
  std::string labelType{};
  /// For items, such as text, the embedder to open. For other input, a tag: another model's rows
  /// may have the same length, and would get answers that are wrong without a sign.
  std::string embedder{};
  /// What each class's odds are multiplied by: "balanced", or by label, as in "spam=5,unsure=0.5".
  std::string classWeight{};
  /// With `deskew`, a bare line is put upright too. Only an old file's classes were learned so.
  bool straightensLines = false;
  /// For whoever reads tables of text for it. The neuron never looks at them.
  TextColumns textColumns{};
  /// The share of sure answers that must be right. With 0, no answer is sure.
  float precision = 0;

  /// The article's neuron.
  static Settings paper(size_t inputSize);
  /// The one to use: more accurate in the same memory, and indifferent to batching.
  static Settings plus(size_t inputSize);
  /// The article's landmarks without its charts.
  static Settings lookup(size_t inputSize, size_t centroids);
  /// "paper" or "plus".
  static Settings preset(std::string_view name, size_t inputSize);

  /// Gives a preset the parts and the default sizes for this kind of input.
  void useInput(std::string_view kind);

  /// "paper", "plus" or "custom".
  std::string_view presetName() const { return madeFrom; }
  /// The numbers in a row as the pages see it.
  size_t features() const;
  /// Throws if a size is out of range or two parts do not go together.
  void check() const;
  /// Throws unless the neuron was made for this embedder.
  void checkEmbedder(std::string_view given) const;
  bool operator==(const Settings&) const = default;
};

}  // namespace atlas
