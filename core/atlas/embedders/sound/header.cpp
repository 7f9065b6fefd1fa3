#include "atlas/embedders/sound/header.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "atlas/error.hpp"

namespace atlas {
namespace {

using namespace std::string_view_literals;

/// 0 past the end.
uint8_t byteAt(std::string_view bytes, uint64_t at) {
  return at < bytes.size() ? static_cast<uint8_t>(bytes[static_cast<size_t>(at)]) : 0;
}

uint64_t bigEndianAt(std::string_view bytes, size_t at, size_t count, unsigned bitsEach = 8) {
  uint64_t number = 0;
  for (size_t i = 0; i < count; ++i) number = number << bitsEach | byteAt(bytes, at + i);
  return number;
}

uint64_t littleEndianAt(std::string_view bytes, uint64_t at, size_t count) {
  uint64_t number = 0;
  while (count-- > 0) number = number << 8U | byteAt(bytes, at + count);
  return number;
}

bool saysAt(std::string_view bytes, size_t at, std::string_view word) {
  return bytes.substr(std::min(at, bytes.size())).starts_with(word);
}

/// Eleven set bits, and then layer III.
bool isMp3Frame(std::string_view start) {
  return (bigEndianAt(start, 0, 2) & 0xFFE6U) == 0xFFE2U && (byteAt(start, 2) & 0x0CU) != 0x0CU;
}

void readWavHeader(std::string_view start, SoundHeader& header) {
  double bytesASecond = 0;
  double rate = 0;
  for (uint64_t next = 12; next + 8 <= start.size();) {
    const auto at = static_cast<size_t>(next);
    const uint64_t size = littleEndianAt(start, at + 4, 4);
    if (saysAt(start, at, "fmt ")) {
      rate = static_cast<double>(littleEndianAt(start, at + 12, 4));
      // Compressed kinds give this only roughly.
      const bool plain = littleEndianAt(start, at + 22, 2) >= 8;
      bytesASecond = plain ? rate * static_cast<double>(littleEndianAt(start, at + 20, 2)) : 0;
    } else if (saysAt(start, at, "data")) {
      header.rate = rate;
      // Programs that write to a pipe give a length of about 2 or 4 GB, or of 0. Only a file that
      // is truly empty says that something follows those 0 bytes.
      const uint64_t claimed = size != 0 ? size : littleEndianAt(start, 4, 4);
      const bool huge =
          claimed >= 0xFFFF'0000 || (claimed >= 0x7FFF'0000 && claimed <= 0x8001'0000);
      if (huge || (size == 0 && claimed <= at)) header.openLengthAt = at + 4;
      if (!huge && bytesASecond > 0) header.leastSeconds = size / bytesASecond - 0.01;
      return;
    }
    next += 8 + size + size % 2;
  }
}

void readMp3Header(std::string_view start, SoundHeader& header) {
  const unsigned version = byteAt(start, 1) >> 3U & 3U;
  const double slower = version == 3 ? 1 : version == 2 ? 2 : 4;
  header.rate = std::array{44'100, 48'000, 32'000}[byteAt(start, 2) >> 2U & 3U] / slower;
  // Most encoders count the frames in the first one. Decoders trim up to four, or none.
  const size_t at = std::min(start.substr(0, 44).find("Xing"), start.substr(0, 44).find("Info"));
  if (at == std::string_view::npos || (byteAt(start, at + 7) & 1U) == 0) return;
  const double frames = static_cast<double>(bigEndianAt(start, at + 8, 4)) - 5;
  header.leastSeconds = frames * (version == 3 ? 1152 : 576) / header.rate;
}

bool endsInsideOggPage(std::string_view end) {
  const size_t at = end.rfind("OggS\0"sv);
  if (at == std::string_view::npos) return false;
  const size_t segments = byteAt(end, at + 26);
  size_t length = 27 + segments;
  for (size_t i = 0; i < segments; ++i) length += byteAt(end, at + 27 + i);
  return at + length > end.size();
}

}  // namespace

size_t id3TagBytes(std::string_view start) {
  if (!start.starts_with("ID3") || start.size() < 10 || byteAt(start, 3) > 4) return 0;
  const size_t footer = (byteAt(start, 5) & 0x10U) != 0 ? 10 : 0;
  return 10 + static_cast<size_t>(bigEndianAt(start, 6, 4, 7)) + footer;
}

bool isSound(std::string_view start) {
  const bool wav =
      (start.starts_with("RIFF") || start.starts_with("RF64")) && saysAt(start, 8, "WAVE");
  return wav || (start.starts_with("FORM") && saysAt(start, 8, "AIF")) ||
         start.starts_with("fLaC") || start.starts_with("OggS\0"sv) || isMp3Frame(start) ||
         id3TagBytes(start) > 0;
}

SoundHeader::SoundHeader(std::string_view start) : paged(start.starts_with("OggS")) {
  if (start.starts_with("RIFF")) {
    readWavHeader(start, *this);
  } else if (start.starts_with("fLaC")) {
    rate = static_cast<double>(bigEndianAt(start, 18, 3) >> 4U);
    const auto samples = static_cast<double>(bigEndianAt(start, 21, 5) & 0xF'FFFF'FFFFU);
    if (rate > 0) leastSeconds = samples / rate - 0.01;
  } else if (paged) {
    const size_t packet = 27 + byteAt(start, 26);
    if (saysAt(start, packet, "OpusHead")) rate = 48'000;
    if (saysAt(start, packet, "\1vorbis"))
      rate = static_cast<double>(littleEndianAt(start, packet + 12, 4));
  } else if (isMp3Frame(start)) {
    readMp3Header(start, *this);
  }
}

void SoundHeader::checkWhole(std::string_view end, double seconds) const {
  if (seconds < leastSeconds || (paged && endsInsideOggPage(end))) fail("is cut short");
}

}  // namespace atlas
