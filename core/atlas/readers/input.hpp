#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "atlas/readers/gunzip.hpp"

namespace atlas {

/// Deflate cannot pack more bytes than this into one.
constexpr uint64_t kMostInflation = 1032;

/// The bytes of a file or a pipe, plain or gzipped, a window at a time. "-" is standard input.
class Input {
 public:
  /// A pipe that is read `live` may be looked at without waiting for its writer.
  explicit Input(const std::filesystem::path& path, bool live = false);

  /// The next bytes, fewer only at the end. They stay valid until the next `peek` or `seek`.
  std::string_view peek(size_t count);
  /// The same without waiting, so that a live pipe may give fewer.
  std::string_view peekArrived(size_t count);
  /// Whether the end has been seen. It is what tells a short peek from a pause.
  bool ended() const { return ended_; }
  /// Moves past bytes that `peek` has shown.
  void skip(size_t count) { at_ += count; }
  /// Both at once.
  std::string_view take(size_t count);
  void seek(uint64_t position);

  uint64_t position() const { return start_ + at_; }
  /// How many more bytes the file could hold at most. Unknown for a pipe.
  std::optional<uint64_t> mostLeft() const;
  /// About how much of the file has been read, from 0 to 1. Always 0 for a pipe.
  double share() const;
  /// As `RawFile::stopped`.
  bool stopped() const { return file_.stopped(); }

 private:
  void readUntil(size_t count, bool wait = true);

  RawFile file_;
  std::optional<Gunzip> gunzip_;
  /// Its first `filled_` bytes are those of the file from `start_` on.
  std::string window_;
  size_t filled_ = 0;
  uint64_t start_ = 0;
  size_t at_ = 0;
  bool ended_ = false;
  bool live_ = false;
};

}  // namespace atlas
