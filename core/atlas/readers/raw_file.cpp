#include "atlas/readers/raw_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "atlas/files/files.hpp"

namespace atlas {
namespace {

// More than a pipe holds, so that what was written before the stop is still read.
constexpr uint64_t kMostAfterStop = uint64_t{1} << 20U;
// A signal that comes just before the wait starts is noticed after this long.
constexpr int kWaitMilliseconds = 200;

std::atomic<bool> pipesStopped = false;

int openForReading(const std::filesystem::path& path) {
  // Opening a named pipe would otherwise wait for its writer, where no stop could end the wait.
  return path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NONBLOCK);
}

}  // namespace

void stopPipes() { pipesStopped = true; }

bool isPipe(const std::filesystem::path& path) {
  std::error_code ignored;
  return path == "-" || is_other(path, ignored);
}

bool isStoppedPipe(const std::filesystem::path& path) { return pipesStopped && isPipe(path); }

RawFile::RawFile(const std::filesystem::path& path) : file_(nullptr, std::fclose) {
  if (const int descriptor = openForReading(path); descriptor >= 0) {
    file_.reset(fdopen(descriptor, "rb"));
  }
  if (!file_) throw FileError(path, errno);
  if (path == "-") return;
  if (is_directory(path)) throw FileError(path, "is a folder, expected a file");
  if (is_regular_file(path)) size_ = file_size(path);
}

bool RawFile::stopped() const { return !size_ && pipesStopped; }

bool RawFile::readable(int milliseconds) const {
  pollfd watched{fileno(file_.get()), POLLIN, 0};
  return poll(&watched, 1, milliseconds) > 0;
}

/// False if the pipe has been stopped, and has nothing more to give.
bool RawFile::awaitBytes() {
  pollfd watched{fileno(file_.get()), POLLIN, 0};
  while (!stopped()) {
    if (poll(&watched, 1, kWaitMilliseconds) > 0) return true;
  }
  if (!stoppedAt_) stoppedAt_ = offset_;
  return offset_ - *stoppedAt_ < kMostAfterStop && poll(&watched, 1, 0) > 0;
}

size_t RawFile::read(std::span<char> bytes) {
  while (size_ || awaitBytes()) {
    const ssize_t got = ::read(fileno(file_.get()), bytes.data(), bytes.size());
    if (got >= 0) {
      offset_ += static_cast<uint64_t>(got);
      return static_cast<size_t>(got);
    }
    if (errno != EINTR && errno != EAGAIN) fail(std::generic_category().message(errno));
  }
  return 0;
}

void RawFile::seek(uint64_t offset) {
  if (lseek(fileno(file_.get()), static_cast<off_t>(offset), SEEK_SET) < 0) {
    fail(std::generic_category().message(errno));
  }
  offset_ = offset;
}

}  // namespace atlas
