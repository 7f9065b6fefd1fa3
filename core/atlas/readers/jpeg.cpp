#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>

// clang-format off: each of these needs what is above it, and does not include it.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "atlas/error.hpp"
#include "atlas/readers/colour_profile.hpp"
#include "atlas/readers/exif.hpp"

namespace atlas {
namespace {

// Real files have about ten, and each costs a pass over the whole picture.
constexpr int kMostScans = 100;
// A block of 8×8 pixels takes a bit at least.
constexpr uint64_t kMostPixelsPerByte = 512;

class JpegDecoder {
 public:
  JpegDecoder() {
    info_.err = jpeg_std_error(&errors_);
    info_.client_data = this;
    errors_.error_exit = leave;
    // libjpeg would paint what is lost grey, and go on.
    errors_.emit_message = [](j_common_ptr info, int /*level*/) {
      const int code = info->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
          code == JWRN_MUST_RESYNC) {
        leave(info);
      }
    };
    monitor_.progress_monitor = [](j_common_ptr info) {
      if (static_cast<JpegDecoder*>(info->client_data)->info_.input_scan_number > kMostScans) {
        ERREXIT(info, JERR_BAD_SCAN_SCRIPT);
      }
    };
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&info_); }

  Picture decode(std::span<const uint8_t> file) {
    guarded([&] {
      jpeg_create_decompress(&info_);
      info_.progress = &monitor_;
      jpeg_mem_src(&info_, file.data(), file.size());
      jpeg_save_markers(&info_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_save_markers(&info_, JPEG_APP0 + 2, 0xFFFF);  // For the colour profile.
      jpeg_read_header(&info_, TRUE);
    });
    Picture picture{{}, info_.image_width, info_.image_height};
    checkPictureSize(picture.width, picture.height);
    if (picture.width * picture.height > kMostPixelsPerByte * file.size()) {
      fail("the JPEG file is too short for the ", picture.width, "×", picture.height,
           " pixels it claims");
    }
    const bool inks = info_.num_components == 4;
    // Lossless files allow no change of colour space, so greys are spread to RGBA here.
    info_.out_color_space = inks ? JCS_CMYK : info_.num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    picture.rgba.assign(4 * picture.width * picture.height, 255);
    guarded([&] { jpeg_start_decompress(&info_); });
    readSamples(picture);
    (inks ? convertInksToSrgb : convertToSrgb)(picture, profile());
    return upright(std::move(picture), orientation());
  }

 private:
  void readSamples(Picture& picture) {
    // Before version 3, which Debian 12 has not, libjpeg-turbo stops at such a file's header.
#if LIBJPEG_TURBO_VERSION_NUMBER >= 3000000
    if (info_.data_precision > 12) return readLines<J16SAMPLE>(jpeg16_read_scanlines, picture);
    if (info_.data_precision > 8) return readLines<J12SAMPLE>(jpeg12_read_scanlines, picture);
#endif
    readLines<JSAMPLE>(jpeg_read_scanlines, picture);
  }

  template <typename Sample, typename Read>
  void readLines(const Read& read, Picture& picture) {
    const auto channels = static_cast<size_t>(info_.output_components);
    const int white = (1 << info_.data_precision) - 1;
    std::vector<uint8_t> byteOf(white + 1);
    for (int level = 0; level <= white; ++level) {
      byteOf[level] = static_cast<uint8_t>((level * 255 + white / 2) / white);
    }
    std::vector<Sample> samples(channels * picture.width);
    Sample* line = samples.data();
    for (size_t y = 0; y < picture.height; ++y) {
      guarded([&] { read(&info_, &line, 1); });
      uint8_t* pixel = &picture.rgba[4 * picture.width * y];
      for (size_t x = 0; x < picture.width; ++x, pixel += 4) {
        for (size_t c = 0; c < std::max<size_t>(channels, 3); ++c) {
          pixel[c] = byteOf[samples[channels == 1 ? x : channels * x + c] & white];
        }
      }
    }
  }

  /// What libjpeg's last error says of a file that is valid, but of a kind that it cannot read.
  std::string_view unsupportedKind() const {
    switch (errors_.msg_code) {
      case JERR_BAD_PRECISION:
        return errors_.msg_parm.i[0] == 12 ? "a 12-bit JPEG picture" : "";
      case JERR_SOF_UNSUPPORTED:
        return errors_.msg_parm.i[0] % 4 == 3 ? "a lossless JPEG picture"
                                              : "a hierarchical JPEG picture";
      case JERR_UNKNOWN_MARKER:
        if (errors_.msg_parm.i[0] == 0xDE) return "a hierarchical JPEG picture";
        return errors_.msg_parm.i[0] == 0xF7 ? "a JPEG-LS picture" : "";
      case JERR_CONVERSION_NOTIMPL:
        return "a JPEG picture in an unusual colour space";
      default:
        return "";
    }
  }

  [[noreturn]] static void leave(j_common_ptr info) {
    std::longjmp(static_cast<JpegDecoder*>(info->client_data)->exit_, 1);
  }

  /// An exception may not cross libjpeg's frames, so its errors jump back here first. `calls`
  /// must therefore hold nothing with a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(exit_) == 0) return calls();
    if (const std::string_view kind = unsupportedKind(); !kind.empty()) {
      fail("is ", kind, ", which libjpeg cannot read: save it as PNG or as an ordinary JPEG");
    }
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), message.data());
    fail("the JPEG file is damaged or cut short: ", message.data());
  }

  std::vector<uint8_t> profile() {
    JOCTET* data = nullptr;
    unsigned size = 0;
    guarded([&] { jpeg_read_icc_profile(&info_, &data, &size); });
    const std::unique_ptr<JOCTET, decltype(&std::free)> owned(data, std::free);
    return {data, data + size};
  }

  int orientation() const {
    for (const auto* marker = info_.marker_list; marker != nullptr; marker = marker->next) {
      const std::span<const uint8_t> data(marker->data, marker->data_length);
      if (startsAsExif(data)) return exifOrientation(data);
    }
    return 1;
  }

  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr monitor_{};
  std::jmp_buf exit_{};
};

}  // namespace

Picture decodeJpeg(std::span<const uint8_t> file) { return JpegDecoder().decode(file); }

}  // namespace atlas
