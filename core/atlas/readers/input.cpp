#include "atlas/readers/input.hpp"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "atlas/files/files.hpp"

namespace atlas {

Input::Input(const std::filesystem::path& path)
    : file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  if (!file_) throw FileError(path, errno);
  if (path == "-") return;
  if (is_directory(path)) throw FileError(path, "is a folder, expected a file");
  if (is_regular_file(path)) size_ = file_size(path);
}

std::string_view Input::peek(size_t count) {
  constexpr size_t kLeastRead = 1U << 14U;
  if (window_.size() - at_ < count && !ended_) {
    start_ += at_;
    window_.erase(0, std::exchange(at_, 0));
    const size_t kept = window_.size();
    // Twice what is asked for, so that what is kept moves once per window and not once per call.
    const size_t wanted = std::max(2 * count - kept, kLeastRead);
    window_.resize(kept + wanted);
    const int got = gzread(file_.get(), &window_[kept], static_cast<unsigned>(wanted));
    int code = Z_OK;
    gzerror(file_.get(), &code);
    if (code == Z_ERRNO) fail(std::generic_category().message(errno));
    if (code == Z_BUF_ERROR) fail("is cut short: its gzip data ends too soon");
    if (code != Z_OK) fail("its gzip data is damaged");
    window_.resize(kept + static_cast<size_t>(got));
    ended_ = static_cast<size_t>(got) < wanted;
  }
  return std::string_view(window_).substr(at_, count);
}

std::string_view Input::take(size_t count) {
  const std::string_view bytes = peek(count);
  skip(bytes.size());
  return bytes;
}

void Input::seek(uint64_t position) {
  if (position >= start_ && position - start_ <= window_.size()) {
    at_ = position - start_;
    return;
  }
  if (!size_ || gzseek(file_.get(), static_cast<z_off_t>(position), SEEK_SET) < 0) {
    fail("is stored column by column, so it cannot be read from a pipe");
  }
  window_.clear();
  start_ = position;
  at_ = 0;
  ended_ = false;
}

std::optional<uint64_t> Input::mostLeft() const {
  if (!size_) return std::nullopt;
  const uint64_t most = *size_ * (gzdirect(file_.get()) != 0 ? 1 : kMostInflation);
  return most - std::min(most, position());
}

double Input::share() const {
  if (!size_ || *size_ == 0) return 0;
  return static_cast<double>(gzoffset(file_.get())) / static_cast<double>(*size_);
}

}  // namespace atlas
