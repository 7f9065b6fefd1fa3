// What a sound file says of itself. Each interface decodes with a library of its own, and those
// differ on files that are unfinished or cut short. With this, all treat them alike.
#pragma once

#include <optional>
#include <string_view>

namespace atlas {

/// This much of a file's start holds any usual header, and this much of its end an Ogg page.
constexpr size_t kSoundHeaderBytes = 1U << 17U;

/// Of the ID3 tag that a file starts with, or 0. The header follows it.
size_t id3TagBytes(std::string_view start);
/// WAV, AIFF, FLAC, Ogg or MP3.
bool isSound(std::string_view start);

struct SoundHeader {
  /// From what follows any tag.
  explicit SoundHeader(std::string_view start);

  /// Throws if the file is cut short, by its last bytes and the seconds that were decoded.
  void checkWhole(std::string_view end, double seconds) const;

  double rate = 0;          ///< 0 if it is not known.
  double leastSeconds = 0;  ///< What it promises, less what decoders may trim.
  bool paged = false;       ///< It is an Ogg file.
  /// Where a WAV file's length is, if that is only a stand-in since it was written as a stream.
  std::optional<size_t> openLengthAt;
};

}  // namespace atlas
