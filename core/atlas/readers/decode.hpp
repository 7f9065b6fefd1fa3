// PNG, JPEG and WebP, through libpng, libjpeg-turbo and libwebp.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "atlas/pictures/picture.hpp"

namespace atlas {

constexpr uint64_t kMostPictureMegabytes = 500;
/// This much of a file's start tells its kind.
constexpr size_t kSignatureBytes = 512;

struct Picture {
  std::vector<uint8_t> rgba;
  size_t width = 0;
  size_t height = 0;

  PictureView view() const { return {rgba, width, height}; }
};

/// Whether a file that starts like this is a PNG, a JPEG or a WebP.
bool isPicture(std::string_view start);
bool namedAsPicture(const std::filesystem::path& file);
/// Such as "a GIF picture", for a file that people take for a picture and that is not read here.
/// Empty for any other.
std::string_view unreadKind(std::string_view start);
/// Throws with that name, if there is one.
void refuseUnreadKind(std::string_view start);

/// Upright, if an EXIF orientation says how, and in sRGB, if a colour profile does.
Picture decodePicture(std::span<const uint8_t> file);
Picture decodePng(std::span<const uint8_t> file);
Picture decodeJpeg(std::span<const uint8_t> file);
/// Of an animation, the first frame.
Picture decodeWebp(std::span<const uint8_t> file);
/// A PNG whose ids are its greys, of up to 16 bits, or the indices of a palette with colours.
Segmentation decodeSegmentation(std::span<const uint8_t> file);
std::vector<uint8_t> encodePng(const Picture& picture);

}  // namespace atlas
