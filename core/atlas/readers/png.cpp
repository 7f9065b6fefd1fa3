#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <string>

#include "atlas/error.hpp"
#include "atlas/readers/colour_profile.hpp"
#include "atlas/readers/exif.hpp"
#include "atlas/readers/input.hpp"

namespace atlas {
namespace {

/// Not libpng's simple interface, which garbles interlaced pictures of 16 bits and hides EXIF.
class PngDecoder {
 public:
  explicit PngDecoder(std::span<const uint8_t> file) : size_(file.size()), rest_(file) {
    const auto onError = [](png_structp png, const char* message) {
      static_cast<PngDecoder*>(png_get_error_ptr(png))->message_ = message;
      png_longjmp(png, 1);
    };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError,
                                  [](png_structp, const char*) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Picture decode() {
    Picture picture = readHeader();
    picture.rgba = readRows([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
    });
    convertToSrgb(picture, profile());
    return upright(std::move(picture), orientation());
  }

  Segmentation decodeIds() {
    Picture carrier = readHeader();
    const bool indexed = hasColouredPalette();
    const std::vector<uint8_t> bytes = readRows([&] {
      if (indexed) return png_set_packing(png_);
      png_set_expand(png_);
      png_set_strip_alpha(png_);
    });
    const size_t size = png_get_bit_depth(png_, info_) / 8;
    const size_t step = size * png_get_channels(png_, info_);
    // The ids ride in the pixels of a picture, so that they turn as a picture does.
    for (size_t at = 0; at < bytes.size(); at += step) {
      const auto pixel = std::span(bytes).subspan(at, step);
      if (!std::ranges::equal(pixel.subspan(size), pixel.first(step - size))) {
        fail("the segmentation is in colour: save its ids as greys, or as indices of a palette");
      }
      carrier.rgba.insert(carrier.rgba.end(),
                          {pixel[size - 1], size == 2 ? pixel[0] : uint8_t{0}, 0, 0});
    }
    carrier = upright(std::move(carrier), orientation());
    Segmentation segmentation{{}, carrier.width, carrier.height};
    for (size_t at = 0; at < carrier.rgba.size(); at += 4) {
      segmentation.ids.push_back(
          static_cast<uint16_t>(carrier.rgba[at] + 256 * carrier.rgba[at + 1]));
    }
    return segmentation;
  }

 private:
  Picture readHeader() {
    guarded([&] { png_read_info(png_, info_); });
    Picture picture{{}, png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    checkPictureSize(picture.width, picture.height);
    if (png_get_rowbytes(png_, info_) * picture.height > kMostInflation * size_) {
      fail("the PNG file is too short for the ", picture.width, "×", picture.height,
           " pixels it claims");
    }
    return picture;
  }

  template <typename Transform>
  std::vector<uint8_t> readRows(const Transform& transform) {
    int passes = 0;
    guarded([&] {
      transform();
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    const size_t line = png_get_rowbytes(png_, info_);
    std::vector<uint8_t> bytes(line * png_get_image_height(png_, info_));
    guarded([&] {
      for (int pass = 0; pass < passes; ++pass) {
        for (size_t at = 0; at < bytes.size(); at += line) png_read_row(png_, &bytes[at], nullptr);
      }
      png_read_end(png_, info_);
    });
    return bytes;
  }

  std::span<const uint8_t> profile() {
    char* name = nullptr;
    int compression = 0;
    uint8_t* data = nullptr;
    png_uint_32 size = 0;
    png_get_iCCP(png_, info_, &name, &compression, &data, &size);
    return {data, size};
  }

  int orientation() {
    png_uint_32 size = 0;
    uint8_t* exif = nullptr;
    png_get_eXIf_1(png_, info_, &size, &exif);
    return exifOrientation({exif, size});
  }

  /// An optimiser stores greys in a palette of greys, in any order.
  bool hasColouredPalette() {
    png_color* palette = nullptr;
    int count = 0;
    png_get_PLTE(png_, info_, &palette, &count);
    return png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE &&
           std::any_of(palette, palette + count,
                       [](png_color c) { return c.red != c.green || c.green != c.blue; });
  }

  static void supply(png_structp png, uint8_t* out, size_t count) {
    std::span<const uint8_t>& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends too soon");
    std::ranges::copy(rest.first(count), out);
    rest = rest.subspan(count);
  }

  /// libpng's errors jump back here, so `calls` must hold nothing with a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) == 0) return calls();
    fail("the PNG file is damaged or cut short: ", message_);
  }

  uint64_t size_;
  std::span<const uint8_t> rest_;
  std::string message_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Picture decodePng(std::span<const uint8_t> file) { return PngDecoder(file).decode(); }

Segmentation decodeSegmentation(std::span<const uint8_t> file) {
  if (file.size() < 8 || png_sig_cmp(file.data(), 0, 8) != 0) {
    fail("a segmentation must be a PNG file, which keeps its ids exact");
  }
  return PngDecoder(file).decodeIds();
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
