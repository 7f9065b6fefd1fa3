#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "atlas/features/columns.hpp"
#include "atlas/features/patch_layer.hpp"

namespace atlas {

/// Where landmarks live: in the random code, or in the coordinates of their class's chart.
enum class LandmarkSpace : uint8_t { code, chart };
/// When worlds are told apart: at each batch as it comes, or once per window of examples.
enum class ForkRule : uint8_t { batches, windows };
enum class VoteRule : uint8_t { calibrated, handSet };

constexpr size_t kCodeSize = 256;
constexpr size_t kWindowSize = 256;

constexpr size_t kMostInputs = size_t{1} << 18U;
constexpr size_t kMostLandmarks = size_t{1} << 16U;
constexpr size_t kMostDirections = 1024;
constexpr size_t kMostSharedFeatures = 16'384;
constexpr size_t kMostLabels = 10'000;
constexpr size_t kMostPages = 10'000;
constexpr size_t kMostLabelBytes = 1024;
/// Sums of squares of larger values could overflow a float.
constexpr float kLargestInput = 1e12F;

/// What the rows that a neuron was made for were like, so that a program can tell when later
/// ones are in other units. The neuron itself never looks at it.
struct Origin {
  /// Pixels run from 0 to 1. Digits are pixels from `digitFromImage`.
  enum class Kind : uint8_t { unknown, pixels, digits, features };

  Kind kind = Kind::unknown;
  float largest = 0;  ///< Of features: the size of the largest number.

  /// Neurons that differ in this alone have the same parts.
  bool operator==(const Origin& /*other*/) const { return true; }
};

/// The parts that a neuron is made of, and their sizes. They are fixed once it is made.
struct Settings {
  size_t inputSize = 0;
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

  /// The article's neuron.
  static Settings paper(size_t inputSize);
  /// The one to use: more accurate in the same memory, and indifferent to batching.
  static Settings plus(size_t inputSize);
  /// `plus` for square colour photographs: the two-sided patch layer and the shared covariance,
  /// with charts and landmarks shrunk to the means.
  static Settings photographs(size_t inputSize);
  /// The article's landmarks without its charts.
  static Settings lookup(size_t inputSize, size_t centroids);
  /// "paper" or "plus".
  static Settings preset(std::string_view name, size_t inputSize);

  /// Sets the preset up for colour photographs: `plus` becomes `photographs`, and any other gets
  /// the article's patch layer.
  void usePatches();
  /// Sets the input transform for general features like those surveyed, in place of pixels.
  void useFeatures(const ColumnSurvey& survey);

  /// The preset whose parts these are, whatever their sizes, or "custom".
  std::string_view presetName() const;
  /// The numbers in a row as the pages see it.
  size_t features() const { return layer.none() ? inputSize : layer.features(); }
  /// Whether the shared covariance answers alone: it sees all that a bare mean could.
  bool sharedAlone() const { return shared && directions == 0; }
  /// What one class takes on one page when it is full.
  uint64_t floatsPerClass() const;
  /// What the examples that wait in the window take at most.
  uint64_t windowFloats() const;
  /// The most that is stored outside the pages: the window, the layer and the shared covariance.
  uint64_t fixedFloats() const;

  /// Throws if a size is out of range or two parts do not go together.
  void check() const;
  void write(Writer& out) const;
  static Settings read(Reader& in);
  bool operator==(const Settings&) const = default;
};

}  // namespace atlas
