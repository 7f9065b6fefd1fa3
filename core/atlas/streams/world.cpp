#include "atlas/streams/world.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "atlas/streams/draws.hpp"

namespace atlas {
namespace {

/// Converting in order vectorises, and a zero after the last pixel spares the gather a branch.
template <typename Pixel>
void gather(std::span<const Pixel> image, float white, std::span<const uint32_t> origins, Row out) {
  thread_local std::vector<float> scratch;
  scratch.resize(image.size() + 1);
  const Row pixels = scratch;
  for (size_t i = 0; i < image.size(); ++i) pixels[i] = static_cast<float>(image[i]) / white;
  pixels.back() = 0;
  for (size_t i = 0; i < origins.size(); ++i) out[i] = pixels[origins[i]];
}

}  // namespace

World World::plain(size_t inputSize) {
  World world;
  world.origins_.resize(inputSize);
  std::iota(world.origins_.begin(), world.origins_.end(), 0);
  return world;
}

World World::permuted(size_t inputSize, uint64_t seed, size_t index) {
  World world = plain(inputSize);
  draws(seed, Draw::pixels, index).shuffle(std::span(world.origins_));
  return world;
}

World World::rotated(size_t height, size_t width, double degrees) {
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  const auto rows = static_cast<double>(height);
  const auto cols = static_cast<double>(width);
  World world;
  for (size_t row = 0; row < height; ++row) {
    for (size_t col = 0; col < width; ++col) {
      const double x = static_cast<double>(col) + 0.5 - cols / 2;
      const double y = static_cast<double>(row) + 0.5 - rows / 2;
      const double fromCol = std::floor(cosine * x - sine * y + cols / 2);
      const double fromRow = std::floor(sine * x + cosine * y + rows / 2);
      const bool inside = fromCol >= 0 && fromCol < cols && fromRow >= 0 && fromRow < rows;
      world.origins_.push_back(
          static_cast<uint32_t>(inside ? fromRow * cols + fromCol : rows * cols));
    }
  }
  return world;
}

void World::show(ConstRow image, Row out) const { gather(image, 1, origins_, out); }

void World::show(std::span<const uint8_t> image, Row out) const {
  gather(image, 255, origins_, out);
}

}  // namespace atlas
