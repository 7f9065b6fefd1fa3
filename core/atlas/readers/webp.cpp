#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "atlas/error.hpp"
#include "atlas/readers/colour_profile.hpp"
#include "atlas/readers/exif.hpp"

namespace atlas {
namespace {

using Demuxer = std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)>;

[[noreturn]] void failAsDamagedWebp() { fail("the WebP file is damaged or cut short"); }

/// Empty if the file has none of that name.
std::span<const uint8_t> chunkOf(const Demuxer& demuxer, const char* name) {
  WebPChunkIterator chunk{};
  if (WebPDemuxGetChunk(demuxer.get(), name, 1, &chunk) == 0) return {};
  const std::span<const uint8_t> bytes(chunk.chunk.bytes, chunk.chunk.size);
  WebPDemuxReleaseChunkIterator(&chunk);
  return bytes;
}

}  // namespace

Picture decodeWebp(std::span<const uint8_t> file) {
  const WebPData data{file.data(), file.size()};
  const Demuxer demuxer(WebPDemux(&data), WebPDemuxDelete);
  if (!demuxer) failAsDamagedWebp();
  Picture picture{{},
                  WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_WIDTH),
                  WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_HEIGHT)};
  checkPictureSize(picture.width, picture.height);

  // A still picture is its only frame. An animation's first may cover just part of the canvas,
  // and the demuxer has checked that it lies inside.
  WebPIterator frame{};
  if (WebPDemuxGetFrame(demuxer.get(), 1, &frame) == 0) failAsDamagedWebp();
  const WebPData coded = frame.fragment;
  const size_t start = 4 * (frame.y_offset * picture.width + frame.x_offset);
  WebPDemuxReleaseIterator(&frame);
  picture.rgba.resize(4 * picture.width * picture.height);
  const std::span<uint8_t> pixels = std::span(picture.rgba).subspan(start);
  if (WebPDecodeRGBAInto(coded.bytes, coded.size, pixels.data(), pixels.size(),
                         static_cast<int>(4 * picture.width)) == nullptr) {
    failAsDamagedWebp();
  }
  convertToSrgb(picture, chunkOf(demuxer, "ICCP"));
  return upright(std::move(picture), exifOrientation(chunkOf(demuxer, "EXIF")));
}

}  // namespace atlas
