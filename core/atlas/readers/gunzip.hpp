#pragma once

#include <memory>
#include <span>
#include <string>

#include "atlas/readers/raw_file.hpp"

struct z_stream_s;

namespace atlas {

/// Inflates a gzip file of any number of members. zlib's own `gzread` would pass over a damaged
/// member or appended text without a word, and cannot hand on a pipe's bytes as they come.
class Gunzip {
 public:
  static bool startsWithSignature(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

  /// `start` is what has already been read from the file.
  explicit Gunzip(std::string start);

  /// As `RawFile::read`.
  size_t read(RawFile& file, std::span<char> bytes);

 private:
  struct End {
    void operator()(z_stream_s* stream) const;
  };

  std::unique_ptr<z_stream_s, End> stream_;
  std::string packed_;
  size_t used_ = 0;
  bool betweenMembers_ = false;
};

}  // namespace atlas
