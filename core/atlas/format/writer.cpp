#include "atlas/format/writer.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"
#include "atlas/math/short_rows.hpp"

namespace atlas {
namespace {

void requireWritable(bool inRange) {
  if (!inRange) fail("the model cannot be saved: one of its numbers has overflowed");
}

}  // namespace

void Writer::file(std::string_view kind, Encoding encoding, const Contents& sections,
                  const ByteSink& sink) {
  Writer out(encoding, &sink);
  out.bytes(envelope::kMagic.data(), envelope::kMagic.size());
  out.u32(kFormatVersion);
  out.u64(fileSize(encoding, sections));
  out.bytes(kind.data(), kind.size());
  out.u8(static_cast<uint8_t>(encoding));
  sections(out);
  out.u32(checksum(out.piece_, out.checksum_));
  out.sendPiece();
}

Bytes Writer::file(std::string_view kind, Encoding encoding, const Contents& sections) {
  Bytes whole;
  whole.reserve(static_cast<size_t>(fileSize(encoding, sections)));
  file(kind, encoding, sections, appendTo(whole));
  return whole;
}

uint64_t Writer::fileSize(Encoding encoding, const Contents& sections) {
  return envelope::kHeaderSize + sizeOf(encoding, sections) + envelope::kChecksumSize;
}

uint64_t Writer::sizeOf(Encoding encoding, const Contents& contents) {
  Writer counter(encoding, nullptr);
  contents(counter);
  return counter.size_;
}

void Writer::section(std::string_view name, bool required, const Contents& contents) {
  text(folder_ + std::string(name));
  u8(required ? 1 : 0);
  u64(sink_ != nullptr ? sizeOf(encoding_, contents) : 0);
  contents(*this);
}

void Writer::within(const std::string& folder, const Contents& sections) {
  folder_ += folder;
  sections(*this);
  folder_.resize(folder_.size() - folder.size());
}

void Writer::f32(float value) {
  requireWritable(std::isfinite(value));
  bytes(&value, sizeof value);
}

void Writer::f64(double value) {
  requireWritable(std::isfinite(value));
  bytes(&value, sizeof value);
}

void Writer::text(std::string_view value) {
  u32(value.size());
  bytes(value.data(), value.size());
}

void Writer::matrix(ConstView values, Encoding encoding, float largest) {
  if (values.cols() == 0) return;
  if (sink_ == nullptr) {
    const size_t step = encoding == Encoding::exact ? 0 : sizeof(float);
    size_ += uint64_t{values.rows()} * (step + values.cols() * envelope::bytesPerNumber(encoding));
    return;
  }
  for (size_t i = 0; i < values.rows(); ++i) {
    requireWritable(allWithin(values[i], largest));
    if (encoding == Encoding::exact) {
      bytes(values[i].data(), values[i].size_bytes());
    } else {
      compactRow(values[i], encoding);
    }
  }
}

void Writer::shortRow(std::span<const int16_t> row) {
  if (encoding_ != Encoding::bits8) return bytes(row.data(), row.size_bytes());
  std::vector<float> values(row.begin(), row.end());
  scale(values, 1 / ShortRows::kOne, values);
  matrix(asConstView(values));
}

void Writer::compactRow(ConstRow row, Encoding encoding) {
  const float levels = encoding == Encoding::bits8 ? INT8_MAX : INT16_MAX;
  const float step =
      std::abs(std::ranges::max(row, {}, [](float x) { return std::abs(x); })) / levels;
  f32(step);
  for (const float value : row) {
    const float level = step > 0 ? std::clamp(value / step, -levels, levels) : 0;
    integer(static_cast<uint64_t>(std::llround(level)), envelope::bytesPerNumber(encoding));
  }
}

void Writer::bytes(const void* first, size_t count) {
  size_ += count;
  if (sink_ == nullptr) return;
  // Even one long row goes in pieces, since the memory may be full.
  for (std::span rest(static_cast<const uint8_t*>(first), count); !rest.empty();) {
    if (piece_.size() == envelope::kPieceSize) sendPiece();
    const auto part = rest.first(std::min(rest.size(), envelope::kPieceSize - piece_.size()));
    piece_.insert(piece_.end(), part.begin(), part.end());
    rest = rest.subspan(part.size());
  }
}

void Writer::sendPiece() {
  checksum_ = checksum(piece_, checksum_);
  (*sink_)(piece_);
  piece_.clear();
}

}  // namespace atlas
