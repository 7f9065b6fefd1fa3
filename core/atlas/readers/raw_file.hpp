#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace atlas {

/// From now on every pipe ends with what it already holds, however long its writer stays. It is
/// safe in a signal handler, and lets Ctrl-C keep the rows that have come.
void stopPipes();
/// Or standard input.
bool isPipe(const std::filesystem::path& path);
/// Whether it is one, and `stopPipes` has been called.
bool isStoppedPipe(const std::filesystem::path& path);

/// The bytes of a file or a pipe, as they lie. "-" is standard input.
class RawFile {
 public:
  explicit RawFile(const std::filesystem::path& path);

  /// Waits for some bytes, and returns how many it got: 0 only at the end.
  size_t read(std::span<char> bytes);
  /// Whether `read` would not have to wait, within this time.
  bool readable(int milliseconds) const;
  /// Not in a pipe.
  void seek(uint64_t offset);

  /// Unknown for a pipe.
  std::optional<uint64_t> size() const { return size_; }
  uint64_t offset() const { return offset_; }
  /// True for a pipe after `stopPipes`. It may then end in the middle of a row.
  bool stopped() const;

 private:
  bool awaitBytes();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<uint64_t> size_;
  uint64_t offset_ = 0;
  std::optional<uint64_t> stoppedAt_;
};

}  // namespace atlas
