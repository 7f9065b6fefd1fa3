// WAV, AIFF, FLAC, Ogg and MP3, through libsndfile. Like ONNX Runtime, the library is loaded when
// it is first needed, so that building and learning tables need none of it.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "atlas/embedders/sound/mono.hpp"
#include "atlas/readers/input.hpp"

namespace atlas {

/// Throws, and says what to install, unless the library is at ATLAS_SNDFILE, at the place given
/// here, or where the system looks. Only the first call that succeeds counts.
void loadSoundLibrary(const std::filesystem::path& library = {});

bool namedAsSound(const std::filesystem::path& file);

/// Read from start to end, in bounded memory. Its errors give the cause without the file's name.
class SoundFile {
 public:
  /// A file or a pipe. `input` is at its start.
  SoundFile(const std::filesystem::path& path, Input input);
  /// The bytes must outlive it.
  explicit SoundFile(std::span<const uint8_t> file);
  ~SoundFile();

  SoundFormat format() const;
  /// The next tenth of a second, with each moment's channels side by side. Empty at the end, where
  /// it throws if the file was cut short.
  ConstRow read();

 private:
  class Decoder;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace atlas
