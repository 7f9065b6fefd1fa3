#include <png.h>

#include <algorithm>
#include <memory>

#include "atlas/error.hpp"
#include "atlas/readers/exif.hpp"
#include "atlas/readers/input.hpp"

namespace atlas {
namespace {

/// The contents of the first chunk of this type. libpng's simple interface shows none.
std::span<const uint8_t> pngChunk(std::span<const uint8_t> file, std::string_view type) {
  for (uint64_t at = 8; at + 12 <= file.size();) {
    const uint64_t size = png_get_uint_32(&file[at]);
    if (size > file.size() - at - 12) break;
    if (std::ranges::equal(file.subspan(at + 4, 4), type)) return file.subspan(at + 8, size);
    at += size + 12;
  }
  return {};
}

}  // namespace

Picture decodePng(std::span<const uint8_t> file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> closer(&image, png_image_free);
  const auto require = [&](int sound) {
    if (sound == 0) fail("the PNG file is damaged or cut short: ", image.message);
  };
  require(png_image_begin_read_from_memory(&image, file.data(), file.size()));
  checkPictureSize(image.width, image.height);
  const std::span<const uint8_t> header = pngChunk(file, "IHDR");
  const uint64_t leastBits = header.size() > 8 ? header[8] : 1;
  if (leastBits * image.width * image.height / 8 > kMostInflation * file.size()) {
    fail("the PNG file is too short for the ", image.width, "×", image.height, " pixels it claims");
  }
  image.format = PNG_FORMAT_RGBA;
  // As browsers take it. libpng would take 16 bits for linear light.
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Picture picture{std::vector<uint8_t>(size_t{4} * image.width * image.height), image.width,
                  image.height};
  require(png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr));
  return upright(std::move(picture), exifOrientation(pngChunk(file, "eXIf")));
}

std::vector<uint8_t> encodePng(const Picture& picture) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = PNG_FORMAT_RGBA;
  image.width = static_cast<png_uint_32>(picture.width);
  image.height = static_cast<png_uint_32>(picture.height);
  // Deflate adds far less than this to data that it cannot shrink.
  png_alloc_size_t size = 2 * picture.rgba.size() + 1024;
  std::vector<uint8_t> file(size);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.rgba.data(), 0, nullptr) ==
      0) {
    fail("the picture could not be encoded: ", image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace atlas
