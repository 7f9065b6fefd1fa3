#include "atlas/readers/gunzip.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "atlas/error.hpp"

namespace atlas {

void Gunzip::End::operator()(z_stream_s* stream) const {
  inflateEnd(stream);
  delete stream;
}

Gunzip::Gunzip(std::string start) : stream_(new z_stream()), packed_(std::move(start)) {
  constexpr int kExpectGzipHeader = 16;
  if (inflateInit2(stream_.get(), MAX_WBITS + kExpectGzipHeader) != Z_OK) throw std::bad_alloc();
}

size_t Gunzip::read(RawFile& file, std::span<char> bytes) {
  stream_->next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream_->avail_out = static_cast<uInt>(bytes.size());
  while (true) {
    // Tapes and some archivers pad a file with zeros.
    if (betweenMembers_) used_ = std::min(packed_.find_first_not_of('\0', used_), packed_.size());
    betweenMembers_ = betweenMembers_ && used_ == packed_.size();
    stream_->next_in = reinterpret_cast<Bytef*>(packed_.data() + used_);
    stream_->avail_in = static_cast<uInt>(packed_.size() - used_);
    const int code = inflate(stream_.get(), Z_NO_FLUSH);
    used_ = packed_.size() - stream_->avail_in;
    if (code == Z_STREAM_END) {
      inflateReset(stream_.get());
      betweenMembers_ = true;
    } else if (code != Z_OK && code != Z_BUF_ERROR) {
      fail("its gzip data is damaged, or is followed by something else");
    }
    if (stream_->avail_out < bytes.size()) return bytes.size() - stream_->avail_out;
    if (used_ < packed_.size()) continue;

    packed_.resize(size_t{1} << 16U);
    packed_.resize(file.read(packed_));
    used_ = 0;
    if (!packed_.empty()) continue;
    if (!betweenMembers_ && !file.stopped()) fail("is cut short: its gzip data ends too soon");
    return 0;
  }
}

}  // namespace atlas
