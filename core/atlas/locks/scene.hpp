// From a picture of any size to the small square that the machine sees.
#pragma once

#include <optional>

#include "atlas/locks/hierarchy.hpp"
#include "atlas/pictures/picture.hpp"

namespace atlas::locks {

/// Samples of a scene along one pixel of the machine.
constexpr size_t kSamples = 3;

struct Glimpse {
  size_t side = 0;
  Matrix colours;               ///< Rows of red, green and blue from 0 to 1, a column a pixel.
  std::vector<uint8_t> labels;  ///< Of the finest level.

  explicit Glimpse(size_t length = 0)
      : side(length), colours(3, length * length), labels(length * length, kIgnored) {}
  /// Each block of samples becomes its mean colour and its commonest label.
  Glimpse reduced() const;
};

/// For one of a square's eight symmetries, the pixel that each pixel is taken from. The first
/// four are quarter-turns, and the others mirror too.
std::vector<size_t> originsIn(size_t symmetry, size_t side);

/// How the window moves. Shifts are in its own sides.
struct Warp {
  double turn = 0;   ///< The picture appears turned anticlockwise by these radians.
  double width = 1;  ///< Negative for a mirror image.
  double height = 1;
  double x = 0;
  double y = 0;
};

/// A window on a picture, with enough around it to turn and zoom.
class Scene {
 public:
  /// The window is `crop` or the whole picture, stretched to a square.
  Scene(const PictureView& picture, const std::optional<Box>& crop, size_t side);
  void label(const Segmentation& segmentation, const Hierarchy& hierarchy);

  /// Not yet reduced. Past the picture's edge, that edge goes on.
  Glimpse sample(const Warp& warp) const;

 private:
  size_t width_;
  size_t height_;
  Box window_;
  Glimpse around_;  ///< Twice the window's side.
};

/// What a picture is put through before it is parsed.
struct Ordeal {
  double degrees = 0;   ///< Anticlockwise.
  double noise = 0;     ///< The deviation of Gaussian noise on each colour.
  double cover = 0;     ///< The side of a grey square, as a share of the window's.
  double coverX = 0.5;  ///< Its centre, likewise.
  double coverY = 0.5;

  void check() const;
  /// `seed` is that of the noise.
  Glimpse glimpseOf(const Scene& scene, uint64_t seed = 0) const;
  /// The turn alone, and not yet reduced.
  Glimpse turned(const Scene& scene) const;
  /// The cover and the noise alone.
  void spoil(Glimpse& glimpse, uint64_t seed) const;
};

}  // namespace atlas::locks
