#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// clang-format off: each of these needs what is above it, and does not include it.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "atlas/error.hpp"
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
      jpeg_read_header(&info_, TRUE);
    });
    Picture picture{{}, info_.image_width, info_.image_height};
    checkPictureSize(picture.width, picture.height);
    if (picture.width * picture.height > kMostPixelsPerByte * file.size()) {
      fail("the JPEG file is too short for the ", picture.width, "×", picture.height,
           " pixels it claims");
    }
    const bool inks = info_.num_components == 4;
    info_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    picture.rgba.resize(4 * picture.width * picture.height);
    guarded([&] {
      jpeg_start_decompress(&info_);
      while (info_.output_scanline < info_.output_height) {
        uint8_t* line = &picture.rgba[4 * picture.width * info_.output_scanline];
        jpeg_read_scanlines(&info_, &line, 1);
      }
    });
    if (inks) mixInks(picture.rgba);
    return upright(std::move(picture), orientation());
  }

 private:
  [[noreturn]] static void leave(j_common_ptr info) {
    std::longjmp(static_cast<JpegDecoder*>(info->client_data)->exit_, 1);
  }

  /// An exception may not cross libjpeg's frames, so its errors jump back here first. `calls`
  /// must therefore hold nothing with a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(exit_) == 0) return calls();
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), message.data());
    fail("the JPEG file is damaged or cut short: ", message.data());
  }

  /// CMYK as Adobe stores it, with 255 for no ink.
  static void mixInks(std::span<uint8_t> pixels) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
      for (uint8_t& ink : pixels.subspan(at, 3)) {
        ink = static_cast<uint8_t>(ink * pixels[at + 3] / 255);
      }
      pixels[at + 3] = 255;
    }
  }

  int orientation() const {
    constexpr std::string_view kExif("Exif\0\0", 6);
    for (const auto* marker = info_.marker_list; marker != nullptr; marker = marker->next) {
      const std::span<const uint8_t> data(marker->data, marker->data_length);
      if (data.size() > kExif.size() && std::ranges::equal(data.first(kExif.size()), kExif)) {
        return exifOrientation(data.subspan(kExif.size()));
      }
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
