#include "atlas/format/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "atlas/error.hpp"
#include "atlas/math/kernels.hpp"

namespace atlas {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

constexpr std::string_view kMagic = "ATLS";
constexpr size_t kLengthAt = 8;
constexpr size_t kKindAt = 16;
constexpr size_t kHeaderSize = 21;
constexpr size_t kChecksumSize = 4;
// No sum of inputs within their limit comes near this, and its square is still a float.
constexpr float kLargestNumber = 1e18F;

size_t bytesPerNumber(Encoding encoding) { return static_cast<size_t>(encoding) / 8; }

bool startsWith(std::span<const uint8_t> bytes, std::string_view text) {
  return bytes.size() >= text.size() && std::memcmp(bytes.data(), text.data(), text.size()) == 0;
}

}  // namespace

Encoding encodingOf(int bits) {
  if (bits != 32 && bits != 16 && bits != 8) fail("bits must be 32, 16 or 8, not ", bits);
  return static_cast<Encoding>(bits);
}

// Not zlib's: the browser's module would have to carry that library for this alone.
uint32_t checksum(std::span<const uint8_t> bytes) {
  static constexpr auto kTable = [] {
    std::array<uint32_t, 256> table{};
    for (uint32_t i = 0; i < table.size(); ++i) {
      table[i] = i;
      for (int bit = 0; bit < 8; ++bit)
        table[i] = (table[i] >> 1U) ^ ((table[i] & 1U) * 0xEDB88320U);
    }
    return table;
  }();
  uint32_t sum = UINT32_MAX;
  for (const uint8_t byte : bytes) sum = kTable[(sum ^ byte) & 0xFFU] ^ (sum >> 8U);
  return ~sum;
}

Writer::Writer(std::string_view kind, Encoding encoding)
    : bytes_(kMagic.begin(), kMagic.end()), encoding_(encoding) {
  u32(kFormatVersion);
  u64(0);
  bytes_.insert(bytes_.end(), kind.begin(), kind.end());
  u8(static_cast<uint8_t>(encoding));
}

void Writer::integer(uint64_t value, size_t size) {
  for (size_t i = 0; i < size; ++i) bytes_.push_back(static_cast<uint8_t>(value >> (8 * i)));
}

void Writer::f32(float value) { u32(std::bit_cast<uint32_t>(value)); }

void Writer::f64(double value) { u64(std::bit_cast<uint64_t>(value)); }

void Writer::text(std::string_view value) {
  u32(value.size());
  bytes_.insert(bytes_.end(), value.begin(), value.end());
}

void Writer::matrix(ConstView values, Encoding encoding) {
  for (size_t i = 0; i < values.rows() && values.cols() > 0; ++i) {
    const ConstRow row = values[i];
    if (encoding == Encoding::exact) {
      const auto* first = reinterpret_cast<const uint8_t*>(row.data());
      bytes_.insert(bytes_.end(), first, first + row.size_bytes());
      continue;
    }
    const float levels = encoding == Encoding::bits8 ? INT8_MAX : INT16_MAX;
    const float step =
        std::abs(std::ranges::max(row, {}, [](float x) { return std::abs(x); })) / levels;
    f32(step);
    for (const float value : row) {
      const float level = step > 0 ? std::clamp(value / step, -levels, levels) : 0;
      integer(static_cast<uint64_t>(std::llround(level)), bytesPerNumber(encoding));
    }
  }
}

Bytes Writer::finish() && {
  const uint64_t length = bytes_.size() + kChecksumSize;
  std::memcpy(&bytes_[kLengthAt], &length, sizeof length);
  u32(checksum(bytes_));
  return std::move(bytes_);
}

void checkHeader(std::span<const uint8_t> start, uint64_t size) {
  if (start.empty()) fail("the file is empty");
  if (!startsWith(start, kMagic.substr(0, start.size()))) fail("not an .atlas file");
  if (start.size() < kHeaderSize + kChecksumSize) fail("the file is cut short, within its header");
  uint32_t version = 0;
  std::memcpy(&version, &start[kMagic.size()], sizeof version);
  if (version > kFormatVersion) {
    fail("the file has format version ", version, ", newer than this release reads (",
         kFormatVersion, "): update Atlas Neuron");
  }
  uint64_t length = 0;
  std::memcpy(&length, &start[kLengthAt], sizeof length);
  if (length > size) fail("the file is cut short: ", size, " of ", length, " bytes");
  if (length < size) fail("the file is damaged: it is longer than its header says");
}

bool holds(std::span<const uint8_t> file, std::string_view kind) {
  return file.size() > kKindAt && startsWith(file, kMagic) &&
         startsWith(file.subspan(kKindAt), kind);
}

Reader::Reader(std::span<const uint8_t> file, std::string_view kind) {
  checkHeader(file, file.size());
  rest_ = file.subspan(kMagic.size());
  const uint32_t version = u32();
  u64();  // The length.
  uint32_t expected = 0;
  std::memcpy(&expected, file.last(kChecksumSize).data(), kChecksumSize);
  if (checksum(file.first(file.size() - kChecksumSize)) != expected) {
    fail("the file is damaged: its checksum does not match");
  }
  require(version > 0);
  if (!startsWith(rest_, kind)) fail("the file holds another kind of model");
  rest_ = rest_.first(rest_.size() - kChecksumSize).subspan(kind.size());
  encoding_ = encodingOf(u8());
}

void Reader::require(bool sound) {
  if (!sound) fail("the file is damaged: its contents are inconsistent");
}

uint64_t Reader::integer(size_t size, uint64_t most) {
  require(size <= rest_.size());
  uint64_t value = 0;
  std::memcpy(&value, rest_.data(), size);
  rest_ = rest_.subspan(size);
  require(value <= most);
  return value;
}

size_t Reader::count(size_t most) {
  const size_t items = u32(most);
  require(items <= rest_.size());
  return items;
}

float Reader::f32() {
  const auto value = std::bit_cast<float>(u32());
  require(std::isfinite(value));
  return value;
}

double Reader::f64() {
  const auto value = std::bit_cast<double>(u64());
  require(std::isfinite(value));
  return value;
}

std::string Reader::text() {
  const size_t size = count();
  const std::span<const uint8_t> letters = rest_.first(size);
  rest_ = rest_.subspan(size);
  return {letters.begin(), letters.end()};
}

Matrix Reader::matrix(size_t rows, size_t cols, Encoding encoding) {
  const size_t size = bytesPerNumber(encoding);
  require(cols == 0 || rows <= rest_.size() / size / cols);
  Matrix values = Matrix::uninitialized(rows, cols);
  for (size_t i = 0; i < rows && cols > 0; ++i) {
    if (encoding == Encoding::exact) {
      std::memcpy(values[i].data(), rest_.data(), cols * size);
      rest_ = rest_.subspan(cols * size);
    } else {
      const float step = f32();
      for (float& value : values[i]) {
        const uint64_t level = integer(size, UINT64_MAX);
        value = step * (size == 1 ? static_cast<float>(static_cast<int8_t>(level))
                                  : static_cast<float>(static_cast<int16_t>(level)));
      }
    }
    require(allWithin(values[i], kLargestNumber));
  }
  return values;
}

}  // namespace atlas
