#include "atlas/readers/input.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

#include "atlas/error.hpp"

namespace atlas {
namespace {

constexpr size_t kLeastRead = 1U << 14U;
// How much of a live pipe is awaited at first, and for how long. A whole file that is piped in is
// then judged by as many rows as it would be on disk.
constexpr size_t kFirstLook = 1'000'000;
constexpr std::chrono::milliseconds kFirstPatience{200};

}  // namespace

Input::Input(const std::filesystem::path& path, bool live) : file_(path) {
  if (Gunzip::startsWithSignature(peek(2)))
    gunzip_.emplace(window_.substr(0, std::exchange(filled_, 0)));
  live_ = live && !gunzip_ && !file_.size();
  const auto deadline = std::chrono::steady_clock::now() + kFirstPatience;
  while (live_ && peekArrived(kFirstLook).size() < kFirstLook && !ended_ &&
         std::chrono::steady_clock::now() < deadline) {
    file_.readable(10);
  }
}

void Input::readUntil(size_t count, bool wait) {
  std::memmove(window_.data(), window_.data() + at_, filled_ - at_);
  filled_ -= at_;
  start_ += std::exchange(at_, 0);
  // Twice what is asked for, so that what is kept moves once per window and not once per call.
  const size_t room = std::max(2 * count, kLeastRead);
  if (window_.size() < room) window_.resize(room);
  while (filled_ < count && !ended_ && (wait || file_.readable(0))) {
    const std::span<char> free = std::span(window_).subspan(filled_, room - filled_);
    const size_t got = gunzip_ ? gunzip_->read(file_, free) : file_.read(free);
    filled_ += got;
    ended_ = got == 0;
  }
}

std::string_view Input::peek(size_t count) {
  if (filled_ - at_ < count && !ended_) readUntil(count);
  return {window_.data() + at_, std::min(count, filled_ - at_)};
}

std::string_view Input::peekArrived(size_t count) {
  if (filled_ - at_ < count && !ended_) readUntil(count, !live_);
  return {window_.data() + at_, std::min(count, filled_ - at_)};
}

std::string_view Input::take(size_t count) {
  const std::string_view bytes = peek(count);
  skip(bytes.size());
  return bytes;
}

void Input::seek(uint64_t position) {
  if (position >= start_ && position - start_ <= filled_) {
    at_ = position - start_;
    return;
  }
  if (!file_.size()) fail("is stored column by column, so it cannot be read from a pipe");
  if (!gunzip_ || position < start_) {
    // Gzip can be read only from its start.
    start_ = gunzip_ ? 0 : position;
    file_.seek(start_);
    if (gunzip_) gunzip_.emplace("");
    at_ = filled_ = 0;
    ended_ = false;
  }
  while (this->position() < position) {
    if (take(std::min<uint64_t>(position - this->position(), kLeastRead)).empty()) return;
  }
}

std::optional<uint64_t> Input::mostLeft() const {
  const std::optional<uint64_t> size = file_.size();
  if (!size) return std::nullopt;
  const uint64_t most = *size * (gunzip_ ? kMostInflation : 1);
  return most - std::min(most, position());
}

double Input::share() const {
  const uint64_t size = file_.size().value_or(0);
  return size == 0 ? 0 : static_cast<double>(file_.offset()) / static_cast<double>(size);
}

}  // namespace atlas
